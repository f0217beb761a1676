//===- Resolution.cpp - A plan, run for one draw --------------------------===//

#include "gcn/Runtime/Resolution.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <bit>

using namespace gcn;
using llvm::ArrayRef;

// Guest memory is read straight into the slots.
static_assert(std::endian::native == std::endian::little);

/// The range that a scalar load through a V# is checked against.
static uint64_t getScalarBytes(const BufferDescriptor &descriptor) {
  return uint64_t(descriptor.numRecords()) * std::max(descriptor.stride(), 1u);
}

GuestRange gcn::getExtent(const BufferDescriptor &descriptor) {
  if (!descriptor.isSwizzled() || !descriptor.stride())
    return {descriptor.base(), getScalarBytes(descriptor)};
  uint64_t records = llvm::alignTo(uint64_t(descriptor.numRecords()),
                                   descriptor.indexStride());
  return {descriptor.base(), records * descriptor.stride()};
}

bool gcn::isRawBuffer(Chip chip, const BufferDescriptor &descriptor) {
  return !descriptor.stride() && !descriptor.isSwizzled() &&
         !descriptor.addsThreadId() &&
         (!isGFX10(chip) ||
          descriptor.outOfBoundsSelect() == OutOfBoundsSelect::Raw);
}

static BufferDescriptor makeStandIn(Chip chip) {
  BufferDescriptor descriptor = BufferDescriptor::makeRaw(chip, 1 << 20, 4096);
  descriptor.set(vsharp::Stride, 16);
  descriptor.setFormat(chip, {DataFormat::D32_32_32_32, NumberFormat::Float});
  if (isGFX10(chip))
    descriptor.set(vsharp::OutOfBounds, unsigned(OutOfBoundsSelect::Index));
  return descriptor;
}

/// Fills in the bits of a V# that change the code.
LLVM_ATTRIBUTE_ALWAYS_INLINE static void
describeBuffer(Chip chip, BufferDescriptor descriptor, bool formatted,
               ResourceKey &key) {
  using namespace vsharp;
  uint32_t kept = AddThreadId.mask() | Type.mask();
  if (formatted)
    kept |= Format.mask() | ChannelSelects.mask();
  if (isGFX10(chip))
    kept |= OutOfBounds.mask();
  if (descriptor.isSwizzled() || key.dynamicWord1)
    kept |= IndexStride.mask() | (isGFX10(chip) ? 0 : ElementSize.mask());
  key.word1 = descriptor.words[1] & (Stride.mask() | SwizzleEnable.mask());
  key.word3 = descriptor.words[3] & kept;
  // These two rules put no bound on the address. Scratch has the first.
  key.paged |= descriptor.addsThreadId() ||
               (isGFX10(chip) && descriptor.numRecords() &&
                descriptor.outOfBoundsSelect() == OutOfBoundsSelect::Empty);
  key.misaligned = !key.paged && descriptor.words[0] % 4;
}

static BufferDescriptor asBuffer(const uint32_t *words) {
  return {{words[0], words[1], words[2], words[3]}};
}

namespace gcn {
class PlanRunner {
public:
  PlanRunner(Resolution &out, const ResourcePlan &plan, Chip chip,
             MemoryReader read, const ResolveOptions &options)
      : out(out), slots(out.slots), plan(plan), chip(chip), read(read),
        options(options), firstMemberSlot(plan.getFirstMemberSlot()) {}

  bool run();

private:
  bool isStale(uint32_t slot) const { return metStale && out.stale[slot]; }
  uint64_t get(uint32_t slot, unsigned width) const {
    return slots[slot] | (width > 32 ? uint64_t(slots[slot + 1]) << 32 : 0);
  }

  void startStale() {
    if (!std::exchange(metStale, true))
      out.stale.assign(slots.size(), false);
  }

  bool runSteps(ArrayRef<PlanStep> steps);
  void compute(const PlanStep &step);
  ReadStatus readWords(uint64_t address, uint32_t *words, uint64_t count);
  void noteRead(uint64_t address, uint64_t count);
  ReadStatus load(const PlanStep &step);
  bool copyWindow(const PlannedWindow &window);
  void describeAlignment();
  void resolveSingle(const PlannedResource &resource, ResourceKey &key);
  bool resolveArray(const PlannedResource &resource, ResourceKey &key);
  void describeArray(const PlannedResource &resource, ResourceKey &key,
                     size_t first);

  Resolution &out;
  std::vector<uint32_t> &slots;
  const ResourcePlan &plan;
  Chip chip;
  MemoryReader read;
  const ResolveOptions &options;
  const uint32_t firstMemberSlot;
  bool metStale = false;
};
} // namespace gcn

void PlanRunner::compute(const PlanStep &step) {
  const auto &in = step.operands;
  uint64_t result;
  if (step.op == Kind::Select) {
    result = get(in[slots[in[0]] ? 1 : 2], step.resultWidth);
  } else {
    uint64_t operands[] = {get(in[0], step.width), get(in[1], step.width),
                           slots[in[2]], slots[in[3]]};
    size_t count = step.op == Kind::Insert ? 4 : 3;
    // An op has no defined result only where the shader does not use it.
    result = evaluate(step.op, step.width, step.resultWidth, {operands, count},
                      step.predicate)
                 .value_or(0);
  }
  slots[step.result] = uint32_t(result);
  if (step.resultWidth > 32)
    slots[step.result + 1] = uint32_t(result >> 32);
}

/// How many of `count` words at `offset` a scalar load finds in range.
static uint64_t countInRange(const BufferDescriptor &descriptor,
                             uint64_t offset, uint64_t count) {
  uint64_t size = getScalarBytes(descriptor);
  return offset < size ? std::min(count, llvm::divideCeil(size - offset, 4))
                       : 0;
}

/// What is unmapped reads as zero.
LLVM_ATTRIBUTE_ALWAYS_INLINE ReadStatus PlanRunner::readWords(uint64_t address,
                                                              uint32_t *words,
                                                              uint64_t count) {
  auto readPart = [&](uint64_t first, uint64_t number) {
    return read((address + 4 * first) & kAddressMask,
                {reinterpret_cast<uint8_t *>(words + first), 4 * number});
  };
  ReadStatus status = readPart(0, count);
  if (status == ReadStatus::Unmapped) {
    for (uint64_t word = 0; word < count; ++word) {
      ReadStatus part = readPart(word, 1);
      if (part == ReadStatus::Unmapped)
        words[word] = 0;
      else if (part == ReadStatus::Stale)
        status = part;
    }
  }
  return status;
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void PlanRunner::noteRead(uint64_t address,
                                                       uint64_t count) {
  std::vector<GuestRange> &ranges = out.rangesRead;
  if (!ranges.empty() && ranges.back().end() == address)
    ranges.back().size += 4 * count;
  else
    ranges.push_back({address, 4 * count});
}

LLVM_ATTRIBUTE_ALWAYS_INLINE ReadStatus PlanRunner::load(const PlanStep &step) {
  const auto &in = step.operands;
  uint64_t address = slots[in[0]] | uint64_t(slots[in[1]]) << 32;
  uint32_t *words = &slots[step.result];
  uint64_t count = step.getNumResults();
  if (step.action == PlanAction::Load) {
    address += slots[in[2]];
  } else {
    uint32_t offset = slots[in[3]];
    address += offset;
    std::fill_n(words, count, 0);
    count =
        countInRange({{0, slots[in[1]], slots[in[2]], 0}}, offset & ~3u, count);
    if (!count)
      return ReadStatus::Read;
  }
  address &= kAddressMask & ~uint64_t(3);

  ReadStatus status = readWords(address, words, count);
  if (status != ReadStatus::Stale)
    noteRead(address, count);
  else if (!options.loadStaleOnGPU)
    out.rangesRead.push_back({address, 4 * count});
  return status;
}

/// No descriptor depends on a window, so a stale one needs no flush: the GPU
/// reads the buffer.
bool PlanRunner::copyWindow(const PlannedWindow &window) {
  if (out.key.resources[window.resource].paged)
    return false;
  BufferDescriptor buffer = out.getBuffer(window.resource);
  uint64_t offset = uint64_t(4) * window.firstWord;
  uint64_t address = (buffer.base() + offset) & kAddressMask & ~uint64_t(3);
  uint64_t count = countInRange(buffer, offset, window.numWords);
  size_t first = slots.size();
  slots.resize(first + window.numWords);
  if (!count)
    return true;
  if (readWords(address, &slots[first], count) == ReadStatus::Stale) {
    slots.resize(first);
    return false;
  }
  noteRead(address, count);
  return true;
}

bool PlanRunner::runSteps(ArrayRef<PlanStep> steps) {
  for (const PlanStep &step : steps) {
    bool stale = metStale && llvm::any_of(step.operands, [&](uint32_t slot) {
                   return out.stale[slot];
                 });
    if (step.action == PlanAction::Compute) {
      compute(step);
    } else if (!stale && load(step) == ReadStatus::Stale) {
      if (!options.loadStaleOnGPU)
        return false;
      startStale();
      stale = true;
    }
    if (metStale)
      std::fill_n(&out.stale[step.result], step.getNumResults(), stale);
  }
  return true;
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void
PlanRunner::resolveSingle(const PlannedResource &resource, ResourceKey &key) {
  size_t number = &key - out.key.resources.data();
  size_t first = number * Resolution::kMaxWords;
  ArrayRef<uint32_t> sources = resource.words;
  out.places[number] = {uint32_t(first), uint32_t(sources.size())};
  uint32_t unknown = 0, *copy = &out.singles[first];
  const uint32_t *values = slots.data();
  if (!metStale && sources.size() == 4 &&
      std::max(std::max(sources[0], sources[1]),
               std::max(sources[2], sources[3])) < firstMemberSlot) {
    // Most descriptors are of this kind, and the test is a few instructions.
    for (unsigned word = 0; word < 4; ++word)
      copy[word] = values[sources[word]];
  } else {
    for (auto [word, slot] : llvm::enumerate(sources)) {
      bool known = slot < firstMemberSlot && !isStale(slot);
      copy[word] = known ? values[slot] : 0;
      unknown |= uint32_t(!known) << word;
    }
  }
  key.paged = unknown;
  if (resource.kind != DescriptorKind::Buffer)
    return;
  key.dynamicWord1 = unknown & 2;
  key.dynamicWord3 = unknown & 8;

  uint32_t *words = &out.singles[first];
  if (options.standIns && asBuffer(words) == BufferDescriptor())
    llvm::copy(makeStandIn(chip).words, words);
  describeBuffer(chip, asBuffer(words), resource.formatted, key);
}

/// One module serves all members, so their key bits must agree. An empty buffer
/// acts the same under any bits, unless they select a constant 1.
void PlanRunner::describeArray(const PlannedResource &resource,
                               ResourceKey &key, size_t first) {
  std::optional<ResourceKey> agreed;
  bool misaligned = false;
  for (bool empties : {false, true}) {
    for (size_t at = first; at < slots.size(); at += resource.words.size()) {
      if (options.standIns && asBuffer(&slots[at]) == BufferDescriptor())
        llvm::copy(makeStandIn(chip).words, &slots[at]);
      BufferDescriptor member = asBuffer(&slots[at]);
      if (empties != !member.numRecords())
        continue;
      ResourceKey bits;
      describeBuffer(chip, member, resource.formatted, bits);
      misaligned |= std::exchange(bits.misaligned, false) && !empties;
      key.paged |= bits.paged;
      if (!agreed)
        agreed = bits;
      auto getOnes = [](const ResourceKey &of) {
        return of.word3 & ~(of.word3 >> 1) & ~(of.word3 >> 2) & 01111;
      };
      key.paged |= empties ? getOnes(bits) != getOnes(*agreed) : bits != agreed;
    }
  }
  key.word1 = agreed.value_or(key).word1;
  key.word3 = agreed.value_or(key).word3;
  key.misaligned = misaligned;
}

bool PlanRunner::resolveArray(const PlannedResource &resource,
                              ResourceKey &key) {
  size_t first = slots.size();
  uint64_t count = 1;
  for (const PlanIndex &index : resource.indices) {
    count *= slots[index.last] + uint64_t(1);
    key.paged |= isStale(index.last) || count > options.maxArrayLength;
  }

  for (uint32_t member = 0; member < count && !key.paged; ++member) {
    uint32_t rest = member;
    for (const PlanIndex &index : resource.indices) {
      slots[index.slot] = rest % (slots[index.last] + 1);
      rest /= slots[index.last] + 1;
    }
    if (!runSteps(resource.steps))
      return false;
    for (uint32_t slot : resource.words) {
      key.paged |= isStale(slot);
      slots.push_back(slots[slot]);
    }
  }
  if (!key.paged && resource.kind == DescriptorKind::Buffer)
    describeArray(resource, key, first);

  if (key.paged) {
    slots.resize(first);
    key = {};
    resolveSingle(resource, key);
    return true;
  }
  // Rounding up, with null members, keeps a growing table's variants few.
  key.count = std::min<uint64_t>(std::bit_ceil(count), options.maxArrayLength);
  slots.resize(first + key.count * resource.words.size());
  out.places[&key - out.key.resources.data()] = {
      uint32_t(first), uint32_t(resource.words.size())};
  return true;
}

void PlanRunner::describeAlignment() {
  constexpr uint32_t kVectorBytes = 16;
  bool hasBuffer = false;
  for (auto [number, key] : llvm::enumerate(out.key.resources)) {
    if (key.paged || plan.resources[number].kind != DescriptorKind::Buffer)
      continue;
    hasBuffer = true;
    for (uint32_t member = 0; member < std::max(key.count, 1u); ++member)
      if (out.getBuffer(number, member).base() & (options.baseAlignment - 1))
        return;
  }
  out.key.baseAlignment = hasBuffer ? options.baseAlignment : 0;
  if (options.baseAlignment % kVectorBytes)
    return;
  for (auto [place, number] : llvm::enumerate(plan.wideBuffers))
    if (!out.key.resources[number].paged &&
        getExtent(out.getBuffer(number)).size % kVectorBytes == 0)
      out.key.vectorBuffers |= 1u << place;
}

bool PlanRunner::run() {
  // Only the GPU knows the registers that the Vulkan draw fills.
  const FetchKey &fetch = out.key.stage.fetch;
  for (uint8_t marked :
       {fetch.baseVertex, fetch.baseInstance, fetch.drawIndex}) {
    if (marked < DrawInputs::kCodeAddress) {
      startStale();
      out.stale[marked] = true;
    }
  }
  if (!runSteps(plan.steps))
    return false;
  for (uint32_t slot : plan.pinned) {
    // The code is built for these, so the GPU cannot load them.
    if (isStale(slot)) {
      ResolveOptions flushing = options;
      flushing.loadStaleOnGPU = false;
      out.rangesRead.clear();
      if (!PlanRunner(out, plan, chip, read, flushing).runSteps(plan.steps))
        return false;
    }
    out.key.pinned.push_back(slots[slot]);
  }
  if (metStale)
    for (const PlanStep &step : plan.steps)
      if (step.action != PlanAction::Compute && isStale(step.result))
        out.key.gpuLoads.push_back(step.result);

  ResourceKey *nextKey = out.key.resources.data();
  for (const PlannedResource &resource : plan.resources) {
    ResourceKey &key = *nextKey++;
    if (!resource.isArray())
      resolveSingle(resource, key);
    else if (!resolveArray(resource, key))
      return false;
  }
  if (options.flattenBuffers)
    for (auto [place, window] : llvm::enumerate(plan.windows))
      out.key.copiedWindows |= uint32_t(copyWindow(window)) << place;
  if (options.baseAlignment)
    describeAlignment();
  out.describeImages(plan, options);
  if (options.vertexInput.attributes && out.key.stage.stage == Stage::Vertex)
    out.describeAttributes(plan, options.vertexInput, metStale);
  return true;
}

void Resolution::reserve(const ResourcePlan &plan,
                         const ResolveOptions &options) {
  size_t numSlots = plan.getNumSlots();
  size_t numSteps = plan.steps.size();
  for (const PlannedResource &resource : plan.resources) {
    if (resource.isArray())
      numSlots += resource.words.size() * options.maxArrayLength;
    numSteps += resource.steps.size() * options.maxArrayLength;
  }
  for (const PlannedWindow &window : plan.windows)
    numSlots += window.numWords;
  numSteps += plan.windows.size();
  slots.reserve(numSlots);
  stale.reserve(numSlots);
  singles.reserve(plan.resources.size() * kMaxWords);
  places.reserve(plan.resources.size());
  rangesRead.reserve(numSteps);
  key.resources.reserve(plan.resources.size());
  key.pinned.reserve(plan.pinned.size());
  key.gpuLoads.reserve(plan.steps.size());
  attributes.reserve(plan.fetches.size());
  key.attributes.reserve(plan.fetches.size());
  reserveImages(plan);
}

bool Resolution::run(Chip chip, const ResourcePlan &plan,
                     const DrawInputs &inputs, MemoryReader read,
                     const ResolveOptions &options) {
  this->chip = chip;
  firstResult = plan.getFirstResult();
  slots.resize(plan.getNumSlots());
  llvm::copy(plan.constants, llvm::copy(inputs.words, slots.begin()));
  singles.resize(plan.resources.size() * kMaxWords);
  places.resize(plan.resources.size());
  rangesRead.clear();
  key.resources.assign(plan.resources.size(), {});
  key.baseAlignment = key.vectorBuffers = key.copiedWindows = 0;
  key.gpuLoads.clear();
  key.pinned.clear();
  attributes.clear();
  key.attributes.clear();
  return PlanRunner(*this, plan, chip, read, options).run();
}

ArrayRef<uint32_t> Resolution::getDescriptor(unsigned resource,
                                             unsigned member) const {
  auto [first, numWords] = places[resource];
  return ArrayRef(key.resources[resource].count ? slots : singles)
      .slice(first + member * numWords, numWords);
}

BufferDescriptor Resolution::getBuffer(unsigned resource,
                                       unsigned member) const {
  return asBuffer(getDescriptor(resource, member).data());
}
