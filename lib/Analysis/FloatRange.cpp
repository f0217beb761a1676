//===- FloatRange.cpp - Bounds on a float ---------------------------------===//

#include "gcn/Analysis/FloatRange.h"

#include "gcn/Dialect/GraphicsOps.h"

using namespace mlir;
using namespace gcn;
using namespace gcn::amdgcn;

/// Sums and products of such numbers are finite.
static bool isModest(FloatRange x) {
  return x.least > -0x1p60 && x.most < 0x1p60;
}

/// Takes in what rounding and flushing may do.
static FloatRange loosen(double least, double most, bool mayBeNaN) {
  auto outward = [](double x) { return x + std::abs(x) * 0x1p-22; };
  return {least > 0 && least < 0x1p-100 ? 0 : -outward(-least),
          most < 0 && most > -0x1p-100 ? 0 : outward(most), mayBeNaN};
}

static FloatRange add(FloatRange x, FloatRange y) {
  if (!isModest(x) || !isModest(y))
    return {};
  return loosen(x.least + y.least, x.most + y.most, x.mayBeNaN || y.mayBeNaN);
}

static FloatRange multiply(FloatRange x, FloatRange y) {
  if (!isModest(x) || !isModest(y)) {
    // Only zero and infinity make a NaN.
    auto isScale = [](FloatRange z) { return z.least > 0 && isModest(z); };
    if ((x.least >= 0 && isScale(y)) || (y.least >= 0 && isScale(x)))
      return {0, HUGE_VAL, x.mayBeNaN || y.mayBeNaN};
    return {};
  }
  auto [least, most] = std::minmax(
      {x.least * y.least, x.least * y.most, x.most * y.least, x.most * y.most});
  return loosen(least, most, x.mayBeNaN || y.mayBeNaN);
}

static FloatRange negate(FloatRange x) {
  return {-x.most, -x.least, x.mayBeNaN};
}

/// A NaN gives way to the other number.
static FloatRange takeLarger(FloatRange x, FloatRange y) {
  double least = std::max(x.least, y.least);
  least = std::min(
      {least, x.mayBeNaN ? y.least : least, y.mayBeNaN ? x.least : least});
  return {least, std::max(x.most, y.most), x.mayBeNaN && y.mayBeNaN};
}

static bool isPixelPosition(Operation *op) {
  auto read = dyn_cast_if_present<ReadOp>(op);
  auto variable =
      read ? read.getVariable().getDefiningOp<VariableOp>() : nullptr;
  return variable && variable.getBuiltIn() == StageBuiltIn::FragCoord &&
         getConstant(read.getIndices().front()).value_or(2) < 2;
}

static FloatRange find(const gcn::Builder &b, Value value, unsigned depth) {
  if (value.getType() != b.f32 || !depth)
    return {};
  Operation *op = value.getDefiningOp();
  auto operand = [&](unsigned i) {
    return find(b, op->getOperand(i), depth - 1);
  };
  switch (b.getKind(value)) {
  case Kind::Constant: {
    float number = llvm::bit_cast<float>(uint32_t(*getConstant(value)));
    if (std::isnan(number))
      return {};
    return std::fpclassify(number) == FP_SUBNORMAL
               ? FloatRange{-1e-30, 1e-30, false}
               : FloatRange{number, number, false};
  }
  case Kind::Saturate:
    return {0, 1, false};
  case Kind::Fract:
    return {0, 1, true};
  case Kind::SToF:
    return {-0x1p63, 0x1p63, false};
  case Kind::UToF:
    return {0, 0x1p64, false};
  case Kind::Reciprocal:
    // Of any other source that is not below zero, -0 gives -infinity.
    return b.match(op->getOperand(0), Kind::UToF)
               ? FloatRange{0, HUGE_VAL, false}
               : FloatRange();
  case Kind::FNeg:
    return negate(operand(0));
  case Kind::FAbs: {
    FloatRange x = operand(0);
    return {0, std::max(-x.least, x.most), x.mayBeNaN};
  }
  case Kind::Floor:
  case Kind::Ceil:
  case Kind::RoundEven:
  case Kind::RoundToZero: {
    FloatRange x = operand(0);
    return {std::floor(x.least), std::ceil(x.most), x.mayBeNaN};
  }
  case Kind::FMax:
    return takeLarger(operand(0), operand(1));
  case Kind::FMin:
    return negate(takeLarger(negate(operand(0)), negate(operand(1))));
  case Kind::FAdd:
    return add(operand(0), operand(1));
  case Kind::FSub:
    return add(operand(0), negate(operand(1)));
  case Kind::FMul:
    return multiply(operand(0), operand(1));
  case Kind::Fma:
    return add(multiply(operand(0), operand(1)), operand(2));
  case Kind::Select: {
    FloatRange x = operand(1), y = operand(2);
    return {std::min(x.least, y.least), std::max(x.most, y.most),
            x.mayBeNaN || y.mayBeNaN};
  }
  default:
    return isPixelPosition(op) ? FloatRange{0, 0x1p24, false} : FloatRange();
  }
}

FloatRange gcn::getFloatRange(const Builder &b, Value value) {
  constexpr unsigned kMaxDepth = 5;
  return find(b, value, kMaxDepth);
}
