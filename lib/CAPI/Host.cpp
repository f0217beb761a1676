//===- Host.cpp - Settings and formats ------------------------------------===//

#include "Hasher.h"
#include "Objects.h"
#include "gcn-c/Vulkan.h"
#include "gcn/Runtime/VulkanProfile.h"
#include "gcn/Support/RecordText.h"

using namespace gcn;
using namespace gcn::capi;

static_assert(GCN_UNTRACKED_ERROR == int(UntrackedAccess::Error) &&
              GCN_UNTRACKED_ZEROS == int(UntrackedAccess::Zeros));
static_assert(GCN_SHAPE_CUBE == int(ImageDim::Cube) &&
              GCN_SHAPE_2D_MSAA_ARRAY == int(ImageDim::D2MSAAArray));

GcnStatus GcnHost::change(const Settings &changed) {
  const HostProfile &profile = changed.profile;
  for (auto [name, value, most] :
       {std::tuple("subgroup_size", profile.subgroupSize, 128u),
        {"storage_alignment", profile.storageAlignment, 256u},
        {"base_alignment", std::max(changed.resolve.baseAlignment, 1u), 256u}})
    if (!llvm::isPowerOf2_32(value) || value > most)
      return misuse("{} is {}, not a power of two up to {}", name, value, most);
  if (changed.resolve.maxArrayLength > ResolveOptions::kArrayLengthLimit)
    return misuse("max_array_length is past the limit of {}",
                  ResolveOptions::kArrayLengthLimit);
  if (GcnStatus status = fail(GCN_ERROR_ARGUMENT, changed.layout.verify()))
    return status;
  settings = changed;
  hash = hashAll(profile);
  return GCN_OK;
}

GcnStatus gcnHostCreate(GcnHost **host) {
  return create(__func__, true, host,
                [](GcnHost &made) { return made.change({}); });
}

void gcnHostDestroy(GcnHost *host) { delete host; }

GcnStatus gcnHostReadVulkan(GcnHost *host, VkPhysicalDevice device,
                            PFN_vkGetPhysicalDeviceProperties2 getProperties,
                            const VkDeviceCreateInfo *enabled) {
  return enter(__func__, given(host, device, getProperties, enabled), [&] {
    Settings changed = host->settings;
    GcnStatus status =
        fail(GCN_ERROR_ARGUMENT,
             readVulkanDevice(device, getProperties, *enabled, changed.profile,
                              changed.layout, changed.resolve));
    return status ? status : host->change(changed);
  });
}

/// Calls `visit` on the field that has this name.
static GcnStatus withSetting(auto &settings, llvm::StringRef name, auto visit) {
  std::optional<GcnStatus> status;
  forEachLeafField(settings, [&](llvm::StringRef known, auto &field) {
    if (known == name)
      status = visit(field);
  });
  return status ? *status : misuse("there is no setting '{}'", name.str());
}

GcnStatus gcnHostSet(GcnHost *host, const char *name, uint32_t value) {
  return enter(__func__, given(host, name), [&] {
    Settings changed = host->settings;
    GcnStatus status = withSetting(changed, name, [&]<typename F>(F &field) {
      size_t most;
      if constexpr (std::is_enum_v<F>)
        most = getEnumNames(field).size() - 1;
      else
        most = std::numeric_limits<F>::max();
      field = F(value);
      return value <= most ? GCN_OK : misuse("{} takes 0 to {}", name, most);
    });
    return status ? status : host->change(changed);
  });
}

GcnStatus gcnHostGet(const GcnHost *host, const char *name, uint32_t *value) {
  return enter(__func__, given(host, name, value), [&] {
    Settings settings = host->settings;
    return withSetting(settings, name, [&](auto field) -> GcnStatus {
      *value = uint32_t(field);
      return GCN_OK;
    });
  });
}

const char *gcnGetSettingName(uint32_t index) {
  const char *found = nullptr;
  Settings settings;
  forEachLeafField(settings, [&](llvm::StringRef name, auto &) {
    if (index-- == 0)
      found = name.data();
  });
  return found;
}

static GcnImage toImage(const ImageDescriptor &descriptor) {
  GcnImage image{sizeof image, descriptor.isNull()};
  llvm::copy(descriptor.words, image.words);
  if (image.isNull)
    return image;
  image.address = descriptor.base();
  image.shape = GcnShape(descriptor.dim());
  std::tie(image.width, image.height, image.depth) =
      std::tuple_cat(descriptor.extent());
  image.pitch = descriptor.pitch().value_or(0);
  image.levels = descriptor.totalLevels();
  image.layers = descriptor.totalLayers();
  image.samples = descriptor.numSamples();
  TexelFormat format = descriptor.format();
  image.unitBytes = format.getBytes();
  image.unitSide = format.isCompressed() ? 4 : 1;
  image.tiling = descriptor.get(tsharp::Tiling);
  image.guestFormat = descriptor.get(tsharp::Format);
  return image;
}

GcnStatus gcnDescribeImage(GcnChip chip, const uint32_t *words,
                           GcnImage *image) {
  return enter(__func__, given(words, image), [&] {
    if (GcnStatus status = checkChip(chip))
      return status;
    ImageDescriptor descriptor{Chip(chip)};
    std::copy_n(words, descriptor.kNumWords, descriptor.words.begin());
    return writeStruct(image, toImage(descriptor));
  });
}

HostFormat capi::unwrap(GcnFormat format) {
  ChannelOrder order = std::to_array(format.order);
  if (!format.format)
    return {};
  if (order != ChannelOrder())
    return {format.format, order};
  const VulkanFormat *known = VulkanFormat::find(format.format);
  return known ? HostFormat::get(known) : HostFormat{format.format};
}

GcnFormat capi::wrap(HostFormat format) {
  GcnFormat result{format.format};
  if (unwrap(result) != format)
    llvm::copy(format.order, result.order);
  return result;
}

HostFormat FormatCallback::operator()(const ImageDescriptor &image,
                                      bool storage, HostFormat proposed) const {
  GcnFormat format = wrap(proposed);
  GcnImage described = toImage(image);
  choose(user, &described, storage, &format);
  return unwrap(format);
}

GcnStatus gcnHostSetFormatChooser(GcnHost *host, GcnFormatChooser choose,
                                  void *user) {
  return enter(__func__, host, [&]() -> GcnStatus {
    host->formatCallback = {choose, user};
    host->settings.resolve.chooseFormat =
        choose ? FormatChooser(host->formatCallback) : FormatChooser();
    return GCN_OK;
  });
}
