//===- RecoverScans.cpp - Reductions and scans from shuffles --------------===//
//
// No instruction sequence is looked for. Each value of a chain is evaluated as
// the set of lanes that it combines, for each lane.
//
//===----------------------------------------------------------------------===//

#include "Idioms.h"

#include "gcn/Dialect/Combiners.h"

#include "llvm/Support/Allocator.h"

using namespace mlir;
using namespace gcn;
using namespace gcn::amdgcn;

/// Values are visited in order and remembered, so chains may be longer.
constexpr unsigned kMaxDepth = 16;

namespace {
/// A number for each lane.
using Table = std::array<uint64_t, 64>;

/// In each lane of `valid`, a value combines `source` over a set of lanes.
struct Sets {
  /// Null if all sets are empty.
  Value source;
  uint64_t valid = UINT64_MAX;
  Table lanes = {};

  bool isValid(unsigned lane) const { return valid >> lane & 1; }
  void set(unsigned lane, uint64_t members, bool holds) {
    lanes[lane] = members;
    valid &= ~(uint64_t(!holds) << lane);
  }
};

class ScanFinder {
public:
  explicit ScanFinder(ShaderOp shader) : b(shader) {}
  bool run(Block &body);

private:
  const Table *tabulate(Value value, unsigned depth);
  std::optional<Table> computeTable(Operation *op, unsigned depth);

  const Sets &describe(Value value, Combiner kind, unsigned depth);
  std::optional<Sets> follow(Operation *op, Combiner kind, unsigned depth);
  std::optional<Reach> classify(const Sets &sets) const;
  void visit(Operation *op);

  gcn::Builder b;
  llvm::BumpPtrAllocator arena;
  DenseMap<Value, const Table *> tables;
  DenseMap<std::pair<Value, unsigned>, const Sets *> described;
  /// The values that hold those of other lanes, with the last combiner so far.
  DenseMap<Value, std::optional<Combiner>> links;
  DenseSet<Value> found;
  SmallVector<std::tuple<Value, Combiner, Reach, Value>> replacements;
};
} // namespace

std::optional<Table> ScanFinder::computeTable(Operation *op, unsigned depth) {
  Kind kind = b.getKind(op);
  SmallVector<const Table *, 4> inputs;
  Operation *source =
      kind == Kind::LaneBit ? b.match(op->getOperand(0), Kind::MakeMask) : op;
  if (!source || (kind > Kind::LaneId && kind != Kind::LaneBit))
    return std::nullopt;
  for (Value operand : source->getOperands())
    if (!inputs.emplace_back(tabulate(operand, depth - 1)))
      return std::nullopt;

  Table table = {};
  SmallVector<uint64_t, 4> row(inputs.size());
  for (unsigned lane = 0; lane != b.waveSize; ++lane) {
    for (auto [number, input] : llvm::zip(row, inputs))
      number = (*input)[lane];
    std::optional<uint64_t> result =
        kind == Kind::LaneId ? lane
        : kind == Kind::LaneBit
            ? row[lane / 32] >> lane % 32 & 1
            : evaluate(kind, b.getWidth(op->getOperand(0).getType()),
                       b.getWidth(op->getResult(0).getType()), row,
                       getPredicate(op, kind));
    if (!result)
      return std::nullopt;
    table[lane] = *result;
  }
  return table;
}

/// Null unless the lane's number alone decides the value.
const Table *ScanFinder::tabulate(Value value, unsigned depth) {
  if (auto known = tables.find(value); known != tables.end())
    return known->second;
  std::optional<Table> table;
  if (std::optional<uint64_t> bits = getConstant(value))
    table.emplace().fill(*bits);
  else if (depth && value.getDefiningOp())
    table = computeTable(value.getDefiningOp(), depth);
  return tables[value] = table ? new (arena) Table(*table) : nullptr;
}

/// The sets of a link's result, from those of its operands.
std::optional<Sets> ScanFinder::follow(Operation *op, Combiner kind,
                                       unsigned depth) {
  auto operand = [&](unsigned i) -> const Sets & {
    return describe(op->getOperand(i), kind, depth - 1);
  };
  Sets result;
  if (isa<ShuffleOp, ReadLaneOp>(op)) {
    const Table *from = tabulate(op->getOperand(1), kMaxDepth);
    if (!from)
      return std::nullopt;
    const Sets &x = operand(0);
    result.source = x.source;
    for (unsigned lane = 0; lane != b.waveSize; ++lane) {
      unsigned other = (*from)[lane] % b.waveSize;
      result.set(lane, x.lanes[other], x.isValid(other));
    }
    return result;
  }

  if (b.getKind(op) == Kind::Select) {
    const Table *condition = tabulate(op->getOperand(0), kMaxDepth);
    if (!condition)
      return std::nullopt;
    result.source = operand(links.contains(op->getOperand(1)) ? 1 : 2).source;
    const Sets *sides[] = {&operand(2), &operand(1)};
    for (unsigned lane = 0; lane != b.waveSize; ++lane) {
      const Sets &x = *sides[(*condition)[lane]];
      result.set(lane, x.lanes[lane],
                 x.isValid(lane) && (!x.source || x.source == result.source));
    }
    return result;
  }

  if (b.getKind(op) != getInfo(kind).kind)
    return std::nullopt;
  const Sets &x = operand(0), &y = operand(1);
  if (x.source != y.source)
    return std::nullopt;
  bool mayRepeat = kind != Combiner::Add && kind != Combiner::Xor;
  result.source = x.source;
  for (unsigned lane = 0; lane != b.waveSize; ++lane)
    result.set(lane, x.lanes[lane] | y.lanes[lane],
               x.isValid(lane) && y.isValid(lane) &&
                   (mayRepeat || !(x.lanes[lane] & y.lanes[lane])));
  return result;
}

/// A value that combines nothing is its own source.
const Sets &ScanFinder::describe(Value value, Combiner kind, unsigned depth) {
  if (const Sets *known = described.lookup({value, unsigned(kind)}))
    return *known;
  std::optional<Sets> sets;
  if (isConstant(value, getInfo(kind).identity))
    sets.emplace();
  else if (depth && links.contains(value))
    sets = follow(value.getDefiningOp(), kind, depth);
  if (!sets || !(sets->valid << (64 - b.waveSize))) {
    sets = Sets{value};
    for (unsigned lane = 0; lane != b.waveSize; ++lane)
      sets->lanes[lane] = uint64_t(1) << lane;
  }
  return *(described[{value, unsigned(kind)}] = new (arena) Sets(*sets));
}

std::optional<Reach> ScanFinder::classify(const Sets &sets) const {
  for (Reach reach : {Reach::All, Reach::Inclusive, Reach::Exclusive})
    if (llvm::all_of(llvm::seq(b.waveSize), [&](unsigned lane) {
          unsigned count = reach == Reach::All
                               ? b.waveSize
                               : lane + (reach == Reach::Inclusive);
          return sets.isValid(lane) &&
                 sets.lanes[lane] == llvm::maskTrailingOnes<uint64_t>(count);
        }))
      return reach;
  return std::nullopt;
}

void ScanFinder::visit(Operation *op) {
  Kind kind = b.getKind(op);
  const CombinerInfo *own =
      std::ranges::find(kCombiners, kind, &CombinerInfo::kind);
  bool reads = isa<ShuffleOp, ReadLaneOp>(op), isLink = reads;
  if ((!reads && kind != Kind::Select && own == std::end(kCombiners)) ||
      op->getResult(0).getType() != b.i32)
    return;
  std::optional<Combiner> combiner;
  for (Value operand : op->getOperands()) {
    if (auto link = links.find(operand); link != links.end()) {
      isLink = true;
      combiner = combiner ? combiner : link->second;
    }
  }
  if (!isLink)
    return;
  if (own != std::end(kCombiners))
    combiner = Combiner(own - kCombiners);
  Value value = op->getResult(0);
  links[value] = combiner;
  if (!combiner)
    return;

  const Sets &sets = describe(value, *combiner, kMaxDepth);
  if (sets.source == value) {
    links.erase(value);
  } else if (std::optional<Reach> reach = classify(sets)) {
    // The last lane of a scan is the cheapest way to its total.
    if (kind == Kind::ReadLane && found.contains(op->getOperand(0)))
      return;
    if (reach != Reach::All)
      found.insert(value);
    // Nor does a scan and the lane's own value need another scan.
    auto isFound = [&](Value operand) { return found.contains(operand); };
    if (own != std::end(kCombiners) &&
        llvm::any_of(op->getOperands(), isFound) &&
        llvm::is_contained(op->getOperands(), sets.source))
      return;
    replacements.emplace_back(value, *combiner, *reach, sets.source);
  }
}

bool ScanFinder::run(Block &body) {
  forEachOp(body, [&](Operation *op) { visit(op); });
  // A source may be an earlier result, so that one is replaced later.
  for (auto [value, kind, reach, source] : llvm::reverse(replacements)) {
    b.setInsertionPoint(value.getDefiningOp());
    value.replaceAllUsesWith(b.create<CombineOp>(b.i32, source, {kind, reach}));
  }
  return !replacements.empty();
}

bool gcn::recoverScans(ShaderOp shader) {
  return ScanFinder(shader).run(*shader.getBody());
}
