//===- LowerArithmetic.cpp - The pass amdgcn-lower-arithmetic -------------===//
//
// docs/precision.md says what each host gets, and why.
//
//===----------------------------------------------------------------------===//

#include "gcn/Analysis/FloatRange.h"
#include "gcn/Dialect/Attributes.h"
#include "gcn/Dialect/Builder.h"
#include "gcn/Dialect/FloatFormat.h"
#include "gcn/Runtime/HostProfile.h"
#include "gcn/Transforms/Arithmetic.h"

namespace gcn {
#define GEN_PASS_DEF_LOWERARITHMETICPASS
#include "gcn/Transforms/Arithmetic.h.inc"
} // namespace gcn

using namespace mlir;
using namespace gcn;

namespace {
class Lowering {
public:
  explicit Lowering(amdgcn::ShaderOp shader)
      : shader(shader), b(shader), host(getRecord<HostProfile>(shader)),
        mode(getRecord<ShaderState>(shader).mode) {}

  LogicalResult run();

private:
  Value stripSign(Value value) const;
  bool isCoarse(Value value) const;
  StringRef getDenormalFault(Operation *op, Type type) const;
  void listApproximations(Operation *op, Kind kind);

  Value lower(Operation *op, Kind kind);
  Value toInteger(Value value, bool isSigned);
  Value roundByFloor(Value value, bool toEven);
  Value reciprocal(Value value);
  Value halfFma(Value x, Value y, Value z);
  Value widenHalf(Value bits);
  Value findHalf(Value value, unsigned depth);
  Value toHalf(Value value);
  Value toHalfWithIntegers(Value value, bool towardZero);
  Value packTowardZero(Value low, Value high);

  Value fadd(Value x, Value y) { return b.op(Kind::FAdd, x, y); }
  Value fsub(Value x, Value y) { return b.op(Kind::FSub, x, y); }
  Value fmul(Value x, Value y) { return b.op(Kind::FMul, x, y); }
  Value single(double value) { return b.real(b.f32, value); }
  bool hasNativeHalves() const {
    // Any other first mode may have set the host's rounding.
    return host.float16 && host.keepDenormals16 && host.roundToNearest &&
           !(mode >> mode::kRound64Shift & 3);
  }

  amdgcn::ShaderOp shader;
  gcn::Builder b;
  const HostProfile &host;
  const uint32_t mode;
  ApproximationList approximations;
};
} // namespace

//===----------------------------------------------------------------------===//
// What the host approximates
//===----------------------------------------------------------------------===//

Value Lowering::stripSign(Value value) const {
  for (Kind modifier : {Kind::FNeg, Kind::FAbs})
    if (Operation *op = b.match(value, modifier))
      value = op->getOperand(0);
  return value;
}

/// Whether the float is zero or so far from it that one operation on such
/// values cannot give a denormal.
bool Lowering::isCoarse(Value value) const {
  value = stripSign(value);
  if (std::optional<uint64_t> bits = getConstant(value)) {
    FloatFormat format(b.getWidth(value.getType()));
    uint64_t magnitude = *bits & format.magnitude;
    return magnitude == 0 || magnitude >= format.power(-format.bias / 4);
  }
  return llvm::is_contained({Kind::UnpackHalf, Kind::SToF, Kind::UToF},
                            b.getKind(value));
}

/// What the host may do wrong with denormals of `type` in `op`, or nothing.
StringRef Lowering::getDenormalFault(Operation *op, Type type) const {
  StringRef fault;
  if (type == b.f64) {
    if (!host.keepDenormals64)
      fault = "the host may flush f64 denormals";
  } else if (mode >> mode::kDenormal32Shift & 3) {
    if (!host.keepDenormals32)
      fault = "the host may flush f32 denormals";
  } else if (!host.flushDenormals32) {
    fault = "the host may keep f32 denormals";
  }
  if (fault.empty() || llvm::all_of(op->getOperands(), [&](Value operand) {
        return isCoarse(operand);
      }))
    return {};
  return fault;
}

void Lowering::listApproximations(Operation *op, Kind kind) {
  auto add = [&](StringRef reason) {
    if (!reason.empty())
      approximations.add(op->getLoc(), reason);
  };
  switch (kind) {
  case Kind::FDiv:
  case Kind::Reciprocal:
  case Kind::Sqrt:
  case Kind::Rsqrt:
  case Kind::Exp2:
  case Kind::Log2:
  case Kind::Sin:
  case Kind::Cos:
    add("the host's approximation of the function is not the hardware's");
    return add(getDenormalFault(op, op->getOperand(0).getType()));
  case Kind::FExt:
  case Kind::FTrunc:
    return add(getDenormalFault(op, b.f32));
  case Kind::Fma:
    if (!host.fusedFma)
      add("the host does not fuse a multiply-add");
    [[fallthrough]];
  case Kind::FAdd:
  case Kind::FSub:
  case Kind::FMul:
  case Kind::Fract:
    if (!host.roundToNearest)
      add("the host may not round to nearest");
    [[fallthrough]];
  case Kind::FMin:
  case Kind::FMax:
  case Kind::FCmp:
  case Kind::Floor:
  case Kind::Ceil:
  case Kind::Saturate:
    if (!host.preserveSpecials)
      add("the host may ignore NaNs, infinities and the sign of zero");
    return add(getDenormalFault(op, op->getOperand(0).getType()));
  default:
    return;
  }
}

//===----------------------------------------------------------------------===//
// Integers
//===----------------------------------------------------------------------===//

/// Vulkan leaves a conversion undefined where the result does not fit.
Value Lowering::toInteger(Value value, bool isSigned) {
  Type type = value.getType();
  double least = isSigned ? -0x1p31 : 0, end = isSigned ? 0x1p31 : 0x1p32;
  FloatRange range = getFloatRange(b, value);
  Value inRange = value;
  if (range.mayBeNaN || range.least <= least - 1)
    inRange = b.op(Kind::FMax, inRange, b.real(type, least));
  // Only an f64 can hold the largest result.
  bool mayBeAbove = range.most >= end;
  if (mayBeAbove && type == b.f64)
    inRange = b.op(Kind::FMin, inRange, b.real(type, end - 1));
  Value integer = b.make(isSigned ? Kind::FToS : Kind::FToU, b.i32, inRange);
  if (mayBeAbove && type != b.f64) {
    Value isAbove = b.compare(FPred::OGE, value, b.real(type, end));
    integer =
        b.select(isAbove, b.u32(isSigned ? INT32_MAX : UINT32_MAX), integer);
  }
  if (!isSigned || !range.mayBeNaN)
    return integer;
  Value isNaN = b.make(Kind::IsNaN, b.i1, value);
  return b.select(isNaN, b.u32(0), integer);
}

/// Each step is exact, so the rounding mode does not matter.
Value Lowering::roundByFloor(Value value, bool toEven) {
  Value below = b.op(Kind::Floor, value), above = b.op(Kind::Ceil, value);
  Value isNegative = b.compare(FPred::OLT, value, b.real(b.f64, 0));
  Value inward = b.select(isNegative, above, below);
  if (!toEven)
    return inward;
  Value half = b.real(b.f64, 0.5), halved = fmul(inward, half);
  Value isOdd = b.compare(FPred::ONE, b.op(Kind::Floor, halved), halved);
  Value rest = b.op(Kind::FAbs, fsub(value, inward));
  Value reachesHalf = b.compare(FPred::OGE, rest, half);
  Value passesHalf = b.compare(FPred::OGT, rest, half);
  Value outward = b.select(isNegative, below, above);
  return b.select(b.select(isOdd, reachesHalf, passesHalf), outward, inward);
}

/// A step of Newton's method, which approaches the reciprocal from below.
Value Lowering::reciprocal(Value value) {
  Value one = single(1), guess = b.op(Kind::FDiv, one, value), better;
  if (host.fusedFma) {
    Value error = b.op(Kind::Fma, b.op(Kind::FNeg, value), guess, one);
    better = b.op(Kind::Fma, guess, error, guess);
  } else {
    // Parts of 12 bits have exact products.
    auto split = [&](Value whole) {
      Value top = b.bitcast(b.f32, b.bitAnd(b.bitcast(b.i32, whole), ~0xfffu));
      return std::array{top, fsub(whole, top)};
    };
    auto valueParts = split(value), guessParts = split(guess);
    Value error = one;
    for (Value x : valueParts)
      for (Value y : guessParts)
        error = fsub(error, fmul(x, y));
    better = fadd(guess, fmul(guess, error));
  }
  // The step fails for zero and infinity.
  return b.select(b.make(Kind::IsNaN, b.i1, better), guess, better);
}

//===----------------------------------------------------------------------===//
// Halves
//===----------------------------------------------------------------------===//

Value Lowering::halfFma(Value x, Value y, Value z) {
  // The product is exact, and Knuth's two-sum gives the error of the sum.
  Value product = fmul(x, y), sum = fadd(product, z);
  Value fromZ = fsub(sum, product);
  Value error = fsub(product, fsub(sum, fromZ));
  error = fadd(error, fsub(z, fromZ));

  Value bits = b.bitcast(b.i32, sum);
  Value roundedAway = b.ashr(b.bitXor(bits, b.bitcast(b.i32, error)), 31);
  Value odd = b.bitOr(b.add(bits, roundedAway), 1);
  Value isInexact = b.compare(FPred::ONE, error, single(0));
  return b.bitcast(b.f32, b.select(isInexact, odd, bits));
}

/// For a host whose UnpackHalf2x16 may flush.
Value Lowering::widenHalf(Value bits) {
  Value magnitude = b.bitAnd(bits, kHalf.magnitude);
  Value tiny = b.make(Kind::UToF, b.f32, magnitude);
  tiny = b.bitcast(b.i32, fmul(tiny, single(0x1p-24)));
  Value rebias = b.select(b.ult(magnitude, kHalf.infinity),
                          b.u32(kSingle.power(-kHalf.bias)),
                          kSingle.infinity - (kHalf.infinity << 13));
  Value wide = b.add(b.shl(magnitude, 13), rebias);
  wide = b.select(b.ult(magnitude, kHalf.smallestNormal), tiny, wide);
  return b.bitcast(b.f32, b.bitOr(wide, b.shl(b.bitAnd(bits, kHalf.sign), 16)));
}

/// The f16 that an f32 is the widening of, under `depth` signs, or null.
Value Lowering::findHalf(Value value, unsigned depth) {
  Kind kind = b.getKind(value);
  if (std::optional<uint64_t> bits = getConstant(value)) {
    APFloat number(llvm::bit_cast<float>(uint32_t(*bits)));
    bool inexact = false;
    number.convert(APFloat::IEEEhalf(), APFloat::rmTowardZero, &inexact);
    return inexact ? Value()
                   : b.constant(b.f16, number.bitcastToAPInt().getZExtValue());
  }
  if (kind == Kind::UnpackHalf)
    return b.bitcast(b.f16, b.make(Kind::Trunc, b.i16,
                                   value.getDefiningOp()->getOperand(0)));
  if (depth == 0 || (kind != Kind::FNeg && kind != Kind::FAbs))
    return {};
  Value half = findHalf(value.getDefiningOp()->getOperand(0), depth - 1);
  return half ? b.op(kind, half) : Value();
}

Value Lowering::toHalf(Value value) {
  if (!hasNativeHalves())
    return toHalfWithIntegers(value, false);
  auto getBits = [&](Value half) {
    return b.make(Kind::ZExt, b.i32, b.bitcast(b.i16, half));
  };
  // One operation on halves needs no f32.
  Kind kind = b.getKind(value);
  if (llvm::is_contained(
          {Kind::FAdd, Kind::FSub, Kind::FMul, Kind::FMin, Kind::FMax}, kind) ||
      (kind == Kind::HalfFma && host.fusedFma16)) {
    gcn::Builder::Values halves;
    for (Value operand : value.getDefiningOp()->getOperands())
      halves.push_back(findHalf(operand, 2));
    if (!llvm::is_contained(halves, Value()))
      return getBits(
          b.make(kind == Kind::HalfFma ? Kind::Fma : kind, b.f16, halves));
  }
  return getBits(b.make(Kind::FTrunc, b.f16, value));
}

Value Lowering::toHalfWithIntegers(Value value, bool towardZero) {
  Value bits = b.bitcast(b.i32, value);
  Value magnitude = b.bitAnd(bits, kSingle.magnitude);

  Value normal = b.sub(magnitude, kSingle.power(-kHalf.bias));
  Value tiny = fmul(b.op(Kind::FAbs, value), single(0x1p24));
  if (!towardZero) {
    normal = b.add(b.add(normal, 0xfff), b.extractU(bits, 13, 1));
    tiny = b.op(Kind::RoundEven, tiny);
  }
  normal =
      b.umin(b.lshr(normal, 13), towardZero ? kHalf.largest : kHalf.infinity);
  tiny = b.make(Kind::FToU, b.i32, tiny);
  Value special = b.select(b.eq(magnitude, kSingle.infinity),
                           b.u32(kHalf.infinity), kHalf.quietNaN);

  Value half =
      b.select(b.ult(magnitude, kSingle.power(1 - kHalf.bias)), tiny, normal);
  half = b.select(b.ult(magnitude, kSingle.infinity), half, special);
  return b.bitOr(half, b.bitAnd(b.lshr(bits, 16), kHalf.sign));
}

Value Lowering::packTowardZero(Value low, Value high) {
  if (!host.keepDenormals16) {
    low = toHalfWithIntegers(low, true);
    return b.bitOr(low, b.shl(toHalfWithIntegers(high, true), 16));
  }
  Value pair = b.make(Kind::PackHalf, b.i32, {low, high});
  if (host.packHalfTowardZero)
    return pair;
  // However the host rounds, a half that has grown is one step too large.
  Value result = pair;
  for (auto [value, offset] : {std::pair(low, 0), std::pair(high, 16)}) {
    Value rounded = b.make(Kind::UnpackHalf, b.f32, b.lshr(pair, offset));
    rounded = b.op(Kind::FAbs, rounded);
    Value hasGrown = b.compare(FPred::OGT, rounded, b.op(Kind::FAbs, value));
    result = b.sub(result, b.select(hasGrown, b.u32(1 << offset), 0));
  }
  return result;
}

//===----------------------------------------------------------------------===//
// The pass
//===----------------------------------------------------------------------===//

Value Lowering::lower(Operation *op, Kind kind) {
  Value x = op->getOperand(0);
  switch (kind) {
  case Kind::UnpackHalf:
    return widenHalf(x);
  case Kind::ToHalf:
    return toHalf(x);
  case Kind::PackHalfTowardZero:
    return packTowardZero(x, op->getOperand(1));
  case Kind::HalfFma:
    return halfFma(x, op->getOperand(1), op->getOperand(2));
  case Kind::RoundEven:
  case Kind::RoundToZero:
    return roundByFloor(x, kind == Kind::RoundEven);
  case Kind::Reciprocal:
    return reciprocal(x);
  case Kind::ToSigned:
  case Kind::ToUnsigned:
    return toInteger(x, kind == Kind::ToSigned);
  default:
    return x;
  }
}

LogicalResult Lowering::run() {
  // A second run would list the ops that the first has made.
  constexpr StringLiteral kDone = "amdgcn.host_arithmetic";
  Operation *module = shader->getParentOp();
  if (module->hasAttr(kDone))
    return success();
  module->setAttr(kDone, UnitAttr::get(module->getContext()));

  SmallVector<Operation *> pending;
  Operation *unsupported = nullptr;
  forEachOp(*shader.getBody(), [&](Operation *op) {
    Kind kind = b.getKind(op);
    if (kind == Kind::Other) {
      if (auto inexact = dyn_cast<amdgcn::InexactOp>(op)) {
        approximations.add(op->getLoc(), inexact.getReason());
        pending.push_back(op);
      }
      return;
    }
    if (!host.float64 && !unsupported && kind != Kind::Constant &&
        llvm::is_contained(op->getOperandTypes(), b.f64))
      unsupported = op;
    listApproximations(op, kind);
    if ((kind >= Kind::ToHalf && kind <= Kind::ToUnsigned) ||
        (kind == Kind::UnpackHalf && !host.keepDenormals16) ||
        (host.roundDoublesByFloor &&
         (kind == Kind::RoundEven || kind == Kind::RoundToZero) &&
         op->getResult(0).getType() == b.f64))
      pending.push_back(op);
  });
  if (unsupported)
    return emitError(unsupported->getLoc(),
                     "the host lacks the feature shaderFloat64");
  approximations.commit(shader);

  // No use changes until all are lowered, so that patterns see the old ops.
  SmallVector<Value> replacements;
  for (Operation *op : pending) {
    if (b.cache.pool.isOvergrown())
      return emitError(op->getLoc(), OpPool::describeLimit());
    b.setInsertionPoint(op);
    replacements.push_back(lower(op, b.getKind(op)));
  }
  // A replacement may be an earlier op's result, so that one goes later.
  for (auto [op, replacement] :
       llvm::reverse(llvm::zip(pending, replacements))) {
    op->getResult(0).replaceAllUsesWith(replacement);
    b.erase(op);
  }
  return success();
}

namespace {
struct LowerArithmeticPass
    : gcn::impl::LowerArithmeticPassBase<LowerArithmeticPass> {
  void runOnOperation() override {
    amdgcn::ShaderOp shader = getShader(getOperation());
    if (!shader || failed(Lowering(shader).run()))
      signalPassFailure();
  }
};
} // namespace
