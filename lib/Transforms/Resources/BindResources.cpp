//===- BindResources.cpp - The pass amdgcn-bind-resources -----------------===//

#include "BufferShapes.h"
#include "gcn/Analysis/HostValues.h"
#include "gcn/Dialect/Attributes.h"
#include "gcn/Dialect/Builder.h"
#include "gcn/Dialect/HostOps.h"
#include "gcn/Dialect/ImageOps.h"
#include "gcn/Dialect/ResourceOps.h"
#include "gcn/Dialect/Simplify.h"
#include "gcn/Runtime/HostProfile.h"
#include "gcn/Runtime/Resolution.h"
#include "gcn/Transforms/Resources.h"

namespace gcn {
#define GEN_PASS_DEF_BINDRESOURCESPASS
#include "gcn/Transforms/Resources.h.inc"
} // namespace gcn

using namespace mlir;
using namespace gcn;
using namespace gcn::amdgcn;

namespace {
class Binder {
public:
  explicit Binder(ShaderOp shader)
      : b(shader), chip(getRecord<ShaderState>(shader).chip),
        host(getRecord<HostProfile>(shader)),
        plan(getRecord<ResourcePlan>(shader)),
        key(getRecord<VariantKey>(shader)), bases(plan.resources.size()) {
    uint32_t next = plan.numResults + plan.numMemberSlots;
    for (auto [planned, bits] : llvm::zip(plan.resources, key.resources)) {
      firstMemberWord.push_back(next);
      next += bits.count * planned.words.size();
    }
    constantsBytes = 4 * next;
  }

  void flattenWindows(ShaderOp shader);
  LogicalResult bind(TrackedOp op);

  template <typename LoadOp>
  void flatten(LoadOp op) {
    std::optional<uint32_t> slot = op.getPlanned();
    if (!slot)
      return;
    op.setPlanned(std::nullopt);
    if (!llvm::binary_search(key.gpuLoads, *slot))
      readConstants(op, *slot - plan.getFirstResult());
  }

  bool hasChanged = false;

private:
  void readConstants(Operation *load, uint32_t first);
  Value getMemberWord(TrackedOp op, unsigned word);
  Value bindBuffer(TrackedOp op, ValueRange words, const ResourceKey &bits);
  Value pageBuffer(ValueRange words, const ResourceKey &bits);
  template <typename OpT>
  Value bindHandle(TrackedOp op, const ResourceKey &bits);

  gcn::Builder b;
  Chip chip;
  const HostProfile &host;
  const ResourcePlan &plan;
  const VariantKey &key;
  /// Where each array's descriptors are in the flattened constants.
  SmallVector<uint32_t> firstMemberWord;
  /// Up to the end of the last array.
  uint32_t constantsBytes;
  /// By resource, so that all accesses to one share its remainder.
  SmallVector<Value> bases;
};
} // namespace

/// Whether a key's mask has the bit for a place in a list of the plan.
static bool hasBit(uint32_t mask, size_t place) {
  return place < ResourcePlan::kMaxListed && mask >> place & 1;
}

void Binder::readConstants(Operation *load, uint32_t first) {
  b.setInsertionPoint(load);
  for (OpResult word : load->getResults())
    if (!word.use_empty())
      word.replaceAllUsesWith(b.create<DrawValueOp>(
          b.i32, {}, {DrawValue::Constant, first + word.getResultNumber()}));
  load->erase();
  hasChanged = true;
}

void Binder::flattenWindows(ShaderOp shader) {
  if (!key.copiedWindows)
    return;
  SmallVector<ConstantLoad> loads = findConstantLoads(shader);
  uint32_t first = constantsBytes / 4;
  for (auto [place, window] : llvm::enumerate(plan.windows)) {
    if (!hasBit(key.copiedWindows, place))
      continue;
    llvm::erase_if(loads, [&](const ConstantLoad &load) {
      if (!load.isIn(window))
        return false;
      readConstants(load.op, first + load.firstWord - window.firstWord);
      return true;
    });
    first += window.numWords;
  }
}

Value Binder::getMemberWord(TrackedOp op, unsigned word) {
  Value constants =
      b.create<ResourceOp>(HostMemoryType::get(op.getContext()), {},
                           {.role = Role::Constants, .bytes = constantsBytes});
  Value index = b.add(
      b.mul(op.getMember(), plan.resources[op.getResource()].words.size()),
      firstMemberWord[op.getResource()] + word);
  return b.create<HostLoadOp>(b.i32, {constants, index})->getResult(0);
}

Value Binder::bindBuffer(TrackedOp op, ValueRange words,
                         const ResourceKey &bits) {
  Type memoryType = HostMemoryType::get(op.getContext());
  Value memory = b.create<ResourceOp>(
      memoryType, {}, {Role::Buffer, op.getResource(), bits.count});
  Value records = words[2], base = b.u32(0);
  uint32_t remainderMask =
      (std::max(host.storageAlignment, 4u) - 1) & (bits.misaligned ? ~0u : ~3u);
  if (key.baseAlignment)
    remainderMask &= ~(key.baseAlignment - 1);
  if (bits.count) {
    // Another wave of the group may have picked another member.
    memory = b.create<HostElementOp>(memoryType, {memory, op.getMember()},
                                     {/*nonUniform=*/true});
    records = getMemberWord(op, 2);
    base = b.bitAnd(getMemberWord(op, 0), remainderMask);
  } else if (remainderMask) {
    Value &shared = bases[op.getResource()];
    if (!shared) {
      gcn::Builder::Detour top(b);
      shared =
          b.bitAnd(b.create<DrawValueOp>(
                       b.i32, {}, {DrawValue::Remainder, op.getResource()}),
                   remainderMask);
    }
    base = shared;
  }
  bool robust = host.robustBuffers && !bits.misaligned &&
                isRawBuffer(chip, {{0, bits.word1, 0, bits.word3}});
  bool vectors =
      key.vectorBuffers &&
      hasBit(key.vectorBuffers, llvm::find(plan.wideBuffers, op.getResource()) -
                                    plan.wideBuffers.begin());
  return b.create<BoundBufferOp>(op.getType(), {memory, base, records},
                                 {bits.word1, bits.word3, robust, vectors});
}

/// The descriptor stays as it is, but with the key's bits as constants.
Value Binder::pageBuffer(ValueRange words, const ResourceKey &bits) {
  gcn::Builder::Values known(words);
  if (!bits.dynamicWord1)
    known[1] = b.bitOr(b.bitAnd(words[1], vsharp::BaseHigh.mask()), bits.word1);
  if (!bits.dynamicWord3)
    known[3] = b.u32(bits.word3);
  return b.create<BufferDescriptorOp>(BufferType::get(b.cache.context), known);
}

/// A member's words come from the flattened constants, so that the loads of the
/// guest's table can go.
template <typename OpT>
Value Binder::bindHandle(TrackedOp op, const ResourceKey &bits) {
  Value descriptor = op.getDescriptor();
  if (bits.paged)
    return descriptor;
  gcn::Builder::Values operands = {descriptor};
  if (bits.count) {
    SmallVector<Value, 10> words;
    for (size_t i = 0; i < plan.resources[op.getResource()].words.size(); ++i)
      words.push_back(getMemberWord(op, i));
    size_t count = descriptor.getDefiningOp()->getNumOperands();
    operands = {b.create<OpT>(op.getType(), ArrayRef(words).take_front(count)),
                op.getMember()};
    llvm::append_range(operands, ArrayRef(words).drop_front(count));
  }
  return b.create<BoundDescriptorOp>(op.getType(), operands,
                                     {op.getResource()});
}

LogicalResult Binder::bind(TrackedOp op) {
  if (key.resources.size() != plan.resources.size())
    return op.emitError("the variant key has ")
           << key.resources.size() << " resources, but the plan has "
           << plan.resources.size();
  Operation *descriptor = op.getDescriptor().getDefiningOp();
  if (!descriptor || op.getResource() >= plan.resources.size() ||
      getDescriptorKind(descriptor) != plan.resources[op.getResource()].kind ||
      descriptor->getNumOperands() >
          plan.resources[op.getResource()].words.size())
    return op.emitOpError("does not name a descriptor of the plan");
  const ResourceKey &bits = key.resources[op.getResource()];
  if (!bits.paged && (bool(bits.count) != bool(op.getMember()) ||
                      llvm::is_contained(plan.resources[op.getResource()].words,
                                         PlannedResource::kUnknown)))
    return op.emitError("the variant key is not one for this plan");

  b.setInsertionPoint(op);
  if (isa<ImageDescriptorOp>(descriptor))
    op.replaceAllUsesWith(bindHandle<ImageDescriptorOp>(op, bits));
  else if (isa<SamplerDescriptorOp>(descriptor))
    op.replaceAllUsesWith(bindHandle<SamplerDescriptorOp>(op, bits));
  else if (bits.paged)
    op.replaceAllUsesWith(pageBuffer(descriptor->getOperands(), bits));
  else
    op.replaceAllUsesWith(bindBuffer(op, descriptor->getOperands(), bits));
  op.erase();
  hasChanged = true;
  return success();
}

/// A binding at an odd word would split the 64-bit elements of an atomic.
static void alignForWideAtomics(ShaderOp shader) {
  HostProfile host = getRecord<HostProfile>(shader);
  if (host.storageAlignment >= 8)
    return;
  forEachOp(*shader.getBody(), [&](Operation *op) {
    if (isa<AtomicOp>(op) && op->getNumResults() == 2 &&
        op->getOperand(0).getDefiningOp<BufferAddressOp>())
      host.storageAlignment = 8;
  });
  if (host.storageAlignment == 8)
    setRecord(shader, host);
}

namespace {
struct BindResourcesPass : gcn::impl::BindResourcesPassBase<BindResourcesPass> {
  void runOnOperation() override {
    ShaderOp shader = getShader(getOperation());
    if (!shader)
      return signalPassFailure();
    alignForWideAtomics(shader);
    Binder binder(shader);
    binder.flattenWindows(shader);
    bool isSound = true;
    forEachOp(*shader.getBody(), [&](Operation *op) {
      if (auto tracked = dyn_cast<TrackedOp>(op))
        isSound = isSound && succeeded(binder.bind(tracked));
      else if (auto direct = dyn_cast<ScalarLoadOp>(op))
        binder.flatten(direct);
      else if (auto buffered = dyn_cast<ScalarBufferLoadOp>(op))
        binder.flatten(buffered);
    });
    if (!isSound)
      return signalPassFailure();
    // What only computed descriptors must not count as a use of the wave.
    if (binder.hasChanged)
      eraseDeadCode(shader);
  }
};
} // namespace
