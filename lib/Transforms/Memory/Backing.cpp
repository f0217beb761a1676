//===- Backing.cpp - Accesses to whole words of host memory ---------------===//

#include "Lowering.h"

#include "gcn/Transforms/AtomicValues.h"

#include "gcn/Dialect/ResourceOps.h"

using namespace mlir;
using namespace gcn;
using namespace gcn::amdgcn;
using namespace gcn::memory;

/// `bytes >> shift` as a sum of products, if it is one that cannot wrap, and
/// otherwise null. A driver sees the alignment of that, but not of a shift.
static Value divideTerms(RangeBuilder &b, Value bytes, unsigned shift,
                         unsigned depth) {
  if (std::optional<uint64_t> known = getConstant(bytes))
    return *known % (1u << shift) ? Value() : b.u32(*known >> shift);
  Kind kind = b.getKind(bytes);
  if (!depth || (kind != Kind::Add && kind != Kind::Mul && kind != Kind::Shl))
    return {};
  Value x = bytes.getDefiningOp()->getOperand(0),
        y = bytes.getDefiningOp()->getOperand(1);
  uint64_t most = b.facts.get(x).max;
  if (kind == Kind::Add) {
    if (most + b.facts.get(y).max > UINT32_MAX ||
        !(x = divideTerms(b, x, shift, depth - 1)))
      return {};
    y = divideTerms(b, y, shift, depth - 1);
    return y ? b.add(x, y) : y;
  }
  std::optional<uint64_t> factor = getConstant(y);
  if (factor && kind == Kind::Shl)
    factor = uint64_t(1) << *factor % 32;
  if (!factor || *factor % (1u << shift) || most * *factor > UINT32_MAX)
    return {};
  return b.mul(x, *factor >> shift);
}

/// The index within the backing's window.
static Value getLocalIndex(RangeBuilder &b, Position position, unsigned word,
                           unsigned size) {
  unsigned shift = llvm::Log2_32(size);
  Value index = shift ? divideTerms(b, position.bytes, shift, 4) : Value();
  return b.add(index ? index : b.lshr(position.bytes, shift),
               4 * uint64_t(position.words + word) / size);
}

static Value addWindow(RangeBuilder &b, const Backing &backing, Value index,
                       unsigned size) {
  if (!backing.first)
    return index;
  Value first = size < 4 ? b.mul(backing.first, 4 / size)
                         : b.lshr(backing.first, llvm::Log2_32(size / 4));
  return b.add(b.mul(index, backing.stride), first);
}

Value memory::getIndex(RangeBuilder &b, const Backing &backing,
                       Position position, unsigned word, unsigned size) {
  if (4 * (position.words + word) % size)
    return getIndex(b, backing,
                    {b.add(position.bytes, 4 * (position.words + word))}, 0,
                    size);
  return addWindow(b, backing, getLocalIndex(b, position, word, size), size);
}

Value memory::isBound(RangeBuilder &b, const Backing &backing,
                      Position position, unsigned word) {
  if (backing.kind != Backing::Kind::Binding)
    return b.boolean(true);
  Value index = getLocalIndex(b, position, word, 4);
  return b.ult(index, b.create<HostLengthOp>(b.i32, backing.object));
}

/// The host may drop all of a vector that a binding only partly covers.
static unsigned getVectorSize(const Backing &backing, Position position,
                              unsigned count) {
  if (backing.kind != Backing::Kind::Pointer && !backing.vectors)
    return 1;
  unsigned size = std::min(position.alignment / 4, 4u);
  while (size > 1 && (count | position.words) % size)
    size /= 2;
  return std::max(size, 1u);
}

static Value loadWord(RangeBuilder &b, const Backing &backing,
                      Position position, unsigned word) {
  Value index = getLocalIndex(b, position, word, 4);
  if (backing.words && b.facts.get(index).max >= backing.words)
    index = b.umin(index, backing.words - 1);
  index = addWindow(b, backing, index, 4);
  auto load = [&] {
    return Values{
        b.create<HostLoadOp>(b.i32, {backing.object, index}).getResult(0)};
  };
  if (b.host.robustBuffers)
    return load()[0];
  return b.ifOrZero(isBound(b, backing, position, word), load)[0];
}

static Values loadVector(RangeBuilder &b, const Backing &backing,
                         Position position, unsigned word, unsigned size) {
  Value index = getIndex(b, backing, position, word, 4 * size);
  auto load = [&] {
    return Values(b.create<HostLoadOp>(SmallVector<Type, 4>(size, b.i32),
                                       {backing.object, index})
                      .getValues());
  };
  if (b.host.robustBuffers)
    return load();
  return b.ifOrZero(isBound(b, backing, position, word), load);
}

Values memory::loadWords(RangeBuilder &b, const Backing &backing,
                         Position position, unsigned count, unsigned wanted) {
  // A word more does no harm in a binding.
  unsigned size = getVectorSize(backing, position,
                                backing.vectors && count == 3 ? 4 : count);
  Values words;
  for (unsigned word = 0; word < count; word += size) {
    if ((wanted >> word) % (1u << size) == 0) {
      words.append(size, b.u32(0));
    } else if (size == 1) {
      words.push_back(loadWord(b, backing, position, word));
    } else {
      words.append(loadVector(b, backing, position, word, size));
    }
  }
  words.truncate(count);
  return words;
}

static void storeValues(RangeBuilder &b, const Backing &backing,
                        Position position, unsigned word, unsigned size,
                        ArrayRef<Value> values) {
  SmallVector<Value, 6> operands = {backing.object,
                                    getIndex(b, backing, position, word, size)};
  llvm::append_range(operands, values);
  auto store = [&] { b.create<HostStoreOp>({}, operands); };
  if (b.host.robustBuffers)
    return store();
  b.ifThen(isBound(b, backing, position, word), store);
}

void memory::storeWords(RangeBuilder &b, const Backing &backing,
                        Position position, ArrayRef<Value> words) {
  unsigned size = getVectorSize(backing, position, words.size());
  for (unsigned word = 0; word < words.size(); word += size)
    storeValues(b, backing, position, word, 4 * size, words.slice(word, size));
}

void memory::storeNarrow(RangeBuilder &b, const Backing &backing,
                         Position position, Value value, unsigned size) {
  if (backing.kind != Backing::Kind::Workgroup &&
      backing.kind != Backing::Kind::Private &&
      (size == 1 ? b.host.storage8 : b.host.storage16))
    return storeValues(b, backing, position, 0, size,
                       b.make(Kind::Trunc, size == 1 ? b.i8 : b.i16, value));

  Value shift = position.alignment >= 4
                    ? b.u32(0)
                    : b.shl(b.bitAnd(position.bytes, 4 - size), 3);
  Value index = getIndex(b, backing, position);
  b.ifThen(isBound(b, backing, position), [&] {
    update(b, backing, index, b.i32, [&](Value old) {
      return b.insertBits(old, value, shift, 8 * size);
    });
  });
}

Value memory::update(RangeBuilder &b, const Backing &backing, Value index,
                     Type type, function_ref<Value(Value)> change) {
  Value memory = backing.object;
  if (backing.kind == Backing::Kind::Private) {
    Value old = b.create<HostLoadOp>(type, {memory, index}).getResult(0);
    b.create<HostStoreOp>({}, {memory, index, change(old)});
    return old;
  }
  return updateAtomically(b, memory, index, type, change);
}

Values memory::reach(RangeBuilder &b, const Backing &backing, Position position,
                     Value condition, bool write,
                     function_ref<Values(const Backing &, Position)> body) {
  if (!backing.isPaged())
    return b.ifOrZero(condition, [&] { return body(backing, position); });

  Value address =
      b.create<TranslateAddressOp>(b.i64, {position.bytes, condition}, {write});
  auto access = [&] {
    Position within{b.u32(0), 0, position.alignment};
    if (position.alignment < 4) {
      within.bytes = b.bitAnd(b.low(address), 3);
      address = b.bitAnd(address, ~uint64_t(3));
    }
    Value pointer = b.create<HostPointerOp>(
        HostMemoryType::get(b.cache.context), address, {backing.coherent});
    return body({Backing::Kind::Pointer, pointer}, within);
  };
  return b.ifOrZero(b.ne(address, 0), [&] {
    if (write || !b.host.guardPagedLoads)
      return access();
    // No device address ends the address space, so this is one round.
    Value again = b.eq(b.high(address), ~0u);
    return b.loop({}, [&](ValueRange) -> gcn::Builder::Round {
      return {again, {}, access()};
    });
  });
}
