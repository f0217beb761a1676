//===- Descriptors.cpp - Finds images and samplers ------------------------===//

#include "Lowering.h"

#include "gcn/Dialect/HostOps.h"
#include "gcn/Dialect/ResourceOps.h"
#include "gcn/Runtime/DescriptorTable.h"

using namespace mlir;
using namespace gcn;
using namespace gcn::amdgcn;
using namespace gcn::images;
using Table = DescriptorTable;

Descriptor::Descriptor(ImageBuilder &b, Value value) : b(b) {
  if (auto bound = value.getDefiningOp<BoundDescriptorOp>()) {
    value = bound.getDescriptor();
    resource = bound.getResource();
    if (!bound.getMember().empty()) {
      member = bound.getMember().front();
      formNumbers = bound.getMember().drop_front();
      if (resource < b.key.resources.size())
        count = b.key.resources[resource].count;
    }
  }
  Operation *op = value.getDefiningOp();
  if (isa_and_present<ImageDescriptorOp, SamplerDescriptorOp>(op)) {
    words = op->getOperands();
  } else {
    b.fail("the access needs the result of a descriptor op");
    words.assign(ImageDescriptor::kNumWords, b.u32(0));
  }
}

Values Descriptor::getMember() const {
  if (!count)
    return {};
  if (!b.host.imageIndexing)
    b.fail("a choice among images or samplers needs "
           "shaderSampledImageArrayNonUniformIndexing and "
           "shaderStorageImageArrayNonUniformIndexing");
  return {member};
}

//===----------------------------------------------------------------------===//
// The descriptor table
//===----------------------------------------------------------------------===//

Values Descriptor::lookUp(unsigned tag, uint32_t length) {
  if (b.options.untracked == UntrackedAccess::Error)
    b.fail("the access needs the descriptor table, which the host forbids");
  if (b.options.untracked == UntrackedAccess::Zeros)
    b.approximate("with no descriptor table, the access reads zero and writes "
                  "nothing");
  if (b.options.untracked != UntrackedAccess::PageTable)
    return {};

  Value table = b.create<ResourceOp>(HostMemoryType::get(b.cache.context), {},
                                     {Role::DescriptorTable});
  hash = b.u32(0);
  for (Value word : words)
    hash = b.mul(b.add(hash, word), Table::kHashFactor);
  Value shift = b.create<HostLoadOp>(b.i32, {table, b.u32(Table::kShiftWord)})
                    .getResult(0);
  Value last = b.lshr(b.u32(~0u), shift);
  Values entry = b.loop(b.lshr(hash, shift), [&](ValueRange arguments) {
    Value start = b.mul(arguments[0], Table::kEntryWords / 4);
    auto load = [&](unsigned word) {
      return b.create<HostLoadOp>(
          SmallVector<Type, 4>(4, b.i32),
          {table, b.add(start, (Table::kHeaderWords + word) / 4)});
    };
    Values rest = load(Table::kTagWord).getValues();
    Value differences = b.bitXor(rest[0], tag);
    for (unsigned first = 0; first < words.size(); first += 4)
      for (auto [i, held] : llvm::enumerate(load(first).getValues()))
        differences = b.bitOr(differences, b.bitXor(held, words[first + i]));
    Value isUsed = b.ne(rest[0], unsigned(Table::kFree));
    rest[0] = b.eq(differences, 0);
    return gcn::Builder::Round{b.bitAnd(isUsed, b.bitNot(rest[0])),
                               {b.bitAnd(b.add(arguments[0], 1), last)},
                               rest};
  });
  // An array of one needs no index, and a free entry's member is 0.
  count = length > 1 ? length : 0;
  member = entry[1];
  return entry;
}

/// The invocation that takes a free entry's first word writes the others too.
void Descriptor::recordMiss(Value misses, Value wanted) {
  b.ifThen(misses, [&] {
    Value faults = b.create<ResourceOp>(
        HostMemoryType::get(b.cache.context), {},
        {.role = Role::FaultBuffer,
         .bytes = Fault::kBufferBytes + DescriptorFault::kBufferBytes});
    Value entry = b.lshr(hash, 32 - DescriptorFault::kNumEntriesLog2);
    Value index = b.add(b.mul(entry, DescriptorFault::kNumWords),
                        Fault::kBufferBytes / 4);
    Value old = b.create<HostAtomicOp>(b.i32, {faults, index, wanted, b.u32(0)},
                                       {HostAtomic::CompareExchange});
    b.ifThen(b.eq(old, 0), [&] {
      for (auto [i, word] : llvm::enumerate(words))
        b.create<HostStoreOp>({}, {faults, b.add(index, 1 + i), word});
    });
  });
}

//===----------------------------------------------------------------------===//
// Samplers
//===----------------------------------------------------------------------===//

/// The entries of a list of the key that are a resource's.
template <typename Form>
static ArrayRef<Form> findForms(const std::vector<Form> &forms,
                                uint32_t resource) {
  auto [first, end] =
      std::ranges::equal_range(forms, resource, {}, &Form::resource);
  return ArrayRef(forms).slice(first - forms.begin(), end - first);
}

Sampler::Sampler(ImageBuilder &b, Value value, Value active)
    : Descriptor(b, value), isBound(b.boolean(!isLookedUp())) {
  for (const SamplerForm &found : findForms(b.key.images.samplers, resource))
    form = found;
  if (!isLookedUp())
    return;
  uint32_t length = b.key.images.tableSamplers;
  Values entry = lookUp(Table::kSampler, length);
  if (entry.empty())
    return;
  recordMiss(b.bitAnd(active, b.bitNot(entry[0])),
             b.u32(DescriptorFault::kSampler));
  if (length)
    isBound = entry[0];
}

Value Sampler::has(DescriptorField bit) const {
  if (bit.extract(form.some) == bit.extract(form.all))
    return b.boolean(bit.extract(form.all));
  return b.ne(get(bit), 0);
}

Value Sampler::getLod(DescriptorField field, bool isSigned) const {
  Value fixed = isSigned
                    ? b.extractS(words[field.word], field.shift, field.width)
                    : get(field);
  return b.op(Kind::FMul, b.make(Kind::SToF, b.f32, fixed), b.real(1.0 / 256));
}

Value Sampler::getHandle(SamplerClass bound) const {
  return b.create<HostSamplerOp>(
      SamplerType::get(b.cache.context), getMember(),
      {resource, count, bound.compares, bound.integer, bound.picks});
}

//===----------------------------------------------------------------------===//
// Images
//===----------------------------------------------------------------------===//

Value Image::getFormNumber(ImageAccess access) const {
  DescriptorField field = FormNumbers::getField(access);
  return b.extractU(formNumbers[field.word], field.shift, field.width);
}

void Image::find(ArrayRef<Choice> choices, Value active) {
  Values entry = lookUp(Table::kImage, b.key.images.tableImages);
  formNumbers.assign(FormNumbers::kNumWords, b.u32(0));
  if (entry.empty())
    return;
  for (auto [i, numbers] : llvm::enumerate(formNumbers))
    numbers =
        b.select(entry[0], entry[Table::kFormsWord - Table::kTagWord + i], ~0u);
  Value wanted = b.u32(0);
  for (auto [access, condition] : choices) {
    Value isMissing = b.eq(getFormNumber(access), FormNumbers::kMissing);
    wanted = b.select(b.bitAnd(condition, isMissing),
                      b.u32(ImageUses::getBit(access)), wanted);
  }
  Value matters = b.bitAnd(active, b.ne(get(tsharp::IsImage), 0));
  recordMiss(b.bitAnd(matters, b.ne(wanted, 0)), wanted);
}

/// A key can come from a file, or from text.
static bool isSound(const ImageForm &form) {
  bool samples = form.access <= ImageAccess::Compare;
  bool loads =
      form.access == ImageAccess::Load || form.access == ImageAccess::RawLoad;
  if (!form.conversion.host.isValid() ||
      form.conversion.guest.layout == TexelLayout::Invalid)
    return false;
  if (form.support == ImageSupport::FMask)
    return loads;
  bool showsFaces = form.dim == ImageDim::Cube && !samples;
  return form.bound.dim == (showsFaces ? ImageDim::D2Array : form.dim) &&
         (loads || form.bound.storage != samples) &&
         !(samples && isMultisampled(form.dim));
}

Values Image::dispatch(ArrayRef<Choice> choices, Value active, Value ready,
                       unsigned numResults,
                       function_ref<Values(const ImageForm &)> body) {
  if (isLookedUp())
    find(choices, active);
  Values results(numResults, b.u32(0));
  for (const ImageForm &form : findForms(b.key.images.forms, resource)) {
    const auto *choice =
        std::ranges::find(choices, form.access, &Choice::access);
    if (choice == choices.end() || isFalse(choice->condition))
      continue;
    if (form.support == ImageSupport::None) {
      b.approximate(
          "Vulkan cannot do this to an image of this format or shape, "
          "so it reads zero and writes nothing");
      continue;
    }
    if (!isSound(form)) {
      b.fail("the variant key has an image form that cannot be");
      continue;
    }
    Value applies = b.bitAnd(ready, choice->condition);
    if (!formNumbers.empty())
      applies =
          b.bitAnd(applies, b.eq(getFormNumber(form.access), form.number));
    results =
        b.ifElse(applies, [&] { return body(form); }, [&] { return results; });
  }
  return results;
}

Value Image::getHandle(const ImageForm &form, unsigned level,
                       bool coherent) const {
  const ImageClass &bound = form.bound;
  return b.create<HostImageOp>(
      ImageType::get(b.cache.context), getMember(),
      {resource, count, Dim(bound.dim), Number(bound.number), View(bound.kind),
       bound.storage, bound.format, level, coherent && bound.storage});
}

Value Image::getSize(unsigned axis, Value level) const {
  using namespace tsharp;
  Value last = axis == 2                ? get(Depth)
               : axis == 1              ? get(Height)
               : !isGFX10(b.state.chip) ? get(Width)
                                        : b.shl(get(WidthHigh), 2);
  if (axis == 0 && isGFX10(b.state.chip))
    last = b.bitOr(last, get(WidthLow));
  Value shift = b.add(get(BaseLevel), b.umin(level, 15));
  return b.binary(Kind::UMax, b.lshr(b.add(last, 1), shift), 1);
}

Value Image::countRange(DescriptorField first, DescriptorField last) const {
  Value start = get(first);
  return b.add(b.binary(Kind::SMax, b.sub(get(last), start), 0), 1);
}

Value Image::getNumLevels() const {
  return countRange(tsharp::BaseLevel, tsharp::LastLevel);
}

Value Image::getNumLayers() const {
  return countRange(tsharp::baseLayer(b.state.chip),
                    tsharp::lastLayer(b.state.chip));
}

Values Image::getInfo(Value level) const {
  Value dim = get(tsharp::Dim), one = b.u32(1), layers = getNumLayers();
  auto is = [&](auto predicate) {
    uint32_t set = 0;
    for (unsigned number = 0; number < 8; ++number)
      set |= predicate(ImageDim(number)) << number;
    return b.ne(b.extractU(b.u32(set), dim, 1), 0);
  };
  layers = b.select(is(hasLayers), layers, one);
  Value isLine = is([](ImageDim shape) { return getNumAxes(shape) == 1; });
  Value isVolume = b.eq(dim, unsigned(ImageDim::D3));
  Value levels = getNumLevels();
  levels = b.select(is(isMultisampled), one, levels);

  Values info = {getSize(0, level), getSize(1, level), getSize(2, level),
                 levels};
  info[1] = b.select(isLine, layers, info[1]);
  info[2] = b.select(isVolume, info[2], b.select(isLine, one, layers));
  Value isImage = b.ne(get(tsharp::IsImage), 0);
  Value hasLevel = b.bitAnd(isImage, b.ult(level, levels));
  for (auto [i, value] : llvm::enumerate(info))
    value = b.select(i < 3 ? hasLevel : isImage, value, 0);
  return info;
}
