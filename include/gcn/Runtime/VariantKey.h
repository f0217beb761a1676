//===- VariantKey.h - The draw state that changes the code ------*- C++ -*-===//

#ifndef GCN_RUNTIME_VARIANTKEY_H
#define GCN_RUNTIME_VARIANTKEY_H

#include "gcn/Runtime/ImageForms.h"
#include "gcn/Runtime/StageKey.h"
#include "gcn/Runtime/VertexFetch.h"

#include <vector>

namespace gcn {

struct ResourceKey {
  /// The bits of these descriptor words that the code is built for. No address
  /// or size is among them.
  uint32_t word1 = 0, word3 = 0;
  /// The length of the descriptor array; 0 for a lone descriptor.
  uint32_t count = 0;
  /// The shader reaches it through the page table or the descriptor table.
  /// A host that cannot bind a resolved buffer may set this.
  bool paged = false;
  /// The word is not known ahead, so the shader reads its bits.
  bool dynamicWord1 = false, dynamicWord3 = false;
  /// The base is not a multiple of 4.
  bool misaligned = false;

  bool operator==(const ResourceKey &) const = default;
  static void fields(auto &self, auto &&visit) {
    visit("word1", self.word1);
    visit("word3", self.word3);
    visit("count", self.count);
    visit("paged", self.paged);
    visit("dynamic_word1", self.dynamicWord1);
    visit("dynamic_word3", self.dynamicWord3);
    visit("misaligned", self.misaligned);
  }
};

/// Two draws of one program with equal keys can use the same module.
struct VariantKey {
  /// One for each resource of the plan.
  std::vector<ResourceKey> resources;
  /// If not 0, the base of every bound buffer is a multiple of this.
  uint32_t baseAlignment = 0;
  /// A bit for each of the plan's `wideBuffers` that is whole vectors of 16
  /// bytes, and for each of its `windows` that the host has copied.
  uint32_t vectorBuffers = 0, copiedWindows = 0;
  /// The planned loads that the GPU does itself, as the CPU's copy is stale.
  /// Each is named by the slot of its result, in rising order.
  std::vector<uint32_t> gpuLoads;
  /// The tessellation constants, as `ResourcePlan::pinned` lists them.
  std::vector<uint32_t> pinned;
  /// The host copies it from a `LinkedStage` before `resolve`, which reads it.
  StageKey stage;
  ImageKey images;
  /// By location.
  std::vector<AttributeKey> attributes;

  uint64_t hash() const { return hashField(*this); }

  bool operator==(const VariantKey &) const = default;
  static constexpr llvm::StringLiteral kName = "key";
  static void fields(auto &self, auto &&visit) {
    visit("resources", self.resources);
    visit("base_alignment", self.baseAlignment);
    visit("vector_buffers", self.vectorBuffers);
    visit("copied_windows", self.copiedWindows);
    visit("gpu_loads", self.gpuLoads);
    visit("pinned", self.pinned);
    visit("stage", self.stage);
    visit("images", self.images);
    visit("attributes", self.attributes);
  }
};

} // namespace gcn

#endif // GCN_RUNTIME_VARIANTKEY_H
