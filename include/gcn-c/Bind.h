//===- Bind.h - What to bind for one draw -------------------------*- C -*-===//
//
// These take a stage and a variant that matches it. They do not allocate.
//
//===----------------------------------------------------------------------===//

#ifndef GCN_C_BIND_H
#define GCN_C_BIND_H

#include "gcn-c/Variant.h"

/// Writes the variant's `pushBytes`. `count` is the room in `bytes`.
GCN_API GcnStatus gcnWritePushConstants(const GcnStage *stage,
                                        const GcnVariant *variant, void *bytes,
                                        size_t count);

/// Writes the `bytes` of a binding with GCN_ROLE_DATA.
GCN_API GcnStatus gcnWriteData(const GcnStage *stage, const GcnVariant *variant,
                               uint32_t index, void *bytes, size_t count);

typedef struct GcnBuffer {
  uint32_t size;
  /// The hardware lets an offset lead past the last record. Such an access is
  /// exact only if the host binds that far, which it may.
  GcnBool isOpenEnded;
  /// Its address suits the device. The host may bind less where memory is
  /// unmapped, and a null descriptor for no bytes. With a `base_alignment` of
  /// 16 or more, a length other than this one must be a multiple of 16.
  GcnRange range;
} GcnBuffer;

GCN_API GcnStatus gcnGetBuffer(const GcnStage *stage, const GcnVariant *variant,
                               uint32_t index, uint32_t member,
                               GcnBuffer *buffer);

/// The content of a VkImageViewCreateInfo.
typedef struct GcnImageView {
  uint32_t size;
  /// The module makes no use of this member. The host binds a null descriptor,
  /// or any view of `viewType`, and no later field is filled.
  GcnBool isNull;
  uint32_t viewType;
  /// The T#, for gcnDescribeImage.
  uint32_t words[8];
  uint32_t format;
  uint32_t components[4];
  uint32_t baseMipLevel, levelCount, baseArrayLayer, layerCount;
  /// For VK_EXT_image_view_min_lod.
  float minLod;
} GcnImageView;

GCN_API GcnStatus gcnGetImageView(const GcnStage *stage,
                                  const GcnVariant *variant, uint32_t index,
                                  uint32_t member, GcnImageView *view);

/// The content of a VkSamplerCreateInfo. Coordinates are always normalized.
typedef struct GcnSampler {
  uint32_t size;
  /// The entry of the guest's table of border colours, which replaces
  /// `borderColor` on a host with VK_EXT_custom_border_color; or GCN_NONE.
  uint32_t borderIndex;
  /// What Vulkan has no state for, or null. The text is static.
  const char *approximated;
  /// The S#.
  uint32_t words[4];
  uint32_t magFilter, minFilter, mipmapMode;
  uint32_t addressModes[3];
  float mipLodBias, minLod, maxLod;
  /// 1 turns it off.
  float maxAnisotropy;
  GcnBool compareEnable;
  uint32_t compareOp, borderColor, reductionMode;
  /// For VK_EXT_non_seamless_cube_map.
  GcnBool nonSeamlessCube;
} GcnSampler;

GCN_API GcnStatus gcnGetSampler(const GcnStage *stage,
                                const GcnVariant *variant, uint32_t index,
                                uint32_t member, GcnSampler *sampler);

#endif // GCN_C_BIND_H
