//===- Atomics.cpp - Atomic operations ------------------------------------===//

#include "Lowering.h"

#include "gcn/Transforms/AtomicValues.h"

using namespace mlir;
using namespace gcn;
using namespace gcn::amdgcn;
using namespace gcn::memory;

/// `position` is aligned and in range.
static Values perform(RangeBuilder &b, const Backing &backing,
                      Position position, AtomicOp op) {
  unsigned count = op.getOld().size();
  if (backing.kind == Backing::Kind::Private) {
    Values old = loadWords(b, backing, position, count, ~0u);
    storeWords(b, backing, position, applyAtomic(b, op, old));
    return old;
  }
  return performAtomic(b, op, backing.object,
                       getIndex(b, backing, position, 0, 4 * count));
}

Values memory::atomic(RangeBuilder &b, Place &place, Value active,
                      AtomicOp op) {
  unsigned count = op.getOld().size(), size = 4 * count;
  Position position = place.locate(b.u32(0));
  bool hostChecks = place.hostChecks && position.alignment >= 4;
  Value allowed = hostChecks ? b.boolean(true) : place.contains(b.u32(0), size);
  if (isFalse(allowed))
    return Values(count, b.u32(0));

  if (position.alignment < size)
    position = {
        b.bitAnd(b.add(position.bytes, 4 * position.words), -uint64_t(size)), 0,
        size};
  // Only a robust host drops an atomic past the binding, and it may give any
  // result.
  auto bound = [&] { return isBound(b, place.backing, position, count - 1); };
  bool hostDrops = b.host.robustBuffers && getHostAtomic(op.getKind());
  if (!hostDrops)
    allowed = b.bitAnd(allowed, bound());
  return reach(b, place.backing, position, b.bitAnd(active, allowed), true,
               [&](const Backing &backing, Position reached) {
                 Values old = perform(b, backing, reached, op);
                 if (hostDrops && !op->use_empty())
                   for (Value &word : old)
                     word = b.select(bound(), word, 0);
                 return old;
               });
}
