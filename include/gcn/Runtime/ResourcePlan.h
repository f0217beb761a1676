//===- ResourcePlan.h - How the host finds descriptors ----------*- C++ -*-===//
//
// A plan is the slice of a shader's scalar code that leads to its descriptors
// and table constants, as straight-line steps over an array of words, the
// slots. A 64-bit value takes two slots. The array holds, in order, the draw's
// inputs, the plan's constants, and the results of the steps.
//
//===----------------------------------------------------------------------===//

#ifndef GCN_RUNTIME_RESOURCEPLAN_H
#define GCN_RUNTIME_RESOURCEPLAN_H

#include "gcn/Runtime/ImageForms.h"
#include "gcn/Runtime/ValueOps.h"
#include "gcn/Runtime/VertexFetch.h"
#include "gcn/Support/Record.h"

#include <array>
#include <vector>

namespace gcn {

/// The words that come with a draw. They are the first slots.
struct DrawInputs {
  static constexpr unsigned kCodeAddress = 32, kUserDataAddress = 34,
                            kThreadCount = 36;
  /// The scale and offset of each axis of the viewport, and six clip planes.
  static constexpr unsigned kViewport = 39, kPlanes = 45, kNumWords = 69;

  /// The USER_DATA registers, and then the words that the constants name.
  std::array<uint32_t, kNumWords> words = {};

  void setAddress(unsigned first, uint64_t address) {
    words[first] = uint32_t(address);
    words[first + 1] = uint32_t(address >> 32);
  }
};

enum class PlanAction : uint8_t {
  /// `op` on the operands.
  Compute,
  /// Reads at the address in operands 0 and 1, plus the offset in operand 2.
  Load,
  /// Reads through the V# words in operands 0 to 2, at the offset in operand 3.
  BufferLoad
};
GCN_ENUM_NAMES(PlanAction, "compute", "load", "buffer_load")

struct PlanStep {
  PlanAction action = PlanAction::Compute;
  Kind op = Kind::Add;
  uint8_t predicate = 0;
  /// The bits of the operands, and of the result. A load gives whole words.
  uint8_t width = 32;
  uint16_t resultWidth = 32;
  /// The first slot of the result, and of each operand. An operand that the
  /// step lacks repeats the first.
  uint32_t result = 0;
  std::array<uint32_t, 4> operands = {};

  unsigned getNumResults() const { return (resultWidth + 31) / 32; }

  bool operator==(const PlanStep &) const = default;
  static void fields(auto &self, auto &&visit) {
    visit("result", self.result);
    visit("action", self.action);
    visit("op", self.op);
    visit("predicate", self.predicate);
    visit("width", self.width);
    visit("result_width", self.resultWidth);
    visit("operands", self.operands);
  }
};

/// A number that only the GPU knows, but that the host can bound.
struct PlanIndex {
  /// The slot that counts from 0, and the slot that holds its last value.
  uint32_t slot = 0, last = 0;

  bool operator==(const PlanIndex &) const = default;
  static void fields(auto &self, auto &&visit) {
    visit("slot", self.slot);
    visit("last", self.last);
  }
};

enum class DescriptorKind : uint8_t { Buffer, Image, Sampler };
GCN_ENUM_NAMES(DescriptorKind, "buffer", "image", "sampler")

struct PlannedResource {
  /// In place of a slot: only the GPU knows the word. The host then binds
  /// nothing, and the plan only finds the bits for the key.
  static constexpr uint32_t kUnknown = ~0u;
  static constexpr unsigned kMaxIndices = 4;

  DescriptorKind kind = DescriptorKind::Buffer;
  /// The slot of each word of the descriptor.
  std::vector<uint32_t> words;
  /// An access takes its format and channel selects from the descriptor.
  bool formatted = false;
  /// An array has a member for each combination of its indices, with the first
  /// changing fastest. `steps` run once for each.
  std::vector<PlanIndex> indices;
  std::vector<PlanStep> steps;
  /// Each member of an array of images has room for its `FormNumbers` after its
  /// `words`.
  ImageUses image;

  bool isArray() const { return !indices.empty(); }

  bool operator==(const PlannedResource &) const = default;
  static void fields(auto &self, auto &&visit) {
    visit("kind", self.kind);
    visit("words", self.words);
    visit("formatted", self.formatted);
    visit("indices", self.indices);
    visit("steps", self.steps);
    visit("image", self.image);
  }
};

/// The part of a buffer that scalar loads read at constant offsets. The host
/// copies it among the flattened constants.
struct PlannedWindow {
  static constexpr uint32_t kMaxWords = 1024;

  uint32_t resource = 0, firstWord = 0, numWords = 0;

  bool operator==(const PlannedWindow &) const = default;
  static void fields(auto &self, auto &&visit) {
    visit("resource", self.resource);
    visit("first_word", self.firstWord);
    visit("words", self.numWords);
  }
};

struct ResourcePlan {
  /// The most `windows` and `wideBuffers`: a key has a bit for each.
  static constexpr size_t kMaxListed = 32;

  std::vector<uint32_t> constants;
  /// The slots that `steps` write, and after them those that differ between
  /// the members of an array.
  uint32_t numResults = 0, numMemberSlots = 0;
  std::vector<PlanStep> steps;
  std::vector<PlannedResource> resources;
  /// The slot of each value that the code is built for.
  std::vector<uint32_t> pinned;
  std::vector<PlannedFetch> fetches;
  std::vector<PlannedWindow> windows;
  /// The lone buffers that have an access of several words.
  std::vector<uint32_t> wideBuffers;

  /// The slots from here on are the flattened constants.
  uint32_t getFirstResult() const {
    return DrawInputs::kNumWords + constants.size();
  }
  uint32_t getFirstMemberSlot() const { return getFirstResult() + numResults; }
  uint32_t getNumSlots() const { return getFirstMemberSlot() + numMemberSlots; }

  bool operator==(const ResourcePlan &) const = default;
  static constexpr llvm::StringLiteral kName = "plan";
  static void fields(auto &self, auto &&visit) {
    visit("constants", self.constants);
    visit("results", self.numResults);
    visit("member_slots", self.numMemberSlots);
    visit("steps", self.steps);
    visit("resources", self.resources);
    visit("pinned", self.pinned);
    visit("fetches", self.fetches);
    visit("windows", self.windows);
    visit("wide_buffers", self.wideBuffers);
  }
};

} // namespace gcn

#endif // GCN_RUNTIME_RESOURCEPLAN_H
