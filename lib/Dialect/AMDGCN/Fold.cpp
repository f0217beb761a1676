//===- Fold.cpp - Folds of value ops --------------------------------------===//
//
// Every fold is exact. Float arithmetic is never evaluated here, since its
// result depends on the guest's mode.
//
//===----------------------------------------------------------------------===//

#include "Folding.h"

using namespace mlir;
using namespace gcn;

static std::optional<uint64_t> foldConstants(Kind kind, Type type,
                                             ArrayRef<Value> operands,
                                             uint64_t predicate) {
  if (operands.empty() || operands.size() > 4)
    return std::nullopt;
  uint64_t bits[4];
  for (auto [i, operand] : llvm::enumerate(operands)) {
    std::optional<uint64_t> known = getConstant(operand);
    if (!known)
      return std::nullopt;
    bits[i] = *known;
  }
  if (!type.isIntOrFloat())
    return std::nullopt;
  return evaluate(kind, operands[0].getType().getIntOrFloatBitWidth(),
                  type.getIntOrFloatBitWidth(), {bits, operands.size()},
                  predicate);
}

template <typename OpT>
static Value operandOf(Value value, unsigned index = 0) {
  auto op = dyn_cast_if_present<OpT>(getProducer(value));
  return op ? op->getOperand(index) : Value();
}

/// What `low` and `high` are the two halves of.
template <typename LowOp, typename HighOp>
static Value wholeOf(Value low, Value high) {
  Value whole = operandOf<LowOp>(low);
  return whole == operandOf<HighOp>(high) ? whole : Value();
}

/// An op that undoes the one before it.
static Value foldInverse(Kind kind, ArrayRef<Value> x) {
  using namespace amdgcn;
  switch (kind) {
  case Kind::Pack:
    return wholeOf<LowOp, HighOp>(x[0], x[1]);
  case Kind::Low:
  case Kind::High:
    return operandOf<PackOp>(x[0], kind == Kind::High);
  case Kind::MakeMask:
    return wholeOf<MaskLowOp, MaskHighOp>(x[0], x[1]);
  case Kind::MaskLow:
  case Kind::MaskHigh:
    return operandOf<MakeMaskOp>(x[0], kind == Kind::MaskHigh);
  case Kind::Ballot:
    return operandOf<LaneBitOp>(x[0]);
  case Kind::LaneBit:
    return operandOf<BallotOp>(x[0]);
  case Kind::Reverse:
    return operandOf<ReverseOp>(x[0]);
  case Kind::FNeg:
    return operandOf<arith::NegFOp>(x[0]);
  default:
    return {};
  }
}

static bool isCommutative(Kind kind) {
  return kind == Kind::Add || kind == Kind::Mul || kind == Kind::And ||
         kind == Kind::Or || kind == Kind::Xor ||
         (kind >= Kind::SMin && kind <= Kind::UMax);
}

/// The bits of a word that may be set, as far as the last op shows.
static uint64_t getPossibleBits(gcn::Builder &b, Value x) {
  Kind kind = b.getKind(x);
  if (kind != Kind::Shl && kind != Kind::LShr && kind != Kind::ExtractU &&
      kind != Kind::Select)
    return getConstant(x).value_or(UINT32_MAX);
  OperandRange operands = x.getDefiningOp()->getOperands();
  std::optional<uint64_t> last = getConstant(operands.back());
  if (kind == Kind::Select)
    return last.value_or(UINT32_MAX) |
           getConstant(operands[1]).value_or(UINT32_MAX);
  if (!last || *last >= 32)
    return UINT32_MAX;
  return kind == Kind::Shl    ? uint32_t(UINT32_MAX << *last)
         : kind == Kind::LShr ? UINT32_MAX >> *last
                              : llvm::maskTrailingOnes<uint32_t>(*last);
}

/// A word that is `x` in the bits of `mask`, with fewer parts or-ed in, or
/// null.
static Value dropParts(gcn::Builder &b, Value x, uint64_t mask) {
  // Each step is another call of `fold`, so only a short chain is followed.
  Value rest = x;
  for (unsigned step = 0; step < 4; ++step) {
    Operation *parts = b.match(rest, Kind::Or);
    if (!parts || getPossibleBits(b, parts->getOperand(1)) & mask)
      return rest == x ? Value() : rest;
    rest = parts->getOperand(0);
  }
  return {};
}

/// Drops a mask that clears nothing, and a part of `x` that it clears.
static Value foldWordMask(gcn::Builder &b, Value x, uint64_t mask) {
  if (!(getPossibleBits(b, x) & ~mask))
    return x;
  Value rest = dropParts(b, x, mask);
  return rest ? b.bitAnd(rest, mask) : rest;
}

/// An integer op whose right side is the constant `k`.
static Value foldWithConstant(gcn::Builder &b, Kind kind, Value x, uint64_t k) {
  Type type = x.getType();
  unsigned width = b.getWidth(type);
  bool allOnes = k == llvm::maskTrailingOnes<uint64_t>(width);
  switch (kind) {
  case Kind::Sub:
    return b.add(x, -k);
  case Kind::Mul:
    if (llvm::isPowerOf2_64(k))
      return b.shl(x, llvm::Log2_64(k));
    return k ? Value() : b.constant(type, 0);
  case Kind::UDiv:
    return llvm::isPowerOf2_64(k) ? b.lshr(x, llvm::Log2_64(k)) : Value();
  case Kind::URem:
    return llvm::isPowerOf2_64(k) ? b.bitAnd(x, k - 1) : Value();
  case Kind::And:
  case Kind::UMin:
    if (k == 0 || allOnes)
      return allOnes ? x : b.constant(type, 0);
    if (kind == Kind::And && type == b.i32)
      if (Value masked = foldWordMask(b, x, k))
        return masked;
    break;
  case Kind::Or:
  case Kind::UMax:
    if (k == 0 || allOnes)
      return allOnes ? b.constant(type, k) : x;
    break;
  case Kind::Add:
  case Kind::Xor:
    if (k == 0)
      return x;
    break;
  case Kind::Shl:
  case Kind::LShr:
  case Kind::AShr:
    return k ? Value() : x;
  default:
    return {};
  }
  // The rest are associative: (y op j) op k is y op (j op k).
  if (Operation *inner = b.match(x, kind))
    if (std::optional<uint64_t> j = getConstant(inner->getOperand(1)))
      return b.binary(kind, inner->getOperand(0),
                      *evaluate(kind, width, width, {*j, k}, 0));
  return {};
}

static Value foldBinary(gcn::Builder &b, Kind kind, Value x, Value y) {
  if (std::optional<uint64_t> k = getConstant(y))
    return foldWithConstant(b, kind, x, *k);
  if (isCommutative(kind) && getConstant(x))
    return b.op(kind, y, x);
  if (x == y) {
    if (kind == Kind::Sub || kind == Kind::Xor)
      return b.constant(x.getType(), 0);
    if (isCommutative(kind) && kind != Kind::Add && kind != Kind::Mul)
      return x;
  }
  return x.getType() == b.i1 ? foldLogic(b, kind, x, y) : Value();
}

static Value foldCompare(gcn::Builder &b, IPred predicate, Value x, Value y) {
  auto decide = [&](uint64_t left, uint64_t right) {
    return b.boolean(*evaluate(Kind::ICmp, b.getWidth(x.getType()), 1,
                               {left, right}, uint64_t(predicate)));
  };
  if (x == y)
    return decide(0, 0);
  // Compilers turn a boolean into a number, and compare to get it back.
  for (bool swapped : {false, true}) {
    std::optional<uint64_t> k = getConstant(swapped ? x : y);
    Operation *select = k ? b.match(swapped ? y : x, Kind::Select) : nullptr;
    if (!select)
      continue;
    std::optional<uint64_t> ifTrue = getConstant(select->getOperand(1));
    std::optional<uint64_t> ifFalse = getConstant(select->getOperand(2));
    if (!ifTrue || !ifFalse)
      continue;
    Value first = swapped ? decide(*k, *ifTrue) : decide(*ifTrue, *k);
    Value second = swapped ? decide(*k, *ifFalse) : decide(*ifFalse, *k);
    return b.select(select->getOperand(0), first, second);
  }
  if (isConstant(y, 0) && (predicate == IPred::ult || predicate == IPred::uge))
    return b.boolean(predicate == IPred::uge);
  return {};
}

static Value foldSelect(gcn::Builder &b, Value condition, Value x, Value y) {
  if (std::optional<uint64_t> known = getConstant(condition))
    return *known ? x : y;
  if (x == y || b.match(y, Kind::Undefined))
    return x;
  if (b.match(x, Kind::Undefined))
    return y;
  if (x.getType() == b.i1) {
    if (std::optional<uint64_t> known = getConstant(y))
      return *known ? b.bitOr(b.bitNot(condition), x) : b.bitAnd(condition, x);
    if (std::optional<uint64_t> known = getConstant(x))
      return *known ? b.bitOr(condition, y) : b.bitAnd(y, b.bitNot(condition));
  }
  if (Value positive = matchNot(b, condition))
    return b.select(positive, y, x);
  return {};
}

/// Compilers change the sign of an f64 in its high word.
static Value foldSignOfDouble(gcn::Builder &b, Operation *pack) {
  Kind kind = b.getKind(pack->getOperand(1));
  Operation *change = pack->getOperand(1).getDefiningOp();
  if ((kind != Kind::And && kind != Kind::Xor) ||
      !isConstant(change->getOperand(1),
                  kind == Kind::And ? INT32_MAX : 1u << 31))
    return {};
  Value whole = wholeOf<amdgcn::LowOp, amdgcn::HighOp>(pack->getOperand(0),
                                                       change->getOperand(0));
  return whole ? b.op(kind == Kind::And ? Kind::FAbs : Kind::FNeg,
                      b.bitcast(b.f64, whole))
               : Value();
}

static Value foldCast(gcn::Builder &b, Kind kind, Type type, Value x) {
  if (b.match(x, Kind::Undefined))
    return b.undefined(type);
  Kind inner = b.getKind(x);
  if (inner == Kind::Pack && type == b.f64)
    return foldSignOfDouble(b, x.getDefiningOp());
  if (kind == Kind::Bitcast ? inner != Kind::Bitcast
                            : inner != Kind::ZExt && inner != Kind::SExt)
    return {};
  Value source = x.getDefiningOp()->getOperand(0);
  return source.getType() == type ? source : Value();
}

static Value foldField(gcn::Builder &b, Kind kind, ArrayRef<Value> x) {
  std::optional<uint64_t> offset = getConstant(x[x.size() - 2]);
  std::optional<uint64_t> count = getConstant(x.back());
  if (count == 0)
    return kind == Kind::Insert ? x[0] : b.u32(0);
  if (count == 32)
    return x[kind == Kind::Insert];
  if (kind != Kind::ExtractU || !offset || !count || *offset + *count > 32)
    return {};
  uint32_t mask = llvm::maskTrailingOnes<uint32_t>(*count);
  if (offset == 0)
    return b.bitAnd(x[0], mask);
  Value rest = dropParts(b, x[0], mask << *offset);
  if (Operation *shift = b.match(rest ? rest : x[0], Kind::Shl))
    if (isConstant(shift->getOperand(1), *offset))
      return b.bitAnd(shift->getOperand(0), mask);
  return {};
}

Value gcn::Builder::fold(Kind kind, Type type, ArrayRef<Value> x,
                         uint64_t predicate) {
  if (kind > Kind::FNeg && kind < Kind::Pack && kind != Kind::FAbs)
    return {};
  if (!x.empty() && getConstant(x[0]))
    if (std::optional<uint64_t> bits = foldConstants(kind, type, x, predicate))
      return constant(type, *bits);
  if (kind <= Kind::UMax)
    return foldBinary(*this, kind, x[0], x[1]);
  if (Value inverse = foldInverse(kind, x))
    return inverse;
  switch (kind) {
  case Kind::ICmp:
    return foldCompare(*this, IPred(predicate), x[0], x[1]);
  case Kind::Select:
    return foldSelect(*this, x[0], x[1], x[2]);
  case Kind::Bitcast:
  case Kind::Trunc:
  case Kind::Low:
    return foldCast(*this, kind, type, x[0]);
  case Kind::ExtractU:
  case Kind::ExtractS:
  case Kind::Insert:
    return foldField(*this, kind, x);
  default:
    return kind >= Kind::Ballot ? foldMask(*this, kind, x) : Value();
  }
}

//===----------------------------------------------------------------------===//
// MLIR's hooks
//===----------------------------------------------------------------------===//

Attribute gcn::getBitsAttribute(Type type, uint64_t bits) {
  APInt number(type.getIntOrFloatBitWidth(), bits);
  if (auto real = dyn_cast<FloatType>(type))
    return FloatAttr::get(type, APFloat(real.getFloatSemantics(), number));
  return IntegerAttr::get(type, number);
}

std::optional<uint64_t> gcn::getAttributeBits(Attribute attribute) {
  if (auto real = dyn_cast<FloatAttr>(attribute))
    return real.getValue().bitcastToAPInt().tryZExtValue();
  if (auto integer = dyn_cast<IntegerAttr>(attribute))
    return integer.getValue().tryZExtValue();
  return std::nullopt;
}

OpFoldResult gcn::foldInPlace(Operation *op) {
  Kind kind = ContextCache::get(op->getContext()).getKind(op);
  Type type = op->getResult(0).getType();
  SmallVector<Value> operands(op->getOperands());
  if (std::optional<uint64_t> bits = foldConstants(kind, type, operands, 0))
    return getBitsAttribute(type, *bits);
  if (Value inverse = foldInverse(kind, operands))
    return inverse;
  return {};
}
