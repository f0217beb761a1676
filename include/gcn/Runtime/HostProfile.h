//===- HostProfile.h - What the host can do, and asks for -------*- C++ -*-===//

#ifndef GCN_RUNTIME_HOSTPROFILE_H
#define GCN_RUNTIME_HOSTPROFILE_H

#include "llvm/ADT/StringRef.h"

#include <cstdint>

namespace gcn {

/// The Vulkan device. The defaults are a desktop GPU with Vulkan 1.3.
struct HostProfile {
  /// The size at which the host runs a module that requires one.
  uint32_t subgroupSize = 32;
  /// A subgroup's invocations always run in step, so they need no control
  /// barrier. lavapipe must have this: it takes one for the workgroup's.
  bool subgroupsInStep = false;
  uint32_t maxSharedMemory = 32768;
  uint32_t maxWorkgroupInvocations = 1024;

  bool int64Atomics = true;
  bool sharedInt64Atomics = false;
  bool storage8 = true, storage16 = true;
  bool float16 = true, float64 = true;
  /// robustBufferAccess2 is on, and checks storage buffers to the word.
  bool robustBuffers = true;
  /// robustImageAccess2 is on.
  bool robustImages = true;
  /// shaderResourceMinLod and shaderImageInt64Atomics.
  bool minLod = true, imageInt64Atomics = true;
  /// shaderSampledImageArrayNonUniformIndexing, and that for storage images.
  bool imageIndexing = true;
  /// minStorageBufferOffsetAlignment: a power of two, at most 256.
  uint32_t storageAlignment = 16;

  /// For f32 and f64, and for f16.
  bool fusedFma = true, fusedFma16 = true;
  /// PackHalf2x16 is known to round toward zero, as it does on RADV.
  bool packHalfTowardZero = false;
  /// Which execution modes of VK_KHR_shader_float_controls each width has.
  bool flushDenormals32 = false, keepDenormals32 = false;
  bool keepDenormals16 = true, keepDenormals64 = false;
  bool preserveSpecials = true;
  /// Which rounding modes the floats of every width have.
  bool roundToNearest = true, roundToZero = false;

  /// Makes 64-bit values from words with a shift and an add. At subgroup size
  /// 16, lavapipe 26.2 overruns its stack on the usual bit cast.
  bool joinByShifts = false;
  /// Puts each load through the page table in a loop of one round. lavapipe
  /// runs a short branch with no lane active, and does not mask a uniform load.
  bool guardPagedLoads = false;
  /// Builds Trunc and RoundEven of an f64 from Floor and Ceil. lavapipe gets
  /// them wrong where a subgroup's doubles do not fit one register of the CPU.
  bool roundDoublesByFloor = false;
  /// The locations between two stages.
  uint32_t maxVaryings = 32;
  /// The width and height of the largest viewport.
  uint32_t maxViewport = 16384;
  bool geometryShader = true, barycentrics = false, stencilExport = false;
  /// A geometry shader's input locations, instances and output vertices, and
  /// the components of all those vertices.
  uint32_t maxGeometryInputs = 32, maxGeometryInvocations = 32;
  uint32_t maxGeometryVertices = 256, maxGeometryComponents = 1024;
  /// For faulty drivers. The pixel shader discards by the clip distances, and
  /// interpolates from the values at the vertices.
  bool clipByDiscard = false, interpolateByHand = false;
  /// For a host whose f64 is missing, slow or faulty. It is not exact.
  bool f64AsF32 = false;

  bool operator==(const HostProfile &) const = default;
  static constexpr llvm::StringLiteral kName = "host";
  static void fields(auto &self, auto &&visit) {
    visit("subgroup_size", self.subgroupSize);
    visit("subgroups_in_step", self.subgroupsInStep);
    visit("max_shared_memory", self.maxSharedMemory);
    visit("max_workgroup_invocations", self.maxWorkgroupInvocations);
    visit("int64_atomics", self.int64Atomics);
    visit("shared_int64_atomics", self.sharedInt64Atomics);
    visit("storage8", self.storage8);
    visit("storage16", self.storage16);
    visit("float16", self.float16);
    visit("float64", self.float64);
    visit("robust_buffers", self.robustBuffers);
    visit("storage_alignment", self.storageAlignment);
    visit("robust_images", self.robustImages);
    visit("min_lod", self.minLod);
    visit("image_int64_atomics", self.imageInt64Atomics);
    visit("image_indexing", self.imageIndexing);
    visit("fused_fma", self.fusedFma);
    visit("fused_fma16", self.fusedFma16);
    visit("pack_half_toward_zero", self.packHalfTowardZero);
    visit("flush_denormals32", self.flushDenormals32);
    visit("keep_denormals32", self.keepDenormals32);
    visit("keep_denormals16", self.keepDenormals16);
    visit("keep_denormals64", self.keepDenormals64);
    visit("preserve_specials", self.preserveSpecials);
    visit("round_to_nearest", self.roundToNearest);
    visit("round_to_zero", self.roundToZero);
    visit("join_by_shifts", self.joinByShifts);
    visit("guard_paged_loads", self.guardPagedLoads);
    visit("round_doubles_by_floor", self.roundDoublesByFloor);
    visit("max_varyings", self.maxVaryings);
    visit("max_viewport", self.maxViewport);
    visit("geometry_shader", self.geometryShader);
    visit("max_geometry_inputs", self.maxGeometryInputs);
    visit("max_geometry_invocations", self.maxGeometryInvocations);
    visit("max_geometry_vertices", self.maxGeometryVertices);
    visit("max_geometry_components", self.maxGeometryComponents);
    visit("barycentrics", self.barycentrics);
    visit("stencil_export", self.stencilExport);
    visit("clip_by_discard", self.clipByDiscard);
    visit("interpolate_by_hand", self.interpolateByHand);
    visit("f64_as_f32", self.f64AsF32);
  }
};

} // namespace gcn

#endif // GCN_RUNTIME_HOSTPROFILE_H
