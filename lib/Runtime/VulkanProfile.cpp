//===- VulkanProfile.cpp - A host's settings from its device --------------===//

#include "gcn/Runtime/VulkanProfile.h"

#include "gcn/Support/Error.h"

using namespace gcn;

#define TYPE(name) VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##name

namespace {
/// What a device was created with.
struct Enabled {
  const VkDeviceCreateInfo &device;

  /// Zeros if the chain has no such struct.
  template <typename Features>
  Features find(VkStructureType type) const {
    for (const auto *link =
             static_cast<const VkBaseInStructure *>(device.pNext);
         link; link = link->pNext)
      if (link->sType == type)
        return *reinterpret_cast<const Features *>(link);
    return {};
  }

  bool hasExtension(llvm::StringRef name) const {
    return llvm::is_contained(llvm::ArrayRef(device.ppEnabledExtensionNames,
                                             device.enabledExtensionCount),
                              name);
  }

  VkPhysicalDeviceFeatures core =
      device.pEnabledFeatures
          ? *device.pEnabledFeatures
          : find<VkPhysicalDeviceFeatures2>(TYPE(FEATURES_2)).features;
  VkPhysicalDeviceVulkan11Features v11 =
      find<decltype(v11)>(TYPE(VULKAN_1_1_FEATURES));
  VkPhysicalDeviceVulkan12Features v12 =
      find<decltype(v12)>(TYPE(VULKAN_1_2_FEATURES));
};
} // namespace

#define FEATURE(Struct, type, member)                                          \
  enabled.find<VkPhysicalDevice##Struct>(TYPE(type)).member
/// One that is in its extension's struct, or in that of a Vulkan version.
#define PROMOTED(version, Struct, type, member)                                \
  (enabled.version.member || FEATURE(Struct, type, member))

static void readFeatures(const Enabled &enabled, HostProfile &host) {
  host.int64Atomics =
      PROMOTED(v12, ShaderAtomicInt64Features, SHADER_ATOMIC_INT64_FEATURES,
               shaderBufferInt64Atomics);
  host.sharedInt64Atomics =
      PROMOTED(v12, ShaderAtomicInt64Features, SHADER_ATOMIC_INT64_FEATURES,
               shaderSharedInt64Atomics);
  host.storage8 = PROMOTED(v12, 8BitStorageFeatures, 8BIT_STORAGE_FEATURES,
                           storageBuffer8BitAccess);
  host.storage16 = PROMOTED(v11, 16BitStorageFeatures, 16BIT_STORAGE_FEATURES,
                            storageBuffer16BitAccess);
  host.float16 = enabled.core.shaderInt16 &&
                 PROMOTED(v12, ShaderFloat16Int8Features,
                          SHADER_FLOAT16_INT8_FEATURES, shaderFloat16);
  host.float64 = enabled.core.shaderFloat64;
  host.f64AsF32 = !host.float64;
  auto robustness = enabled.find<VkPhysicalDeviceRobustness2FeaturesEXT>(
      TYPE(ROBUSTNESS_2_FEATURES_EXT));
  host.robustBuffers =
      robustness.robustBufferAccess2 && robustness.nullDescriptor;
  host.robustImages = robustness.robustImageAccess2;
  host.minLod = enabled.core.shaderResourceMinLod;
  host.imageInt64Atomics =
      FEATURE(ShaderImageAtomicInt64FeaturesEXT,
              SHADER_IMAGE_ATOMIC_INT64_FEATURES_EXT, shaderImageInt64Atomics);
  host.geometryShader = enabled.core.geometryShader;
  host.barycentrics = FEATURE(FragmentShaderBarycentricFeaturesKHR,
                              FRAGMENT_SHADER_BARYCENTRIC_FEATURES_KHR,
                              fragmentShaderBarycentric);
  host.stencilExport =
      enabled.hasExtension(VK_EXT_SHADER_STENCIL_EXPORT_EXTENSION_NAME);
}

/// Descriptor arrays and the page table.
static void readTiers(const Enabled &enabled, HostProfile &host,
                      LayoutOptions &layout, ResolveOptions &resolve) {
#define INDEXES(Kind)                                                          \
  PROMOTED(v12, DescriptorIndexingFeatures, DESCRIPTOR_INDEXING_FEATURES,      \
           shader##Kind##ArrayNonUniformIndexing)
  host.imageIndexing = INDEXES(SampledImage) && INDEXES(StorageImage);
  if (!INDEXES(StorageBuffer) || !host.imageIndexing)
    resolve.maxArrayLength = 0;
  if (!enabled.core.shaderInt64 ||
      !PROMOTED(v12, BufferDeviceAddressFeatures,
                BUFFER_DEVICE_ADDRESS_FEATURES, bufferDeviceAddress))
    layout.untracked = UntrackedAccess::Error;
}

static void readLimits(const VkPhysicalDeviceLimits &limits,
                       HostProfile &host) {
  host.maxSharedMemory = limits.maxComputeSharedMemorySize;
  host.maxWorkgroupInvocations = limits.maxComputeWorkGroupInvocations;
  host.storageAlignment = limits.minStorageBufferOffsetAlignment;
  host.maxVaryings = std::min(limits.maxVertexOutputComponents,
                              limits.maxFragmentInputComponents) /
                     4;
  // The limit on inputs counts built-ins, which the ring does without.
  host.maxGeometryInputs = std::min(limits.maxGeometryInputComponents,
                                    limits.maxVertexOutputComponents) /
                           4;
  host.maxGeometryInvocations = limits.maxGeometryShaderInvocations;
  host.maxGeometryVertices = limits.maxGeometryOutputVertices;
  host.maxGeometryComponents = limits.maxGeometryTotalOutputComponents;
  host.maxViewport =
      std::min({HostProfile().maxViewport, limits.maxViewportDimensions[0],
                limits.maxViewportDimensions[1]});
}

static bool hasDivisors(const Enabled &enabled) {
  return enabled.hasExtension(VK_EXT_VERTEX_ATTRIBUTE_DIVISOR_EXTENSION_NAME) &&
         FEATURE(VertexAttributeDivisorFeaturesEXT,
                 VERTEX_ATTRIBUTE_DIVISOR_FEATURES_EXT,
                 vertexAttributeInstanceRateDivisor);
}

static void readVertexLimits(const VkPhysicalDeviceLimits &limits,
                             uint32_t maxDivisor, VertexInputOptions &options) {
  options.maxAttributes =
      std::min(limits.maxVertexInputAttributes, limits.maxVertexInputBindings);
  options.maxStride = limits.maxVertexInputBindingStride;
  options.maxDivisor = std::max(maxDivisor, 1u);
}

static void readFloatControls(const VkPhysicalDeviceVulkan12Properties &floats,
                              HostProfile &host) {
  host.flushDenormals32 = floats.shaderDenormFlushToZeroFloat32;
  host.keepDenormals32 = floats.shaderDenormPreserveFloat32;
  host.keepDenormals16 = floats.shaderDenormPreserveFloat16;
  host.keepDenormals64 = floats.shaderDenormPreserveFloat64;
  host.preserveSpecials = floats.shaderSignedZeroInfNanPreserveFloat16 &&
                          floats.shaderSignedZeroInfNanPreserveFloat32 &&
                          floats.shaderSignedZeroInfNanPreserveFloat64;
  host.roundToNearest = floats.shaderRoundingModeRTEFloat16 &&
                        floats.shaderRoundingModeRTEFloat32 &&
                        floats.shaderRoundingModeRTEFloat64;
  host.roundToZero = floats.shaderRoundingModeRTZFloat16 &&
                     floats.shaderRoundingModeRTZFloat32 &&
                     floats.shaderRoundingModeRTZFloat64;
}

/// What no feature or property tells of.
static void readDriver(VkDriverId driver, uint32_t version, HostProfile &host) {
  bool isLavapipe = driver == VK_DRIVER_ID_MESA_LLVMPIPE;
  // lavapipe 22.3 does not fuse, and 26.2 does.
  host.fusedFma = !isLavapipe || version >= VK_MAKE_API_VERSION(0, 26, 0, 0);
  host.fusedFma16 = !isLavapipe;
  host.subgroupsInStep = isLavapipe;
  host.guardPagedLoads = isLavapipe;
  host.roundDoublesByFloor = isLavapipe;
  host.joinByShifts = isLavapipe && host.subgroupSize > 8;
  host.packHalfTowardZero = driver == VK_DRIVER_ID_MESA_RADV;
}

llvm::Error
gcn::readVulkanDevice(VkPhysicalDevice device,
                      PFN_vkGetPhysicalDeviceProperties2 getProperties,
                      const VkDeviceCreateInfo &enabled, HostProfile &profile,
                      LayoutOptions &layout, ResolveOptions &resolve) {
  VkPhysicalDeviceProperties2 all{TYPE(PROPERTIES_2)};
  getProperties(device, &all);
  if (all.properties.apiVersion < VK_API_VERSION_1_3)
    return makeError("the Vulkan device {} does not have Vulkan 1.3",
                     all.properties.deviceName);
  VkPhysicalDeviceVulkan12Properties v12{TYPE(VULKAN_1_2_PROPERTIES)};
  VkPhysicalDeviceVulkan11Properties v11{TYPE(VULKAN_1_1_PROPERTIES), &v12};
  VkPhysicalDeviceVertexAttributeDivisorPropertiesEXT divisors{
      TYPE(VERTEX_ATTRIBUTE_DIVISOR_PROPERTIES_EXT)};
  all.pNext = &v11;
  if (hasDivisors({enabled}))
    v12.pNext = &divisors;
  getProperties(device, &all);

  profile.subgroupSize = v11.subgroupSize;
  layout.pushLimit = all.properties.limits.maxPushConstantsSize;
  readFeatures({enabled}, profile);
  readTiers({enabled}, profile, layout, resolve);
  readLimits(all.properties.limits, profile);
  readVertexLimits(all.properties.limits, divisors.maxVertexAttribDivisor,
                   resolve.vertexInput);
  readFloatControls(v12, profile);
  readDriver(v12.driverID, all.properties.driverVersion, profile);
  return llvm::Error::success();
}
