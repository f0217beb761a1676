//===- WaveDependence.cpp - Whether lanes need their wave -----------------===//
//
// Runs one lane symbolically twice, side by side: in a wave whose other lanes
// may do anything, and alone. Booleans are exact functions of opaque atoms, so
// any way of computing masks is understood. Both arms of an `if` are evaluated,
// and its results are choices. Each effect must happen in both runs or in
// neither, with equal operands. Where lanes only diverge, so must each part
// that a lane takes in an op across lanes.
//
//===----------------------------------------------------------------------===//

#include "gcn/Analysis/WaveDependence.h"

#include "PairedValues.h"
#include "gcn/Analysis/Uniformity.h"
#include "gcn/Dialect/Attributes.h"
#include "gcn/Dialect/Combiners.h"
#include "gcn/Dialect/ImageOps.h"
#include "gcn/Dialect/ResourceOps.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace gcn;
using namespace gcn::amdgcn;

constexpr int64_t kStepsPerOp = 48, kExtraSteps = 20000;
/// A larger boolean that both runs share becomes an atom.
constexpr uint32_t kMaxFormulaSize = 200;
constexpr StringLiteral kMissesBarrier =
    "other lanes decide whether this barrier is reached";

namespace {
/// What a loop's argument is taken to do. Guesses start strong, and weaken
/// until one round of the body bears them out.
struct Guess {
  enum Level : uint8_t { Unchanged, Agrees, Differs };
  /// In the rounds that both runs make.
  Level together = Unchanged;
  /// In those that only the wave makes.
  bool restsInWave = true;
};

class Prover {
public:
  Prover(ShaderOp shader, size_t numOps, Isolation isolation,
         bool hasAbsentLanes)
      : b(shader), uniformity(shader, numOps, Uniformity::Stepwise()),
        f(kStepsPerOp * numOps + kExtraSteps), values(f),
        diverges(isolation == Isolation::Diverging),
        exists(hasAbsentLanes ? f.makeAtom() : kAlways),
        runs(diverges ? kAlways : exists), path{kAlways, runs}, together(runs) {
    symbols.reserve(numOps);
  }

  WaveDependence run(Block &body);

private:
  /// A boolean's two formulas, or twice the id of any other value.
  using Symbol = BitPair;
  using Symbols = SmallVector<Symbol, 8>;

  bool isBit(Value value) const { return value.getType() == b.i1; }
  bool isVarying(Value value) {
    uniformity.advance(outermost);
    return uniformity.isVarying(value);
  }
  Symbol get(Value value) const { return symbols.lookup(value); }
  Symbols get(ValueRange range) const {
    return llvm::map_to_vector<8>(range, [&](Value v) { return get(v); });
  }
  Formula getDifference(Value value) {
    Symbol symbol = get(value);
    return isBit(value) ? f.both(together, f.unequal(symbol[0], symbol[1]))
                        : values.getDifference(symbol[0]);
  }
  Formula getDifference(ValueRange range);
  Symbol makeOpaque(Value like, Formula differs);
  Symbol makeChoice(Value like, BitPair condition, Symbol x, Symbol y);
  void define(Value value, Symbol symbol);
  void fail(Operation *op, StringLiteral reason);

  void visitBlock(Block &block, BitPair blockPath);
  void visit(Operation *op);
  void visitOther(Operation *op);
  void requireSame(Operation *op, BitPair active, Formula differs);
  bool visitShared(Operation *op);
  Formula getBoundOfAny(Value bit, unsigned depth = 4);
  bool isUniformWhere(Value active, Value value);
  void runTogether(LoopOp op);
  void runInWave(LoopOp op, Formula where, const Symbols &starts);
  void visitLoop(LoopOp op);

  gcn::Builder b;
  Uniformity uniformity;
  /// The op of the shader's body that is, or holds, the one in hand.
  Operation *outermost = nullptr;
  Formulas f;
  PairedValues values;
  /// A register's undefined or constant value is the same in every type.
  PairedValues::Id undefined = values.makeOpaque(kNever);
  DenseMap<uint64_t, PairedValues::Id> words;
  bool diverges;
  /// Where the lane is a thread, and where it runs in isolation.
  Formula exists, runs;
  /// Where each run, and both, reach the op in hand.
  BitPair path;
  Formula together;
  DenseMap<Value, Symbol> symbols;
  llvm::MapVector<BlockArgument, Guess> guesses;
  WaveDependence result;
};
} // namespace

void Prover::fail(Operation *op, StringLiteral reason) {
  if (result.cause)
    return;
  result.cause = op;
  result.reason = reason;
  if (f.isExhausted())
    result.reason = "the masks are too intricate to follow";
}

Formula Prover::getDifference(ValueRange range) {
  Formula differs = kNever;
  if (together != kNever)
    for (Value value : range)
      differs = f.either(differs, getDifference(value));
  return differs;
}

Prover::Symbol Prover::makeOpaque(Value like, Formula differs) {
  if (!isBit(like)) {
    PairedValues::Id id = values.makeOpaque(differs);
    return {id, id};
  }
  Formula atom = f.makeAtom();
  return {atom, differs ? f.choose(differs, f.makeAtom(), atom) : atom};
}

Prover::Symbol Prover::makeChoice(Value like, BitPair condition, Symbol x,
                                  Symbol y) {
  if (isBit(like))
    return {f.choose(condition[0], x[0], y[0]),
            f.choose(condition[1], x[1], y[1])};
  PairedValues::Id id = values.makeChoice(condition, x[0], y[0], together);
  return {id, id};
}

void Prover::define(Value value, Symbol symbol) {
  if (isBit(value)) {
    if (path[kAlone] == kNever)
      symbol[kAlone] = symbol[kInWave];
    if (symbol[0] == symbol[1] && f.getSize(symbol[0]) > kMaxFormulaSize)
      symbol = makeOpaque(value, kNever);
  }
  symbols[value] = symbol;
}

/// What must hold for `bit` to be set in some lane.
Formula Prover::getBoundOfAny(Value bit, unsigned depth) {
  if (!isVarying(bit))
    return get(bit)[kInWave];
  Kind kind = b.getKind(bit);
  if (!depth || (kind != Kind::And && kind != Kind::Or))
    return kAlways;
  Formula x = getBoundOfAny(bit.getDefiningOp()->getOperand(0), depth - 1);
  Formula y = getBoundOfAny(bit.getDefiningOp()->getOperand(1), depth - 1);
  return kind == Kind::And ? f.both(x, y) : f.either(x, y);
}

bool Prover::isUniformWhere(Value active, Value value) {
  if (Operation *cast = b.match(value, Kind::Bitcast))
    value = cast->getOperand(0);
  return !isVarying(b.assume(active, value));
}

static Value findMask(Operation *op) {
  for (Value operand : op->getOperands())
    if (operand.getType().isInteger(1))
      return operand;
  return {};
}

static bool mayWrite(Operation *op) {
  if (isa<IfOp, LoopOp, YieldOp, RepeatOp, BarrierOp, WaveBarrierOp,
          CacheControlOp>(op))
    return false;
  auto effects = dyn_cast<MemoryEffectOpInterface>(op);
  return !effects || effects.hasEffect<MemoryEffects::Write>();
}

void Prover::requireSame(Operation *op, BitPair active, Formula differs) {
  Formula happens = f.both(path[kInWave], active[kInWave]);
  if (happens != f.both(path[kAlone], active[kAlone]))
    fail(op, "other lanes decide whether this happens");
  else if (f.both(happens, differs) != kNever)
    fail(op, "other lanes decide an operand of this");
}

/// An op across the lanes that have come this way. Its result is that of the
/// whole wave if the lanes that matter to it are all there. Returns false for
/// any other op.
bool Prover::visitShared(Operation *op) {
  BitPair all = {kAlways, kAlways};
  if (isa<ReadLaneOp, ReadFirstLaneOp, ShuffleOp>(op) &&
      !isVarying(op->getOperand(0))) {
    result.ownReads.insert(op);
    define(op->getResult(0), get(op->getOperand(0)));
    return true;
  }
  if (isa<BallotOp>(op)) {
    requireSame(op, get(op->getOperand(0)), kNever);
  } else if (auto combine = dyn_cast<CombineOp>(op)) {
    Contribution given = getContribution(b, combine);
    requireSame(op, isTrue(given.mask) ? all : get(given.mask),
                getDifference(given.value));
  } else if (auto read = dyn_cast<ReadFirstLaneOp>(op);
             read &&
             f.without(path[kAlone], get(read.getActive())[kAlone]) == kNever) {
    requireSame(op, get(read.getActive()), getDifference(read.getValue()));
  } else if (isa<ReadLaneOp, ReadFirstLaneOp, ShuffleOp>(op) ||
             takesDerivatives(op)) {
    requireSame(op, all, getDifference(op->getOperands()));
  } else {
    return false;
  }
  for (Value value : op->getResults())
    define(value, makeOpaque(value, kNever));
  return true;
}

void Prover::visitOther(Operation *op) {
  if (auto loop = dyn_cast<LoopOp>(op))
    return visitLoop(loop);
  if (auto branch = dyn_cast<IfOp>(op)) {
    BitPair taken = get(branch.getCondition());
    visitBlock(branch.getThen(),
               {f.both(path[0], taken[0]), f.both(path[1], taken[1])});
    visitBlock(branch.getElse(),
               {f.without(path[0], taken[0]), f.without(path[1], taken[1])});
    if (result.cause)
      return;
    for (auto [value, x, y] :
         llvm::zip(op->getResults(), branch.getThen().back().getOperands(),
                   branch.getElse().back().getOperands()))
      if (!value.use_empty())
        define(value, makeChoice(value, taken, get(x), get(y)));
    return;
  }
  if (isa<BarrierOp, WaveBarrierOp>(op)) {
    if (f.both(path[kInWave], runs) == path[kAlone])
      return;
    if (!diverges || isa<BarrierOp>(op))
      fail(op, kMissesBarrier);
    else if (!result.missedBarrier)
      result.missedBarrier = op;
    return;
  }
  if (diverges && visitShared(op))
    return;
  // It is the same in every round of a loop.
  if (isa<DrawValueOp>(op) && symbols.contains(op->getResult(0)))
    return;

  Formula differs = getDifference(op->getOperands());
  if (auto read = dyn_cast<ReadFirstLaneOp>(op)) {
    if (!isUniformWhere(read.getActive(), read.getValue()))
      differs = kAlways;
    else if (isVarying(read.getValue()))
      differs = f.either(differs, f.negate(get(read.getActive())[kInWave]));
  } else if (auto shuffle = dyn_cast<ShuffleOp>(op)) {
    if (isVarying(shuffle.getValue()))
      differs = kAlways;
  } else if (isa<CombineOp>(op) || takesDerivatives(op)) {
    differs = kAlways;
  } else if (mayWrite(op)) {
    requireSame(op, get(findMask(op)), differs);
  }
  for (Value value : op->getResults())
    define(value, makeOpaque(value, differs));
}

void Prover::visit(Operation *op) {
  Kind kind = b.getKind(op);
  if (kind == Kind::Other)
    return visitOther(op);
  Value value = op->getResult(0);
  auto operand = [&](unsigned i) { return get(op->getOperand(i)); };
  auto combine = [&](Formula (Formulas::*function)(Formula, Formula)) {
    Symbol x = operand(0), y = operand(1);
    define(value, {(f.*function)(x[0], y[0]), (f.*function)(x[1], y[1])});
  };

  switch (kind) {
  case Kind::Select:
    return define(value, makeChoice(value, operand(0), operand(1), operand(2)));
  case Kind::Bitcast:
    return define(value, operand(0));
  case Kind::Undefined:
    if (!isBit(value))
      return define(value, {undefined, undefined});
    break;
  case Kind::LaneExists:
    return define(value, {exists, exists});
  case Kind::Any: {
    Symbol bit = operand(0);
    Formula others = f.both(f.makeAtom(), getBoundOfAny(op->getOperand(0)));
    return define(value, {f.either(bit[kInWave], others), bit[kAlone]});
  }
  case Kind::Ballot:
  case Kind::ReadLane:
    if (diverges && visitShared(op))
      return;
    if (isVarying(op->getOperand(0)))
      return define(value, makeOpaque(value, kAlways));
    break;
  case Kind::Constant:
    if (isBit(value))
      return define(value, {isTrue(value), isTrue(value)});
    if (std::optional<uint64_t> bits = getConstant(value);
        bits && *bits <= UINT32_MAX) {
      auto [entry, isNew] = words.try_emplace(*bits);
      if (isNew)
        entry->second = values.makeOpaque(kNever);
      return define(value, {entry->second, entry->second});
    }
    break;
  case Kind::And:
  case Kind::Or:
  case Kind::Xor:
    if (isBit(value))
      return combine(kind == Kind::And  ? &Formulas::both
                     : kind == Kind::Or ? &Formulas::either
                                        : &Formulas::unequal);
    break;
  default:
    break;
  }
  define(value, makeOpaque(value, getDifference(op->getOperands())));
}

void Prover::visitBlock(Block &block, BitPair blockPath) {
  llvm::SaveAndRestore savedPath(path, blockPath);
  llvm::SaveAndRestore savedTogether(together, f.both(path[0], path[1]));
  bool isBody = isa<ShaderOp>(block.getParentOp());
  for (Operation &op : block) {
    if (isBody)
      outermost = &op;
    if (!f.spend())
      fail(&op, "");
    if (result.cause || isa<YieldOp, RepeatOp>(op))
      return;
    visit(&op);
  }
}

/// Leaves the body evaluated for any round that both runs make.
void Prover::runTogether(LoopOp op) {
  RepeatOp repeat = op.getRepeat();
  auto arguments = llvm::zip(op.getBody().getArguments(), op.getInits(),
                             repeat.getCarried());
  for (bool holds = false; !holds;) {
    for (auto [argument, init, next] : arguments) {
      Guess::Level &level = guesses[argument].together;
      if (!isBit(argument))
        level = std::max(level, Guess::Agrees);
      symbols[argument] = level == Guess::Unchanged
                              ? get(init)
                              : makeOpaque(argument, level == Guess::Agrees
                                                         ? getDifference(init)
                                                         : kAlways);
    }
    visitBlock(op.getBody(), {together, together});
    if (result.cause)
      return;
    BitPair again = get(repeat.getCondition());
    Formula goesOn = f.both(together, again[kAlone]);
    if (f.without(goesOn, again[kInWave]) != kNever)
      return fail(op, "other lanes may end this loop");

    holds = true;
    for (auto [argument, init, next] : arguments) {
      Guess::Level &level = guesses[argument].together;
      Formula wrong = kNever;
      if (level == Guess::Unchanged)
        wrong = f.either(f.unequal(get(init)[0], get(next)[0]),
                         f.unequal(get(init)[1], get(next)[1]));
      else if (level == Guess::Agrees)
        wrong = f.without(getDifference(next), getDifference(init));
      if (f.both(goesOn, wrong) != kNever) {
        level = Guess::Level(level + 1);
        holds = false;
      }
    }
  }
}

/// Leaves the body evaluated for any round that only the wave makes.
void Prover::runInWave(LoopOp op, Formula where, const Symbols &starts) {
  RepeatOp repeat = op.getRepeat();
  auto arguments =
      llvm::zip(op.getBody().getArguments(), starts, repeat.getCarried());
  for (bool holds = false; !holds;) {
    for (auto [argument, start, next] : arguments) {
      // A scalar that a loop carries is a counter, as a rule.
      bool &rests = guesses[argument].restsInWave;
      rests &= isBit(argument) || isVarying(argument);
      symbols[argument] = rests ? start : makeOpaque(argument, kNever);
    }
    visitBlock(op.getBody(), {where, kNever});
    if (result.cause)
      return;
    Formula goesOn = f.both(where, get(repeat.getCondition())[kInWave]);

    holds = true;
    for (auto [argument, start, next] : arguments) {
      bool &rests = guesses[argument].restsInWave;
      Symbol end = get(next);
      if (rests &&
          (isBit(argument) ? f.both(goesOn, f.unequal(end[0], start[0]))
                           : values.compare(end[0], start[0], kInWave, goesOn)))
        rests = holds = false;
    }
  }
}

/// The runs make some rounds together, and then the wave may make more.
void Prover::visitLoop(LoopOp op) {
  if (together != path[kAlone])
    return fail(op, "other lanes may keep the wave out of this loop");
  RepeatOp repeat = op.getRepeat();
  Symbols starts = get(op.getInits());
  Symbols results;
  Formula staysOn = path[kInWave];
  // The values that leave are those of a last round.
  Formula isLast = kAlways;

  if (together != kNever) {
    runTogether(op);
    if (result.cause)
      return;
    BitPair again = get(repeat.getCondition());
    isLast = f.negate(f.both(together, again[kAlone]));
    staysOn = f.choose(together, f.without(again[kInWave], again[kAlone]),
                       path[kInWave]);
    results = get(repeat.getYielded());
    llvm::SaveAndRestore onlyInWave(together, kNever);
    for (auto [start, next] : llvm::zip(starts, repeat.getCarried()))
      start = makeChoice(next, {path[kAlone], path[kAlone]}, get(next), start);
  }

  if (staysOn != kNever || results.size() != op.getNumResults()) {
    runInWave(op, staysOn, starts);
    if (result.cause)
      return;
    isLast =
        f.without(isLast, f.both(staysOn, get(repeat.getCondition())[kInWave]));
    if (together == kNever)
      results = get(repeat.getYielded());
    llvm::SaveAndRestore inLastRound(together, f.both(together, isLast));
    for (auto [symbol, value] : llvm::zip(results, repeat.getYielded()))
      symbol = makeChoice(value, {staysOn, kNever}, get(value), symbol);
  }

  for (auto [value, symbol] : llvm::zip(op.getResults(), results)) {
    if (isBit(value))
      symbol = {f.constrain(symbol[0], isLast), f.constrain(symbol[1], isLast)};
    define(value, symbol);
  }
}

WaveDependence Prover::run(Block &body) {
  visitBlock(body, path);
  if (f.isExhausted())
    fail(body.getParentOp(), "");
  if (!result.cause)
    for (auto [argument, guess] : guesses)
      if (guess.together == Guess::Unchanged)
        result.unchanged.push_back(argument);
  return std::move(result);
}

WaveDependenceAnalysis::WaveDependenceAnalysis(ShaderOp shader)
    : shader(shader) {
  const ShaderState &state = getRecord<ShaderState>(shader);
  // A hull shader's wave is its control points, and no more.
  hasAbsentLanes = state.role != ShaderRole::Hull &&
                   state.getGroupThreads() % state.waveSize;
  ContextCache &cache = ContextCache::get(shader.getContext());
  forEachOp(*shader.getBody(), [&](Operation *op) {
    ++numOps;
    Kind kind = cache.getKind(op);
    votes |= kind == Kind::Any;
    if (kind != Kind::Other)
      sharesValues |= kind == Kind::Ballot || kind == Kind::ReadLane;
    else if (isa<ReadFirstLaneOp, ShuffleOp, CombineOp>(op) ||
             takesDerivatives(op))
      sharesValues = true;
    else if (op->getNumRegions())
      return;
    else if (!waveBarrier && isa<WaveBarrierOp>(op))
      waveBarrier = op;
    else if (!unmaskedWrite && !findMask(op) && mayWrite(op))
      unmaskedWrite = op;
  });
}

WaveDependence WaveDependenceAnalysis::prove(Isolation isolation) const {
  const ShaderState &state = getRecord<ShaderState>(shader);
  if (isolation == Isolation::Alone && waveBarrier && state.getGroupWaves() > 1)
    return {waveBarrier, "lanes communicate through memory"};
  if (unmaskedWrite)
    return {unmaskedWrite, "this acts on the wave as a whole"};
  if (!votes && !sharesValues && !hasAbsentLanes)
    return {};
  return Prover(shader, numOps, isolation, hasAbsentLanes)
      .run(*ShaderOp(shader).getBody());
}

WaveDependence
WaveDependenceAnalysis::inferAlone(const WaveDependence &diverging) const {
  if (waveBarrier && getRecord<ShaderState>(shader).getGroupWaves() > 1)
    return prove(Isolation::Alone);
  if (diverging.missedBarrier)
    return {diverging.missedBarrier, kMissesBarrier};
  return diverging;
}
