//===- Float.cpp - Float arithmetic and comparisons -----------------------===//

#include "ALU.h"

#include "gcn/Analysis/FloatRange.h"

#include <numbers>

using namespace mlir;
using namespace gcn;

Value ALU::getBits(Value value) {
  return b.bitcast(value.getType() == b.f64 ? b.i64 : b.i32, value);
}

Value ALU::getFloat(Value bits) {
  return b.bitcast(bits.getType() == b.i64 ? b.f64 : b.f32, bits);
}

Value ALU::isZero(Value x) {
  FloatFormat format(b.getWidth(x.getType()));
  if (std::optional<uint64_t> known = getConstant(x))
    if (*known & format.infinity)
      return b.boolean(false);
  return b.compare(FPred::OEQ, x, b.constant(x.getType(), 0));
}

//===----------------------------------------------------------------------===//
// Sums and products
//===----------------------------------------------------------------------===//

Value ALU::importFAdd() { return fadd(src[0], src[1]); }
Value ALU::importFSub() { return b.op(Kind::FSub, src[0], src[1]); }
Value ALU::importFMul() { return fmul(src[0], src[1]); }
Value ALU::importFMad() { return fadd(flush(importFMul()), src[2]); }

Value ALU::importFma() {
  bool isHalf = getBitWidth(inst.src[0].type) == 16;
  return b.op(isHalf ? Kind::HalfFma : Kind::Fma, src[0], src[1], src[2]);
}

Value ALU::hasZeroFactor() {
  Value first = isZero(src[0]);
  return b.bitOr(first, isZero(src[1]));
}

Value ALU::importFMulLegacy() {
  Value product = importFMul();
  return b.select(hasZeroFactor(), real(0), product);
}

Value ALU::importFMadLegacy() {
  return fadd(flush(importFMulLegacy()), src[2]);
}

Value ALU::importFmaLegacy() {
  Value vanishes = hasZeroFactor();
  for (Value &factor : MutableArrayRef(src, 2))
    factor = b.select(vanishes, real(0), factor);
  return importFma();
}

Value ALU::importMulLit() {
  Value lowest = b.constant(b.f32, kSingle.sign | kSingle.largest);
  Value isLit = b.compare(FPred::OGT, src[1], lowest);
  isLit = b.bitAnd(isLit, b.compare(FPred::OGT, src[2], real(0)));
  return b.select(isLit, importFMulLegacy(), lowest);
}

Value ALU::importFDot2() {
  Value low = importFMul(), x = readSource(0, true);
  Value sum = fadd(fadd(low, fmul(x, readSource(1, true))), src[2]);
  return inexact(sum, "how the hardware rounds the two sums is not documented");
}

//===----------------------------------------------------------------------===//
// Order
//===----------------------------------------------------------------------===//

Value ALU::importFCompare() {
  using enum mlir::arith::CmpFPredicate;
  constexpr FPred predicates[] = {OLT, OEQ, OLE, OGT, ONE, OGE, ORD,
                                  UNO, ULT, UEQ, ULE, UGT, UNE, UGE};
  if (info.param == 0 || info.param > std::size(predicates))
    return b.boolean(info.param);
  return b.compare(predicates[info.param - 1], src[0], src[1]);
}

Value ALU::importFClass() {
  FloatFormat format(getBitWidth(inst.src[0].type));
  Value magnitude = b.bitAnd(src[0], format.magnitude);
  // The least magnitude of each class after zero.
  const uint64_t bounds[] = {1, format.smallestNormal, format.infinity,
                             format.infinity + 1, format.quietNaN};
  auto test = [&](std::array<unsigned, 6> classes) {
    auto isAsked = [&](unsigned bit) {
      return b.ne(b.bitAnd(src[1], 1 << bit), 0);
    };
    Value result = isAsked(classes[0]);
    for (auto [bound, bit] : llvm::zip(bounds, llvm::drop_begin(classes))) {
      Value asked = isAsked(bit);
      if (asked != result)
        result = b.select(b.ult(magnitude, bound), result, asked);
    }
    return result;
  };
  Value positive = test({6, 7, 8, 9, 0, 1}),
        negative = test({5, 4, 3, 2, 0, 1});
  return b.select(b.ult(src[0], format.sign), positive, negative);
}

Value ALU::isSignaling(Value x) {
  for (Kind modifier : {Kind::FNeg, Kind::FAbs})
    if (Operation *op = b.match(x, modifier))
      x = op->getOperand(0);
  Kind kind = b.getKind(x);
  if (llvm::is_contained({Kind::FAdd, Kind::FSub, Kind::FMul, Kind::FDiv,
                          Kind::Fma, Kind::SToF, Kind::UToF},
                         kind))
    return b.boolean(false);
  bool isHalf = kind == Kind::UnpackHalf;
  FloatFormat format(isHalf ? 16 : b.getWidth(x.getType()));
  Value bits = isHalf ? x.getDefiningOp()->getOperand(0) : getBits(x);
  Value payload = b.sub(b.bitAnd(bits, format.magnitude), format.infinity + 1);
  return b.ult(payload, format.quietNaN - format.infinity - 1);
}

/// The minimum or the maximum.
Value ALU::pick(Kind kind, Value x, Value y) {
  Value result = b.op(kind, x, y);
  if (!(mode & mode::kIEEE))
    return result;
  Value signals = isSignaling(x);
  signals = b.bitOr(signals, isSignaling(y));
  Type type = x.getType();
  return b.select(signals,
                  b.constant(type, FloatFormat(b.getWidth(type)).quietNaN),
                  result);
}

Value ALU::importFMin() { return pick(Kind::FMin, src[0], src[1]); }
Value ALU::importFMax() { return pick(Kind::FMax, src[0], src[1]); }
Value ALU::importFMin3() { return pick(Kind::FMin, importFMin(), src[2]); }
Value ALU::importFMax3() { return pick(Kind::FMax, importFMax(), src[2]); }

Value ALU::importFMinLegacy() {
  return b.select(b.compare(FPred::OLT, src[0], src[1]), src[0], src[1]);
}

Value ALU::importFMaxLegacy() {
  return b.select(b.compare(FPred::OGE, src[0], src[1]), src[0], src[1]);
}

Value ALU::importFMed3() {
  // A clamp to constants takes a NaN to the lower one, as the minimum does.
  SmallVector<std::pair<float, Value>, 3> bounds;
  Value variable;
  for (Value source : ArrayRef(src, 3)) {
    if (std::optional<uint64_t> bits = getConstant(source))
      bounds.emplace_back(llvm::bit_cast<float>(uint32_t(*bits)), source);
    else
      variable = source;
  }
  if (bounds.size() == 2 && !(mode & mode::kIEEE)) {
    if (bounds[1].first < bounds[0].first)
      std::swap(bounds[0], bounds[1]);
    if (bounds[0].first < bounds[1].first && bounds[1].first != 0)
      return b.op(Kind::FMin, b.op(Kind::FMax, variable, bounds[0].second),
                  bounds[1].second);
  }

  // The larger of two, leaving out the first source that equals the largest.
  Value median = b.op(Kind::FMax, src[0], src[1]);
  Value largest = b.op(Kind::FMax, median, src[2]);
  for (unsigned i : {1, 0}) {
    Value without = b.op(Kind::FMax, src[1 - i], src[2]);
    median = b.select(b.compare(FPred::OEQ, largest, src[i]), without, median);
  }
  Value hasNaN = b.compare(FPred::UNO, src[0], src[1]);
  hasNaN = b.bitOr(hasNaN, isNaN(src[2]));
  return b.select(hasNaN, importFMin3(), median);
}

//===----------------------------------------------------------------------===//
// Functions
//===----------------------------------------------------------------------===//

Value ALU::importFloor() { return b.op(Kind::Floor, src[0]); }
Value ALU::importCeil() { return b.op(Kind::Ceil, src[0]); }
Value ALU::importTrunc() { return b.op(Kind::RoundToZero, src[0]); }
Value ALU::importRoundEven() { return b.op(Kind::RoundEven, src[0]); }

Value ALU::importFract() {
  // The fraction of a tiny negative number would round up to 1.
  Value limit =
      real(1 - std::ldexp(0.5, -int(FloatFormat(width).mantissaBits)));
  Value fraction = b.op(Kind::Fract, src[0]);
  if (getFloatRange(b, src[0]).least >= 0 && width == 32)
    return fraction;
  if (width < 64)
    return b.select(b.compare(FPred::OGT, fraction, limit), limit, fraction);
  // The same, in fewer steps than a select of two words.
  return b.op(Kind::Fma, b.op(Kind::Floor, fraction), real(-0x1p-53), fraction);
}

Value ALU::limitInfinity(Value value) {
  auto rule = info.getParam<InfinityRule>();
  if (rule == InfinityRule::Keep)
    return value;
  Value bits = getBits(value);
  Value limited = rule == InfinityRule::ToLargest
                      ? b.add(bits, -1)
                      : b.bitAnd(bits, FloatFormat(width).sign);
  return getFloat(b.select(isInfinite(value), limited, bits));
}

/// Whether the float was made from integers, in at most `depth` steps.
static bool comesFromIntegers(gcn::Builder &b, Value value, unsigned depth) {
  Kind kind = b.getKind(value);
  if (kind == Kind::SToF || kind == Kind::UToF || kind == Kind::Constant)
    return true;
  if (depth == 0 ||
      !llvm::is_contained(
          {Kind::FAdd, Kind::FMul, Kind::Fma, Kind::FAbs, Kind::FNeg}, kind))
    return false;
  return llvm::all_of(value.getDefiningOp()->getOperands(), [&](Value operand) {
    return comesFromIntegers(b, operand, depth - 1);
  });
}

Value ALU::importRcp() {
  // Integer division goes wrong if the reciprocal is at all too large.
  if (width == 32 &&
      (info.has(Effect::Signaling) || comesFromIntegers(b, src[0], 3)))
    return limitInfinity(b.op(Kind::Reciprocal, src[0]));
  return limitInfinity(b.op(Kind::FDiv, real(1), src[0]));
}

Value ALU::importRsq() { return limitInfinity(b.op(Kind::Rsqrt, src[0])); }
Value ALU::importLog2() { return limitInfinity(b.op(Kind::Log2, src[0])); }
Value ALU::importExp2() { return b.op(Kind::Exp2, src[0]); }
Value ALU::importSqrt() { return b.op(Kind::Sqrt, src[0]); }

/// What `importFract` made an f32 of, or null.
static Value matchFract(gcn::Builder &b, Value value) {
  if (Operation *limit = b.match(value, Kind::Select)) {
    Operation *test = b.match(limit->getOperand(0), Kind::FCmp);
    value = limit->getOperand(2);
    if (!test || FPred(getPredicate(test, Kind::FCmp)) != FPred::OGT ||
        test->getOperand(0) != value ||
        test->getOperand(1) != limit->getOperand(1) ||
        !isConstant(limit->getOperand(1), kSingle.power(0) - 1))
      return {};
  }
  Operation *fract = b.match(value, Kind::Fract);
  return fract ? fract->getOperand(0) : Value();
}

/// The source in radians, between -pi and pi, where Vulkan bounds the error.
Value ALU::getAngle() {
  // Compilers drop whole turns for gfx7, whose range is 256 of them.
  Value whole = matchFract(b, src[0]);
  if (whole)
    src[0] = whole;
  Value turns = importRoundEven();
  if (!whole && !isGFX10(inst.chip))
    turns =
        b.select(b.compare(FPred::OGT, fabs(src[0]), real(256)), src[0], turns);
  Value rest = b.op(Kind::FSub, src[0], turns);
  return fmul(rest, real(2 * std::numbers::pi));
}

Value ALU::importSin() { return b.op(Kind::Sin, getAngle()); }
Value ALU::importCos() { return b.op(Kind::Cos, getAngle()); }

//===----------------------------------------------------------------------===//
// Exponents. GLSL's ldexp and frexp leave too much undefined.
//===----------------------------------------------------------------------===//

/// value * 2^exponent, rounded once.
Value ALU::scale(Value value, Value exponent) {
  bool isWide = value.getType() == b.f64;
  FloatFormat format = isWide ? kDouble : kSingle;
  // Three normal factors span any range. Should an early product be denormal,
  // the last one is zero, since the extreme factors come last.
  SmallVector<Value, 3> steps;
  while (steps.size() < (width == 16 ? 1 : 3) && !isConstant(exponent, 0)) {
    int limit = width == 16 ? 64 : format.bias;
    steps.push_back(clampSigned(exponent, 1 - limit, limit));
    exponent = b.sub(exponent, steps.back());
  }
  for (Value step : llvm::reverse(steps)) {
    Value top = b.shl(b.add(step, format.bias), format.mantissaBits % 32);
    value = fmul(value, getFloat(isWide ? b.pack(b.u32(0), top) : top));
  }
  return value;
}

Value ALU::importLdexp() {
  return isConstant(src[1], 0) ? fmul(src[0], real(1)) : scale(src[0], src[1]);
}

ALU::Decomposed ALU::decompose() {
  FloatFormat format(b.getWidth(src[0].getType()));
  constexpr int kBoost = 64;
  Value isSmall = b.compare(FPred::OLT, fabs(src[0]), real(1));
  Value normal =
      fmul(src[0], b.select(isSmall, real(std::ldexp(1, kBoost)), real(1)));
  Value bits = getBits(normal);
  Value field = b.lshr(b.bitAnd(bits, format.infinity), format.mantissaBits);
  if (field.getType() == b.i64)
    field = b.low(field);
  Value bias =
      b.select(isSmall, b.u32(format.bias - 1 + kBoost), format.bias - 1);
  return {bits, b.sub(field, bias), b.ult(b.add(field, -1), 2 * format.bias)};
}

Value ALU::importFrexpMantissa() {
  FloatFormat format(b.getWidth(src[0].getType()));
  Decomposed parts = decompose();
  Value mantissa =
      b.bitOr(b.bitAnd(parts.bits, ~format.infinity), format.power(-1));
  return getFloat(b.select(parts.isOrdinary, mantissa, parts.bits));
}

Value ALU::importFrexpExponent() {
  Decomposed parts = decompose();
  return b.select(parts.isOrdinary, parts.exponent, 0);
}

//===----------------------------------------------------------------------===//
// Cube maps
//===----------------------------------------------------------------------===//

Value ALU::project(CubePart part) {
  return projectOnCube(b, part, {src[0], src[1], src[2]},
                       {flush(src[0]), flush(src[1]), flush(src[2])});
}

Value ALU::importCubeId() { return project(CubePart::Face); }
Value ALU::importCubeS() { return project(CubePart::S); }
Value ALU::importCubeT() { return project(CubePart::T); }
Value ALU::importCubeMajorAxis() { return project(CubePart::MajorAxis); }
