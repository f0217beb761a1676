//===- Resolution.h - A plan, run for one draw ------------------*- C++ -*-===//

#ifndef GCN_RUNTIME_RESOLUTION_H
#define GCN_RUNTIME_RESOLUTION_H

#include "gcn/ISA/Descriptors.h"
#include "gcn/Runtime/ResourcePlan.h"
#include "gcn/Runtime/VariantKey.h"
#include "gcn/Runtime/VertexInput.h"

namespace gcn {

class DescriptorTable;

struct GuestRange {
  uint64_t address = 0, size = 0;

  uint64_t end() const { return address + size; }
  bool operator==(const GuestRange &) const = default;
};

/// The memory that a V# describes.
GuestRange getExtent(const BufferDescriptor &descriptor);

/// Whether the range rule stops every access at the end of `getExtent`. If not,
/// an offset can lead past the last record, and the host may bind more.
bool isRawBuffer(Chip chip, const BufferDescriptor &descriptor);

struct ResolveOptions {
  static constexpr uint32_t kArrayLengthLimit = 4096;

  /// What to do about memory that the callback calls stale: have the GPU load
  /// it, or stop and name the range.
  bool loadStaleOnGPU = false;
  /// A larger set of descriptors goes through the page table. A host without
  /// non-uniform indexing of descriptor arrays gives 0. At most
  /// `kArrayLengthLimit`.
  uint32_t maxArrayLength = 64;
  /// If not 0, draws whose buffers all start at multiples of this power of two
  /// get variants of their own. Those are shorter if the host's
  /// `storageAlignment` is no more, and from 16 up they use vectors.
  uint32_t baseAlignment = 0;
  /// Copies the plan's windows, so that the GPU reads a uniform buffer.
  bool flattenBuffers = true;
  /// Puts a default in place of each null descriptor, for code with no memory.
  bool standIns = false;
  FormatChooser chooseFormat;
  /// The images and samplers that the GPU can look up; null for none yet.
  const DescriptorTable *descriptorTable = nullptr;
  VertexInputOptions vertexInput;

  static void fields(auto &self, auto &&visit) {
    visit("load_stale_on_gpu", self.loadStaleOnGPU);
    visit("max_array_length", self.maxArrayLength);
    visit("base_alignment", self.baseAlignment);
    visit("flatten_buffers", self.flattenBuffers);
    visit("stand_ins", self.standIns);
    visit("vertex_input", self.vertexInput);
  }
};

/// What the host binds for one draw. A host keeps one for each thread and slot,
/// and uses it again and again.
class Resolution {
public:
  /// Makes room, so that running this plan never allocates.
  void reserve(const ResourcePlan &plan, const ResolveOptions &options);

  /// Runs the plan. Returns false if it met stale memory that the GPU is not to
  /// load; the last of `getRangesRead` is then the range to flush.
  bool run(Chip chip, const ResourcePlan &plan, const DrawInputs &inputs,
           MemoryReader read, const ResolveOptions &options);

  VariantKey key;

  /// A descriptor of a resource that is not paged. The last members of an array
  /// may be null.
  llvm::ArrayRef<uint32_t> getDescriptor(unsigned resource,
                                         unsigned member = 0) const;
  BufferDescriptor getBuffer(unsigned resource, unsigned member = 0) const;
  ImageDescriptor getImage(unsigned resource, unsigned member = 0) const;
  SamplerDescriptor getSampler(unsigned resource, unsigned member = 0) const;

  /// By location. There are none but for a Vulkan vertex shader.
  llvm::ArrayRef<VertexAttribute> getAttributes() const { return attributes; }

  /// The words of `DrawInputs`.
  llvm::ArrayRef<uint32_t> getInputs() const {
    return llvm::ArrayRef(slots).take_front(DrawInputs::kNumWords);
  }
  /// The plan's slots from its first result, then the members of each array,
  /// and then the copied windows.
  llvm::ArrayRef<uint32_t> getConstants() const {
    return llvm::ArrayRef(slots).drop_front(firstResult);
  }
  /// The resolution holds until one of these changes.
  llvm::ArrayRef<GuestRange> getRangesRead() const { return rangesRead; }

private:
  friend class AttributeResolver;
  friend class ImageResolver;
  friend class PlanRunner;

  void reserveImages(const ResourcePlan &plan);
  void describeImages(const ResourcePlan &plan, const ResolveOptions &options);
  void describeAttributes(const ResourcePlan &plan,
                          const VertexInputOptions &options, bool metStale);

  /// Where a resource's words are: in `slots` for an array, else in `singles`.
  struct Place {
    uint32_t first, numWords;
  };

  /// The room that each resource has in `singles`: that of an array's image.
  static constexpr size_t kMaxWords =
      ImageDescriptor::kNumWords + FormNumbers::kNumWords;

  std::vector<uint32_t> slots, singles;
  std::vector<Place> places;
  /// For each slot, once the draw has met stale memory.
  std::vector<uint8_t> stale;
  std::vector<GuestRange> rangesRead;
  std::vector<VertexAttribute> attributes;
  uint32_t firstResult = 0;
  Chip chip = Chip::GFX700;
};

} // namespace gcn

#endif // GCN_RUNTIME_RESOLUTION_H
