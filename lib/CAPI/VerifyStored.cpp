//===- VerifyStored.cpp - The bounds of stored values ---------------------===//

#include "Stored.h"

#include <spirv/unified1/spirv.hpp11>

using namespace gcn;
using namespace gcn::capi;
using llvm::ArrayRef;

//===----------------------------------------------------------------------===//
// Programs
//===----------------------------------------------------------------------===//

/// Whether the steps read slots of the plan, and write only those in a range.
static bool areSound(ArrayRef<PlanStep> steps, const ResourcePlan &plan,
                     uint64_t first, uint64_t end) {
  constexpr unsigned kMaxLoadBits = 512;
  return llvm::all_of(steps, [&](const PlanStep &step) {
    bool computes = step.action == PlanAction::Compute;
    bool isWide = computes && (step.width > 32 || step.resultWidth > 32);
    return step.width && step.width <= 64 && step.resultWidth &&
           step.resultWidth <= (computes ? 64 : kMaxLoadBits) &&
           step.result >= first &&
           uint64_t(step.result) + step.getNumResults() <= end &&
           llvm::all_of(step.operands, [&](uint64_t slot) {
             return slot + isWide < plan.getNumSlots();
           });
  });
}

static bool isSound(const PlannedResource &resource, const ResourcePlan &plan) {
  size_t numWords = SamplerDescriptor::kNumWords;
  if (resource.kind == DescriptorKind::Image)
    numWords = ImageDescriptor::kNumWords +
               (resource.isArray() ? FormNumbers::kNumWords : 0);
  if (resource.words.size() != numWords ||
      resource.image.accesses >> kNumImageAccesses)
    return false;
  if (!resource.isArray())
    return resource.steps.empty();
  uint32_t first = plan.getFirstMemberSlot(), end = plan.getNumSlots();
  return resource.indices.size() <= PlannedResource::kMaxIndices &&
         areSound(resource.steps, plan, first, end) &&
         llvm::all_of(resource.words,
                      [&](uint32_t slot) { return slot < end; }) &&
         llvm::all_of(resource.indices, [&](PlanIndex index) {
           return index.slot >= first && index.slot < end && index.last < first;
         });
}

static bool isSound(const PlannedFetch &fetch, const ResourcePlan &plan) {
  auto [first, second] = fetch.index.addends;
  auto [third, fourth] = fetch.otherIndex.addends;
  return fetch.resource < plan.resources.size() &&
         plan.resources[fetch.resource].kind == DescriptorKind::Buffer &&
         fetch.format.layout <= TexelLayout::D32_32_32_32 &&
         fetch.format.number <= TexelNumber::Float &&
         llvm::all_of(
             std::array{first, second, third, fourth, fetch.condition,
                        fetch.offset, fetch.scalarOffset},
             [&](uint32_t slot) {
               return slot == kNoSlot || slot < plan.getNumSlots();
             });
}

static bool areBelow(ArrayRef<uint32_t> numbers, size_t end) {
  return llvm::all_of(numbers, [&](uint32_t number) { return number < end; });
}

llvm::Error capi::verifyStored(const GcnProgram &program) {
  const ResourcePlan &plan = program.program.plan;
  uint64_t numWritten = 0;
  auto count = [&](ArrayRef<PlanStep> steps) {
    for (const PlanStep &step : steps)
      numWritten += step.getNumResults();
  };
  count(plan.steps);
  for (const PlannedResource &resource : plan.resources) {
    count(resource.steps);
    numWritten += resource.indices.size();
  }
  if (uint64_t(plan.numResults) + plan.numMemberSlots > numWritten ||
      numWritten + plan.constants.size() > INT32_MAX)
    return makeError("the plan has more slots than it writes");
  if (!areSound(plan.steps, plan, plan.getFirstResult(),
                plan.getFirstMemberSlot()))
    return makeError("a step of the plan is out of bounds");
  for (auto [number, resource] : llvm::enumerate(plan.resources))
    if (!isSound(resource, plan))
      return makeError("resource {} of the plan is out of bounds", number);
  if (plan.pinned.size() > program.program.summary.patches.pinned.size() ||
      !areBelow(plan.pinned, plan.getNumSlots()))
    return makeError("a tessellation constant is out of bounds");
  if (plan.fetches.size() > PlannedFetch::kLimit ||
      !llvm::all_of(plan.fetches, [&](const PlannedFetch &fetch) {
        return isSound(fetch, plan);
      }))
    return makeError("a vertex fetch is out of bounds");
  auto isLoneBuffer = [&](uint32_t number) {
    return number < plan.resources.size() &&
           plan.resources[number].kind == DescriptorKind::Buffer &&
           !plan.resources[number].isArray();
  };
  if (std::max(plan.windows.size(), plan.wideBuffers.size()) >
          ResourcePlan::kMaxListed ||
      !llvm::all_of(plan.wideBuffers, isLoneBuffer) ||
      !llvm::all_of(plan.windows, [&](const PlannedWindow &window) {
        return isLoneBuffer(window.resource) &&
               window.numWords <= PlannedWindow::kMaxWords;
      }))
    return makeError("a list of buffers is out of bounds");
  if (program.program.summary.rings.streams > 0xf)
    return makeError("a geometry shader has four streams");

  const ShaderUses &uses = program.uses;
  auto isResource = [&](uint32_t number) {
    return number == ShaderUses::kUntracked || number < plan.resources.size();
  };
  if (uses.resources.size() != plan.resources.size() ||
      !llvm::all_of(uses.pairs, [&](ShaderUses::Pair pair) {
        return isResource(pair.image) && isResource(pair.sampler);
      }))
    return makeError("the uses are not those of the plan's resources");
  return llvm::Error::success();
}

//===----------------------------------------------------------------------===//
// Variants
//===----------------------------------------------------------------------===//

/// Whether the words are a header and whole instructions.
static bool isModule(ArrayRef<uint32_t> words) {
  constexpr size_t kHeaderWords = 5;
  if (words.size() <= kHeaderWords || words[0] != spv::MagicNumber)
    return false;
  size_t at = kHeaderWords;
  while (at < words.size() && words[at] >> spv::WordCountShift)
    at += words[at] >> spv::WordCountShift;
  return at == words.size();
}

static bool isSound(const Binding &binding, const VariantKey &key) {
  if (binding.role != BindingRole::Buffer &&
      binding.role != BindingRole::Image &&
      binding.role != BindingRole::Sampler)
    return !binding.count;
  if (binding.resource == kLookedUp)
    return binding.role != BindingRole::Buffer &&
           binding.count <=
               std::max(key.images.tableImages, key.images.tableSamplers);
  return binding.resource < key.resources.size() &&
         binding.count <= key.resources[binding.resource].count;
}

llvm::Error capi::verifyStored(const GcnVariant &variant) {
  const CompiledShader &compiled = variant.compiled;
  const Layout &layout = compiled.layout;
  if (!isModule(compiled.spirv))
    return makeError("the module is not SPIR-V");
  if (!areBelow(layout.userData, DrawInputs::kCodeAddress) ||
      !areBelow(layout.drawInputs, DrawInputs::kNumWords) ||
      !areBelow(layout.remainders, variant.key.resources.size()) ||
      layout.pushBytes % 4 || layout.pushBytes / 4 > layout.getNumDrawWords() ||
      !llvm::isPowerOf2_32(layout.bufferAlignment))
    return makeError("the draw data is out of bounds");
  for (const Binding &binding : layout.bindings)
    if (!isSound(binding, variant.key))
      return makeError("binding {} is out of bounds", binding.binding);
  return llvm::Error::success();
}
