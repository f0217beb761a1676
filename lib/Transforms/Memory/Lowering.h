//===- Lowering.h - What the parts of lower-memory share --------*- C++ -*-===//
//
// The layers, from the bottom: a `Backing` is host memory that is read and
// written by the word. A `Place` is a guest address: where its bytes lie in a
// backing, and which are in range. The accesses work on any place.
//
//===----------------------------------------------------------------------===//

#ifndef GCN_TRANSFORMS_MEMORY_LOWERING_H
#define GCN_TRANSFORMS_MEMORY_LOWERING_H

#include "gcn/Analysis/KnownBits.h"
#include "gcn/Dialect/Builder.h"
#include "gcn/Dialect/HostOps.h"
#include "gcn/Dialect/MemoryOps.h"
#include "gcn/ISA/Descriptors.h"
#include "gcn/Runtime/HostProfile.h"

namespace gcn::memory {

using mlir::Value;
using Values = Builder::Values;

/// A driver may compute a byte offset in 32 bits. Offsets stop here, past any
/// binding, so that adding the base and a displacement cannot wrap.
constexpr uint32_t kFarOffset = 0xfffe0000, kMaxDisplacement = 0x10000;

/// The most zeros that follow LDS, for loads past its end to read.
constexpr uint32_t kMaxZeroWords = 4;

/// A builder that also folds by what is known of ranges.
class RangeBuilder : public Builder {
public:
  explicit RangeBuilder(amdgcn::ShaderOp shader);

  /// Unsigned `a < b`.
  Value isBelow(Value a, Value b);
  Value subtractOrZero(Value a, Value b);
  /// `a && b` and `a || b`, where `b` is built only if it matters.
  Value both(Value a, llvm::function_ref<Value()> b) {
    return isFalse(a) ? a : bitAnd(a, b());
  }
  Value either(Value a, llvm::function_ref<Value()> b) {
    return isTrue(a) ? a : bitOr(a, b());
  }
  Value isAligned(Value value, unsigned alignment);
  /// A constant if its bits are known.
  Value getField(Value word, DescriptorField field);
  Value widen(Value word) { return pack(word, u32(0)); }

  const ShaderState &state;
  const HostProfile &host;
  KnownBitsAnalysis facts;
};

struct Backing {
  enum class Kind : uint8_t {
    /// A binding, whose length only the host knows.
    Binding,
    /// A buffer with a window of `words` for this group.
    Window,
    Workgroup,
    /// No other lane sees it: an array, or a window.
    Private,
    /// Guest memory, which `translate_address` turns into a `Pointer`.
    Paged,
    Pointer
  };

  Kind kind;
  /// Null for paged memory, and where `words` is 0.
  Value object;
  /// Word `i` of the `words` is word `first + i * stride` of the object.
  uint32_t words = 0;
  Value first;
  uint32_t stride = 1;
  /// For paged memory.
  bool coherent = false;
  /// For a binding: no aligned vector straddles its end.
  bool vectors = false;
  /// Where zeros can follow the `words`: how many of them accesses need.
  unsigned *zeroWords = nullptr;

  bool isPaged() const { return kind == Kind::Paged; }
};

/// A byte of a backing: `bytes` plus `words` whole words. `bytes` is an i64
/// guest address in paged memory, and otherwise an i32.
struct Position {
  Value bytes;
  uint32_t words = 0;
  /// Of the sum, up to 16.
  unsigned alignment = 1;
};

/// `bytes + displacement`, modulo 2^32 for an i32.
Position makePosition(RangeBuilder &b, Value bytes, uint32_t displacement = 0);
Position advance(RangeBuilder &b, Position position, Value delta);

class Place {
public:
  virtual ~Place() = default;

  /// Where the byte `delta` past the address lies.
  virtual Position locate(Value delta) = 0;
  /// The range check of the `size` bytes there, as one unit.
  virtual Value contains(Value delta, unsigned size) = 0;

  Backing backing;
  /// Whether the words of an access follow one another in the backing. The
  /// bytes of each word always do.
  Value linear;
  /// A word of the backing is in range just where the host lets it be reached.
  bool hostChecks = false;
  /// The range is the whole backing, and zeros follow it.
  bool endsInZeros = false;
};

/// An address in a window on a backing, or in paged memory.
class LinearPlace final : public Place {
public:
  /// `offset + immediate` is in the `limit` bytes from `base`.
  LinearPlace(RangeBuilder &b, const Backing &backing, Value base, Value offset,
              int32_t immediate, Value limit);
  LinearPlace(RangeBuilder &b, Value address, bool coherent);

  Position locate(Value delta) override { return advance(b, start, delta); }
  Value contains(Value delta, unsigned size) override;

private:
  RangeBuilder &b;
  Position start;
  /// Null where there is no range.
  Value offset, limit;
};

/// Whether `start + delta < limit`, with no wrapping.
Value startsBelow(RangeBuilder &b, Value start, Value delta, Value limit);

//===----------------------------------------------------------------------===//
// Words of a backing. `word` counts from the word that holds the position.
//===----------------------------------------------------------------------===//

/// The index for host ops that access `size` bytes at a time.
Value getIndex(RangeBuilder &b, const Backing &backing, Position position,
               unsigned word = 0, unsigned size = 4);
/// False past the end of a binding, which may be shorter than its V# says.
Value isBound(RangeBuilder &b, const Backing &backing, Position position,
              unsigned word = 0);

/// Harmless at any position in any backing but a pointer. A word whose bit in
/// `wanted` is clear may come back as zero.
Values loadWords(RangeBuilder &b, const Backing &backing, Position position,
                 unsigned count, unsigned wanted);
/// These need a position that is aligned and in range, or that the host checks.
void storeWords(RangeBuilder &b, const Backing &backing, Position position,
                llvm::ArrayRef<Value> words);
void storeNarrow(RangeBuilder &b, const Backing &backing, Position position,
                 Value value, unsigned size);

/// Replaces an i32 or i64 at once with `change` of it, and returns the old one.
Value update(RangeBuilder &b, const Backing &backing, Value index,
             mlir::Type type, llvm::function_ref<Value(Value)> change);

/// Runs `body` where `condition` holds and the byte is mapped, with a pointer
/// in place of paged memory. Elsewhere the results are zero.
Values reach(RangeBuilder &b, const Backing &backing, Position position,
             Value condition, bool write,
             llvm::function_ref<Values(const Backing &, Position)> body);

//===----------------------------------------------------------------------===//
// Accesses
//===----------------------------------------------------------------------===//

/// How many bytes an access moves, and how they are checked.
struct Extent {
  /// 1, 2, or a multiple of 4.
  unsigned size;
  /// Only the first word is checked against the range, instead of each.
  bool checkedOnce = false;
  /// If not null, the real size: 1, 2, or a multiple of 4, up to `size`.
  Value length;
};

/// The bits past the extent's end are not defined.
Values load(RangeBuilder &b, Place &place, Value active, Extent extent,
            unsigned wanted = ~0u);
void store(RangeBuilder &b, Place &place, Value active, Extent extent,
           llvm::ArrayRef<Value> words);
Values atomic(RangeBuilder &b, Place &place, Value active, amdgcn::AtomicOp op);

/// `word3` is that of the V#.
Values loadFormatted(RangeBuilder &b, Place &place, Value word3,
                     amdgcn::LoadFormatOp op);
void storeFormatted(RangeBuilder &b, Place &place, Value word3,
                    amdgcn::StoreFormatOp op);

} // namespace gcn::memory

#endif // GCN_TRANSFORMS_MEMORY_LOWERING_H
