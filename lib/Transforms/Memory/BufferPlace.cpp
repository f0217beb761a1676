//===- BufferPlace.cpp - Addresses in buffers -----------------------------===//

#include "BufferPlace.h"

#include "gcn/Dialect/ResourceOps.h"

using namespace mlir;
using namespace gcn;
using namespace gcn::amdgcn;
using namespace gcn::memory;

Buffer::Buffer(RangeBuilder &b, Operation *descriptor, bool coherent) {
  if (auto bound = dyn_cast<BoundBufferOp>(descriptor)) {
    backing = {Backing::Kind::Binding, bound.getMemory()};
    backing.vectors = bound.getVectors();
    base = bound.getBase();
    records = bound.getRecords();
    word1 = b.u32(bound.getWord1());
    word3 = b.u32(bound.getWord3());
    robust = bound.getRobust();
    return;
  }
  OperandRange words = cast<BufferDescriptorOp>(descriptor).getWords();
  backing = {.kind = Backing::Kind::Paged, .coherent = coherent};
  base = b.pack(words[0], b.getField(words[1], vsharp::BaseHigh));
  word1 = words[1];
  records = words[2];
  word3 = words[3];
}

static Value isSet(RangeBuilder &b, Value word, DescriptorField field) {
  return b.ne(b.getField(word, field), 0);
}

BufferPlace::BufferPlace(RangeBuilder &b, const Buffer &buffer,
                         BufferOperands operands, unsigned span)
    : b(b), buffer(buffer), in(operands), span(span),
      stride(b.getField(buffer.word1, vsharp::Stride)) {
  backing = buffer.backing;
  linear = b.boolean(true);
  hostChecks = buffer.robust;
  if (in.mode == BufferMode::Scalar)
    addressScalar();
  else if (in.mode == BufferMode::Addr64)
    address64();
  else
    addressRecord();
}

//===----------------------------------------------------------------------===//
// Addresses
//===----------------------------------------------------------------------===//

static Value clearLowBits(RangeBuilder &b, Value bytes) {
  return b.facts.get(bytes).getAlignment(4) == 4
             ? bytes
             : b.bitAnd(bytes, ~uint64_t(3));
}

void BufferPlace::addressScalar() {
  in.offset = clearLowBits(b, b.add(in.offset, in.immediate));
  in.immediate = 0;
  buffer.base = clearLowBits(b, buffer.base);
  // Constant offsets share the index of the base.
  std::optional<uint64_t> known = getConstant(in.offset);
  start = known && *known < kFarOffset / 2 && !backing.isPaged()
              ? makePosition(b, buffer.base, *known)
              : place(in.offset, 0);
}

void BufferPlace::address64() {
  Value uniform = b.add(buffer.base, b.widen(in.scalarOffset));
  Value address = b.add(uniform, b.pack(in.offset, in.index));
  start = makePosition(b, b.add(address, in.immediate));
}

void BufferPlace::addressRecord() {
  addsThreadId = isSet(b, buffer.word3, vsharp::AddThreadId);
  if (!isFalse(addsThreadId))
    in.index = b.add(in.index, b.select(addsThreadId, b.laneId(), 0));

  linear = b.bitNot(isSet(b, buffer.word1, vsharp::SwizzleEnable));
  if (!isTrue(linear))
    return;
  // The fields of a record share its position.
  Value field = b.add(in.offset, in.immediate),
        record = b.mul(in.index, stride);
  std::optional<uint64_t> known = getConstant(field);
  if (!backing.isPaged() && known && *known % 4 == 0 &&
      known < getConstant(stride)) {
    bool isWithin = *known + span <= *getConstant(stride);
    span = *getConstant(stride) + (isWithin ? 0 : span);
    start = advance(b, place(record, 0), field);
  } else {
    start = place(b.add(in.offset, record), in.immediate);
  }
}

/// From the base plus the scalar offset, modulo 2^32. A swizzle interleaves the
/// elements of several records, and no swizzle is one of a single record.
Value BufferPlace::getDistance(Value delta) {
  Value offset = b.add(b.add(in.offset, in.immediate), delta);
  if (isTrue(linear))
    return b.add(offset, b.mul(in.index, stride));
  Value elementBits =
      isGFX10(b.state.chip)
          ? b.u32(2)
          : b.add(b.getField(buffer.word3, vsharp::ElementSize), 1);
  Value indexBits = b.add(b.getField(buffer.word3, vsharp::IndexStride), 3);
  indexBits = b.select(linear, b.u32(0), indexBits);

  Value indexLow = b.extractU(in.index, 0, indexBits);
  Value offsetLow = b.extractU(offset, 0, elementBits);
  Value record = b.mul(b.lshr(in.index, indexBits), stride);
  Value element = b.shl(b.lshr(offset, elementBits), elementBits);
  Value group = b.shl(b.add(record, element), indexBits);
  return b.add(b.add(group, b.shl(indexLow, elementBits)), offsetLow);
}

/// The position at `distance + displacement`, modulo 2^32, past the base and
/// the scalar offset.
Position BufferPlace::place(Value distance, uint32_t displacement) {
  if (backing.isPaged()) {
    Value uniform = b.add(buffer.base, b.widen(in.scalarOffset));
    return makePosition(b,
                        b.add(uniform, b.widen(b.add(distance, displacement))));
  }
  Position local = makePosition(b, distance, displacement);
  Value scalar = in.scalarOffset;
  unsigned alignment = b.facts.get(scalar).getAlignment(local.alignment);
  alignment = b.facts.get(buffer.base).getAlignment(alignment);
  // One term needs no limit if it is aligned, for then the access cannot wrap.
  if (isConstant(buffer.base, 0) && alignment >= std::max(span, 4u)) {
    if (isConstant(scalar, 0))
      return local;
    if (isConstant(local.bytes, 0) && !local.words)
      return {scalar, 0, alignment};
  }
  if (b.facts.get(scalar).max > kFarOffset)
    scalar = b.umin(scalar, kFarOffset);
  if (b.facts.get(local.bytes).max + b.facts.get(scalar).max > kFarOffset)
    local.bytes = b.umin(local.bytes, b.sub(b.u32(kFarOffset), scalar));
  Value uniform = b.add(buffer.base, scalar);
  return {b.add(local.bytes, uniform), local.words, alignment};
}

Position BufferPlace::locate(Value delta) {
  if (isTrue(linear))
    return advance(b, start, delta);
  Position word = place(getDistance(b.bitAnd(delta, ~3u)), 0);
  return advance(b, word, b.bitAnd(delta, 3));
}

//===----------------------------------------------------------------------===//
// Ranges
//===----------------------------------------------------------------------===//

BufferPlace::Checks BufferPlace::getChecks() {
  if (isGFX10(b.state.chip)) {
    Value rule = b.getField(buffer.word3, vsharp::OutOfBounds);
    auto is = [&](OutOfBoundsSelect select) {
      return b.eq(rule, unsigned(select));
    };
    return {b.ult(rule, unsigned(OutOfBoundsSelect::Empty)),
            is(OutOfBoundsSelect::IndexAndOffset), is(OutOfBoundsSelect::Raw),
            is(OutOfBoundsSelect::Empty)};
  }
  Value indexed = b.boolean(in.mode == BufferMode::Indexed);
  Value checked = b.bitOr(indexed, b.bitNot(addsThreadId));
  Value raw = b.eq(stride, 0);
  Value structured = b.bitAnd(checked, b.bitNot(raw));
  return {structured, b.bitAnd(structured, indexed), b.bitAnd(checked, raw),
          b.boolean(false)};
}

/// Hardware looks at the first byte only.
Value BufferPlace::contains(Value delta, unsigned) {
  Value records = buffer.records;
  if (in.mode == BufferMode::Addr64)
    return b.boolean(true);
  if (in.mode == BufferMode::Scalar) {
    Value size = b.binary(Kind::UMax, stride, 1), bytes;
    // The words of one record then share their check.
    if (getConstant(in.offset) && getConstant(delta) && getConstant(size)) {
      uint64_t byte = *getConstant(in.offset) + *getConstant(delta);
      return byte < UINT32_MAX
                 ? b.isBelow(b.u32(byte / *getConstant(size)), records)
                 : b.boolean(false);
    }
    bytes = b.mul(records, size);
    if (!isConstant(size, 1))
      bytes = b.select(b.eq(b.op(Kind::MulHiU, records, size), 0), bytes, -1);
    return startsBelow(b, in.offset, delta, bytes);
  }

  Checks checks = getChecks();
  Value inside = b.boolean(true);
  auto require = [&](Value applies, function_ref<Value()> holds) {
    inside = b.bitAnd(inside, b.either(b.bitNot(applies), holds));
  };
  require(checks.index, [&] { return b.isBelow(in.index, records); });
  require(checks.nonEmpty, [&] { return b.ne(records, 0); });
  require(checks.offset, [&] {
    return startsBelow(b, b.add(in.offset, in.immediate), delta, stride);
  });
  require(checks.distance, [&] {
    Value limit = b.subtractOrZero(records, in.scalarOffset);
    return isTrue(linear) ? startsBelow(b, getDistance(b.u32(0)), delta, limit)
                          : b.isBelow(getDistance(delta), limit);
  });
  return inside;
}
