//===- TrackResources.cpp - The pass amdgcn-track-resources ---------------===//

#include "BufferShapes.h"
#include "Fetches.h"
#include "gcn/Analysis/HostValues.h"
#include "gcn/Dialect/Attributes.h"
#include "gcn/Dialect/Builder.h"
#include "gcn/Dialect/GraphicsOps.h"
#include "gcn/Dialect/ImageOps.h"
#include "gcn/Dialect/ResourceOps.h"
#include "gcn/Transforms/Resources.h"

#include "llvm/ADT/SetVector.h"

namespace gcn {
#define GEN_PASS_DEF_TRACKRESOURCESPASS
#include "gcn/Transforms/Resources.h.inc"
} // namespace gcn

using namespace mlir;
using namespace gcn;
using namespace gcn::amdgcn;
using Id = HostValues::Id;
using Sort = HostValues::Sort;

/// The most steps that the host runs for each member of an array.
static constexpr size_t kMaxMemberSteps = 128;
/// Passing an index out of an if or a loop rebuilds that op, so the number of
/// descriptor ops that are members of arrays has a limit.
static constexpr size_t kMaxMemberOps = 1024;

namespace {
class Tracker {
public:
  explicit Tracker(ShaderOp shader)
      : shader(shader), values(shader), b(shader) {}
  void run();

private:
  struct Resource {
    DescriptorKind kind;
    SmallVector<Id, 8> words;
    bool formatted = false, isWide = false;
    ImageUses image;
    /// The indices, and then every other node that depends on them.
    SmallVector<Id, 0> indices, memberNodes;
  };

  void track(Operation *descriptor, DescriptorKind kind);
  bool findMembers(Resource &resource);
  void assignSlots();
  void addStep(Id id, std::vector<PlanStep> &steps) const;
  void writePlan();
  Value makeDigit(const HostValues::IndexSource &source);
  Value makeVisible(Value value, Operation *user);
  Value materialize(Id id);
  void markOps();

  ShaderOp shader;
  HostValues values;
  gcn::Builder b;
  std::vector<Resource> resources;
  /// The keys point into the allocator.
  DenseMap<ArrayRef<Id>, uint32_t> resourceNumbers;
  llvm::BumpPtrAllocator allocator;
  SmallVector<std::pair<Operation *, uint32_t>> descriptors;
  SmallVector<Operation *> loads;
  /// By number.
  SmallVector<Id, 0> pins;
  std::vector<uint32_t> slots;
  size_t numMemberOps = 0;
  ResourcePlan plan;
};
} // namespace

//===----------------------------------------------------------------------===//
// Finding resources
//===----------------------------------------------------------------------===//

/// Fails if the words depend on too many indices, or through too many steps.
bool Tracker::findMembers(Resource &resource) {
  HostValues::Node all;
  llvm::SmallSetVector<Id, 16> reached;
  for (Id word : resource.words) {
    if (!HostValues::mergeIndices(all, values[word]))
      return false;
    if (values[word].isIndexed())
      reached.insert(word);
  }
  if (all.isIndexed() && ++numMemberOps > kMaxMemberOps)
    return false;
  for (size_t next = 0; next < reached.size(); ++next) {
    if (next == kMaxMemberSteps)
      return false;
    for (Id operand : values[reached[next]].step.operands)
      if (values[operand].isIndexed())
        reached.insert(operand);
  }
  resource.indices.assign(all.indices.begin(), llvm::find(all.indices, 0));
  resource.memberNodes.assign(reached.begin(), reached.end());
  llvm::sort(resource.memberNodes);
  return true;
}

void Tracker::track(Operation *descriptor, DescriptorKind kind) {
  Resource resource{kind};
  bool unbounded = false;
  for (Operation *user : descriptor->getUsers()) {
    if (kind == DescriptorKind::Image)
      resource.image.add(getImageUses(user));
    auto address = dyn_cast<BufferAddressOp>(user);
    if (!address)
      continue;
    unbounded |= address.getMode() == BufferMode::Addr64;
    for (Operation *access : address->getUsers()) {
      if (auto load = dyn_cast<LoadFormatOp>(access))
        resource.formatted |= !load.getFormat();
      if (auto store = dyn_cast<StoreFormatOp>(access))
        resource.formatted |= !store.getFormat();
    }
  }

  resource.isWide = kind == DescriptorKind::Buffer && hasWideAccess(descriptor);

  for (Value word : descriptor->getOperands())
    resource.words.push_back(values.find(word));
  if (unbounded || llvm::is_contained(resource.words, HostValues::kUnknown) ||
      !findMembers(resource)) {
    // The host cannot bind it, but words 1 and 3 still shape the code. For
    // images and samplers, the descriptor table does.
    bool isBuffer = kind == DescriptorKind::Buffer, isWorthKey = !isBuffer;
    for (auto [number, word] : llvm::enumerate(resource.words)) {
      if (!isBuffer || (number != 1 && number != 3) || !values.isFixed(word))
        word = HostValues::kUnknown;
      isWorthKey |= word && !getConstant(descriptor->getOperand(number));
    }
    if (!isWorthKey)
      return;
  }

  SmallVector<Id, 9> identity = {Id(kind)};
  llvm::append_range(identity, resource.words);
  auto [entry, isNew] = resourceNumbers.try_emplace(
      ArrayRef(identity).copy(allocator), resources.size());
  if (isNew) {
    resources.push_back(std::move(resource));
  } else {
    resources[entry->second].formatted |= resource.formatted;
    resources[entry->second].isWide |= resource.isWide;
    resources[entry->second].image.add(resource.image);
  }
  descriptors.emplace_back(descriptor, entry->second);
}

//===----------------------------------------------------------------------===//
// The plan
//===----------------------------------------------------------------------===//

/// Gives a slot to each node that a resource, a fetch or a table load needs.
void Tracker::assignSlots() {
  std::vector<uint8_t> needed(values.size());
  for (const Resource &resource : resources)
    for (Id word : resource.words)
      needed[word] = true;
  for (Id pin : pins)
    needed[pin] = true;
  for (PlannedFetch &fetch : plan.fetches)
    forEachSlot(fetch, [&](Id id) { needed[id] = true; });
  for (Operation *load : loads)
    if (isa<ScalarLoadOp>(load) && values.isFixed(values.getLoad(load)))
      needed[values.getLoad(load)] = true;
  for (Id id = values.size(); --id;)
    if (needed[id])
      for (Id operand : values[id].step.operands)
        needed[operand] = true;

  slots.assign(values.size(), PlannedResource::kUnknown);
  for (Id id = 1; id < values.size(); ++id) {
    const HostValues::Node &node = values[id];
    if (needed[id] && node.sort == Sort::Input)
      slots[id] = node.bits;
    if (needed[id] && node.sort == Sort::Constant) {
      slots[id] = plan.getFirstResult();
      for (unsigned word = 0; word < node.step.getNumResults(); ++word)
        plan.constants.push_back(node.bits >> 32 * word);
    }
  }
  for (bool indexed : {false, true}) {
    for (Id id = 1; id < values.size(); ++id) {
      const HostValues::Node &node = values[id];
      if (!needed[id] || node.sort < Sort::Index || node.isIndexed() != indexed)
        continue;
      if (node.sort == Sort::Word) {
        slots[id] = slots[node.step.operands[0]] + node.bits;
        continue;
      }
      slots[id] = plan.getNumSlots();
      (indexed ? plan.numMemberSlots : plan.numResults) +=
          node.step.getNumResults();
    }
  }
}

void Tracker::addStep(Id id, std::vector<PlanStep> &steps) const {
  if (values[id].sort != Sort::Step)
    return;
  PlanStep &step = steps.emplace_back(values[id].step);
  step.result = slots[id];
  for (uint32_t &operand : step.operands)
    operand = slots[operand];
}

void Tracker::writePlan() {
  for (Id id = 1; id < values.size(); ++id)
    if (slots[id] < plan.getFirstMemberSlot())
      addStep(id, plan.steps);
  for (const Resource &resource : resources) {
    if (resource.isWide && resource.indices.empty() &&
        plan.wideBuffers.size() < ResourcePlan::kMaxListed)
      plan.wideBuffers.push_back(plan.resources.size());
    PlannedResource &planned = plan.resources.emplace_back();
    planned.kind = resource.kind;
    planned.formatted = resource.formatted;
    for (Id word : resource.words)
      planned.words.push_back(slots[word]);
    planned.image = resource.image;
    if (resource.kind == DescriptorKind::Image && !resource.indices.empty())
      planned.words.resize(ImageDescriptor::kNumWords + FormNumbers::kNumWords);
    for (Id index : resource.indices)
      planned.indices.push_back(
          {slots[index], slots[values[index].step.operands[0]]});
    for (Id id : resource.memberNodes)
      addStep(id, planned.steps);
  }
  for (Id pin : pins)
    plan.pinned.push_back(slots[pin]);
  for (PlannedFetch &fetch : plan.fetches)
    forEachSlot(fetch, [&](uint32_t &slot) { slot = slots[slot]; });
}

//===----------------------------------------------------------------------===//
// Marking the IR
//===----------------------------------------------------------------------===//

/// An index's value, beside the definition of what it comes from.
Value Tracker::makeDigit(const HostValues::IndexSource &source) {
  if (Block *body = source.loopBody) {
    auto loop = cast<LoopOp>(body->getParentOp());
    gcn::Builder::Detour detour(b, loop.getRepeat());
    b.location = loop.getLoc();
    Value round = body->addArgument(b.i32, b.location);
    loop.getInitsMutable().append(b.u32(0));
    loop.getRepeat()->insertOperands(body->getNumArguments(), b.add(round, 1));
    return round;
  }
  Value value = source.value;
  Operation *definition = value.getDefiningOp();
  Block *block = value.getParentBlock();
  gcn::Builder::Detour detour(b, block,
                              definition ? std::next(definition->getIterator())
                                         : block->begin());
  b.location = value.getLoc();
  if (value.getType() == b.i1)
    return b.make(Kind::ZExt, b.i32, value);
  return b.lshr(value, source.shift);
}

/// Passes a value out of the ifs and loops that do not hold `user`.
Value Tracker::makeVisible(Value value, Operation *user) {
  while (!value.getParentBlock()->findAncestorOpInBlock(*user)) {
    Block *block = value.getParentBlock();
    Operation *construct = block->getParentOp();
    for (Region &region : construct->getRegions()) {
      Operation &end = region.front().back();
      end.insertOperands(end.getNumOperands(),
                         &region.front() == block ? value : b.u32(0));
    }
    SmallVector<Type> types(construct->getResultTypes());
    types.push_back(b.i32);
    Operation *wider = b.retype(construct, types);
    construct->replaceAllUsesWith(wider->getResults().drop_back());
    construct->erase();
    value = wider->getResults().back();
  }
  return value;
}

/// A word that the host has evaluated, as the GPU gets it.
Value Tracker::materialize(Id id) {
  if (values[id].sort == Sort::Constant)
    return b.u32(values[id].bits);
  if (values[id].sort != Sort::Input)
    return b.create<DrawValueOp>(
        b.i32, {}, {DrawValue::Constant, slots[id] - plan.getFirstResult()});
  return b.create<DrawValueOp>(b.i32, {}, {DrawValue::Input, slots[id]});
}

void Tracker::markOps() {
  for (Operation *load : loads) {
    uint32_t slot = slots[values.getLoad(load)];
    if (slot >= plan.getFirstMemberSlot())
      continue;
    if (auto direct = dyn_cast<ScalarLoadOp>(load))
      direct.setPlanned(slot);
    else
      cast<ScalarBufferLoadOp>(load).setPlanned(slot);
  }

  // These come first, as `makeVisible` replaces ops that sources refer to.
  DenseMap<Id, Value> digits;
  for (const Resource &resource : resources)
    for (Id index : resource.indices)
      if (!digits.contains(index))
        digits[index] = makeDigit(values.getSource(index));

  for (auto [descriptor, number] : descriptors) {
    gcn::Builder::Detour detour(b, descriptor->getBlock(),
                                std::next(descriptor->getIterator()));
    b.location = descriptor->getLoc();
    Value member;
    for (Id index : llvm::reverse(resources[number].indices)) {
      Id last = values[index].step.operands[0];
      if (member)
        member = b.mul(member, b.add(materialize(last), 1));
      Value digit = makeVisible(digits[index], descriptor);
      if (values.getSource(index).clamp)
        digit = b.umin(digit, materialize(last));
      member = member ? b.add(member, digit) : digit;
    }
    Value result = descriptor->getResult(0);
    SmallVector<Value, 2> operands = {result};
    if (member)
      operands.push_back(member);
    auto tracked = b.create<TrackedOp>(result.getType(), operands, {number});
    result.replaceAllUsesExcept(tracked, tracked);
  }
}

void Tracker::run() {
  forEachOp(*shader.getBody(), [&](Operation *op) {
    if (auto pin = dyn_cast<PinOp>(op)) {
      pins.resize(std::max<size_t>(pins.size(), pin.getNumber() + 1));
      pins[pin.getNumber()] = values.find(pin.getValue());
    }
    if (op->getNumResults() == 0)
      return;
    if (std::optional<DescriptorKind> kind = getDescriptorKind(op))
      track(op, *kind);
    else if (isa<ScalarLoadOp, ScalarBufferLoadOp>(op))
      loads.push_back(op);
    // A buffer's words are steps only where they lead to a descriptor.
    if (isa<ScalarLoadOp>(op))
      values.find(op->getResult(0));
  });
  plan.fetches = markFetches(shader, b, values, descriptors);
  assignSlots();
  writePlan();
  markOps();
  if (llvm::any_of(loads, llvm::IsaPred<ScalarBufferLoadOp>))
    plan.windows = planWindows(shader);
  if (plan.windows.size() > ResourcePlan::kMaxListed)
    plan.windows.resize(ResourcePlan::kMaxListed);
  setRecord(shader, plan);
}

namespace {
struct TrackResourcesPass
    : gcn::impl::TrackResourcesPassBase<TrackResourcesPass> {
  void runOnOperation() override {
    ShaderOp shader = getShader(getOperation());
    if (!shader)
      return signalPassFailure();
    if (!hasRecord<ResourcePlan>(shader))
      Tracker(shader).run();
  }
};
} // namespace
