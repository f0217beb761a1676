//===- Integer.cpp - Integer arithmetic and comparisons -------------------===//

#include "ALU.h"

using namespace mlir;
using namespace gcn;

//===----------------------------------------------------------------------===//
// Saturation
//===----------------------------------------------------------------------===//

Value ALU::extendToWide(Value value) {
  if (value.getType() == b.i64)
    return value;
  return b.make(isSigned && value.getType() != b.i1 ? Kind::SExt : Kind::ZExt,
                b.i64, value);
}

Value ALU::clampSigned(Value value, int64_t lowest, int64_t highest) {
  return b.binary(Kind::SMin, b.binary(Kind::SMax, value, lowest), highest);
}

/// Limits a signed value, which is wider than the result, to the result's type.
Value ALU::saturate(Value exact) {
  Value limited =
      gcn::isSigned(inst.dst.type)
          ? clampSigned(exact, llvm::minIntN(width), llvm::maxIntN(width))
          : clampSigned(exact, 0, llvm::maxUIntN(width));
  return limited.getType() == b.i64 ? b.low(limited) : limited;
}

/// The sum of two u32, saturated if the instruction asks for it.
Value ALU::saturatingAdd(Value x, Value y) {
  return b.add(saturates() ? b.umin(x, b.bitNot(y)) : x, y);
}

//===----------------------------------------------------------------------===//
// Sums and products
//===----------------------------------------------------------------------===//

static Value isNegative(gcn::Builder &b, Value x) {
  return b.compare(IPred::slt, x, 0);
}

/// x < y, or with `orEqual`, which may be null, x <= y.
static Value isBelow(gcn::Builder &b, Value x, Value y, Value orEqual) {
  Value below = b.ult(x, y);
  return orEqual ? b.bitOr(below, b.bitAnd(orEqual, b.eq(x, y))) : below;
}

static Value sumOverflows(gcn::Builder &b, Value sum, Value x, Value y) {
  Value changed = b.bitXor(sum, x);
  return isNegative(b, b.bitAnd(changed, b.bitXor(sum, y)));
}

Value ALU::importAdd() {
  Value sum = b.add(src[0], src[1]);
  flag = isSigned ? Lazy{sumOverflows, sum, src[0], src[1]}
                  : Lazy{isBelow, sum, src[0]};
  if (!saturates())
    return sum;
  if (width == 16)
    return saturate(sum);
  if (!isSigned)
    return saturatingAdd(src[0], src[1]);
  Value x = extendToWide(src[0]);
  return saturate(b.add(x, extendToWide(src[1])));
}

Value ALU::importSub() {
  Value difference = b.sub(src[0], src[1]);
  flag = isSigned ? Lazy{sumOverflows, src[0], difference, src[1]}
                  : Lazy{isBelow, src[0], src[1]};
  if (!saturates())
    return difference;
  if (width == 16)
    return saturate(difference);
  if (!isSigned)
    return b.sub(maximum(src[0], src[1]), src[1]);
  Value x = extendToWide(src[0]);
  return saturate(b.sub(x, extendToWide(src[1])));
}

static Value force(gcn::Builder &b, const Lazy &lazy) {
  return lazy.function(b, lazy.a, lazy.b, lazy.c);
}

Value ALU::importAddCarry() {
  Value sum = b.add(src[0], src[1]);
  sum = b.add(sum, b.make(Kind::ZExt, b.i32, src[2]));
  flag = {isBelow, sum, src[0], src[2]};
  return saturates() ? b.select(force(b, flag), b.u32(-1), sum) : sum;
}

Value ALU::importSubBorrow() {
  Value difference = b.sub(src[0], src[1]);
  difference = b.sub(difference, b.make(Kind::ZExt, b.i32, src[2]));
  flag = {isBelow, src[0], src[1], src[2]};
  return saturates() ? b.select(force(b, flag), b.u32(0), difference)
                     : difference;
}

/// Bit 64 of the sum of two i64.
static Value sumIsNegative(gcn::Builder &b, Value sum, Value x, Value y) {
  Value overflows = sumOverflows(b, sum, x, y);
  return b.bitXor(overflows, isNegative(b, sum));
}

Value ALU::importMad() {
  if (width == 64 || saturates())
    for (Value &source : MutableArrayRef(src, 3))
      source = extendToWide(source);
  Value product = b.mul(src[0], src[1]);
  Value sum = b.add(product, src[2]);
  if (width < 64)
    return saturates() ? saturate(sum) : sum;

  flag = isSigned ? Lazy{sumIsNegative, sum, product, src[2]}
                  : Lazy{isBelow, sum, product};
  if (!saturates())
    return sum;
  if (!isSigned)
    return b.select(force(b, flag), b.u64(-1), sum);
  Value limit = b.bitXor(b.ashr(product, 63), INT64_MAX);
  return b.select(sumOverflows(b, sum, product, src[2]), limit, sum);
}

Value ALU::importMul() {
  OperandType type = inst.src[0].type;
  if (!saturates() || (type != OperandType::U24 && type != OperandType::I24))
    return b.mul(src[0], src[1]);
  src[2] = b.u32(0);
  return importMad();
}

Value ALU::importMulHi() {
  return b.op(isSigned ? Kind::MulHiS : Kind::MulHiU, src[0], src[1]);
}

Value ALU::importAdd3() { return b.add(b.add(src[0], src[1]), src[2]); }
Value ALU::importXorAdd() { return b.add(importXor(), src[2]); }
Value ALU::importShiftAdd() { return b.add(importShl(), src[2]); }

Value ALU::importAddShift() {
  return shift(Kind::Shl, b.add(src[0], src[1]), src[2]);
}

Value ALU::importScalarShiftAdd() {
  // The sum fits while a is at most ~b >> param.
  flag = {[](gcn::Builder &b, Value x, Value y, Value count) {
            return b.ult(b.lshr(b.bitNot(y), count), x);
          },
          src[0], src[1], b.u32(info.param)};
  return b.add(b.shl(src[0], info.param), src[1]);
}

Value ALU::importAbs() { return b.op(Kind::Abs, src[0]); }
Value ALU::importAbsDiff() { return b.op(Kind::Abs, b.sub(src[0], src[1])); }

//===----------------------------------------------------------------------===//
// Order
//===----------------------------------------------------------------------===//

Value ALU::minimum(Value x, Value y) {
  return b.op(isSigned ? Kind::SMin : Kind::UMin, x, y);
}

Value ALU::maximum(Value x, Value y) {
  return b.op(isSigned ? Kind::SMax : Kind::UMax, x, y);
}

Value ALU::importMin() { return minimum(src[0], src[1]); }
Value ALU::importMax() { return maximum(src[0], src[1]); }
Value ALU::importMin3() { return minimum(importMin(), src[2]); }
Value ALU::importMax3() { return maximum(importMax(), src[2]); }

Value ALU::importMed3() {
  // The two constants of a clamp go last, where they fold.
  if (getConstant(src[0]))
    std::swap(src[0], src[getConstant(src[1]) ? 2 : 1]);
  Value lower = minimum(src[1], src[2]), upper = maximum(src[1], src[2]);
  return minimum(maximum(src[0], lower), upper);
}

Value ALU::importCompare() {
  using enum mlir::arith::CmpIPredicate;
  constexpr IPred predicates[2][6] = {{ult, eq, ule, ugt, ne, uge},
                                      {slt, eq, sle, sgt, ne, sge}};
  if (info.param == 0 || info.param > std::size(predicates[0]))
    return b.boolean(info.param);
  return b.compare(predicates[isSigned][info.param - 1], src[0], src[1]);
}

//===----------------------------------------------------------------------===//
// Elements of a word
//===----------------------------------------------------------------------===//

Value ALU::getElement(Value word, unsigned index, unsigned width) {
  return b.op(isSigned ? Kind::ExtractS : Kind::ExtractU, word,
              b.u32(index * width), b.u32(width));
}

Value ALU::importLerp() {
  // x + y is 2 * (x & y) + (x ^ y), so nothing carries between bytes.
  Value common = importAnd(), different = importXor();
  Value half = b.bitAnd(b.lshr(different, 1), 0x7f7f7f7f);
  Value roundUp = b.bitAnd(b.bitAnd(different, src[2]), 0x01010101);
  return b.add(b.add(common, half), roundUp);
}

Value ALU::sumDistances(Value x, Value y, unsigned width, bool masked) {
  Value sum = b.u32(0);
  for (unsigned i = 0; i < 32 / width; ++i) {
    Value left = getElement(x, i, width), right = getElement(y, i, width);
    Value larger = maximum(left, right);
    Value distance = b.sub(larger, minimum(left, right));
    sum = b.add(sum, masked ? b.select(b.ne(right, 0), distance, 0) : distance);
  }
  return sum;
}

Value ALU::importSad() {
  return saturatingAdd(sumDistances(src[0], src[1], info.param, false), src[2]);
}

Value ALU::importSadHigh() {
  return saturatingAdd(b.shl(sumDistances(src[0], src[1], 8, false), 16),
                       src[2]);
}

Value ALU::importMaskedSad() {
  return saturatingAdd(sumDistances(src[0], src[1], 8, true), src[2]);
}

Value ALU::importQuadSad() {
  gcn::Builder::Values sums = importer.readWords(inst.src[2]);
  for (unsigned i = 0; i < 4; ++i) {
    Value distance =
        sumDistances(b.low(b.lshr(src[0], 8 * i)), src[1], 8, info.param);
    if (width == 128) {
      sums[i] = saturatingAdd(distance, sums[i]);
      continue;
    }
    Value &pair = sums[i / 2];
    Value sum = b.add(distance, getElement(pair, i % 2, 16));
    pair = b.insertBits(pair, saturates() ? b.umin(sum, UINT16_MAX) : sum,
                        i % 2 * 16, 16);
  }
  importer.writeWords(inst.dst, sums);
  return {};
}

Value ALU::importDot() {
  auto getFactor = [&](unsigned source, unsigned i) {
    Value factor = info.param == 16 ? readSource(source, i)
                                    : getElement(src[source], i, info.param);
    return saturates() ? extendToWide(factor) : factor;
  };
  Value sum = saturates() ? extendToWide(src[2]) : src[2];
  for (unsigned i = 0; i < 32 / info.param; ++i) {
    Value x = getFactor(0, i);
    sum = b.add(sum, b.mul(x, getFactor(1, i)));
  }
  return saturates() ? saturate(sum) : sum;
}
