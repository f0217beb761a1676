//===- gcn-bench-gpu.cpp - Times a recompiled dispatch --------------------===//
//
// Runs a capture's compute shader and a native module that does the same job,
// prints their GPU times as JSON, and fails unless they leave the same memory.
//
//===----------------------------------------------------------------------===//

#include "../gcn-run/Vulkan/Pipelines.h"
#include "Translation.h"
#include "gcn-c/Vulkan.h"
#include "gcn/Support/Files.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/JSON.h"

using namespace gcn;
using namespace gcn::vulkan;
using llvm::ArrayRef;
using llvm::StringRef;
namespace cl = llvm::cl;

static cl::opt<std::string> capturePath(cl::Positional, cl::Required,
                                        cl::desc("CAPTURE.json"));
static cl::opt<std::string> nativePath(cl::Positional, cl::Required,
                                       cl::desc("NATIVE.spv"));
static cl::list<std::string> nativeRegions(
    "bindings", cl::CommaSeparated,
    cl::desc("The region at each binding of the native module's set 0, with "
             "'uniform:' before that of a uniform buffer"));
static cl::opt<std::string>
    pushRegion("push", cl::desc("The region with the native push constants"));
static cl::list<std::string> editedPaths(
    "edited",
    cl::desc("Time this module too, with the recompiled one's bindings"));
static cl::opt<float> tolerance(
    "tolerance", cl::init(0),
    cl::desc("Compare words as floats, to this fraction of 1 or of their "
             "size; by default they must be equal"));
static cl::opt<unsigned> baseAlignment("base-alignment",
                                       cl::desc("The option base_alignment"));
static cl::opt<unsigned> rounds("rounds", cl::init(15),
                                cl::desc("How often each module is timed"));

static llvm::ExitOnError must("gcn-bench-gpu: error: ");

static std::vector<uint32_t> readWords(StringRef path) {
  auto file = must(readFile(path, kMaxCaptureBytes));
  std::vector<uint32_t> words(file->getBufferSize() / 4);
  std::memcpy(words.data(), file->getBufferStart(), 4 * words.size());
  return words;
}

namespace {
/// A buffer in the GPU's own memory, and its first content.
struct LocalBuffer {
  Buffer local, initial;
};

struct Descriptor {
  VkDescriptorType type;
  VkDescriptorBufferInfo buffer;
};

struct Dispatch {
  Interface interface;
  VkPipeline pipeline;
  std::vector<uint32_t> pushConstants;
};

class Bench {
public:
  Bench(Device &device, const Capture &capture);

  Dispatch prepareNative();
  /// Those that were edited come after it.
  std::vector<Dispatch> prepareRecompiled();

  /// In milliseconds. Memory starts from the capture's content each time.
  double time(const Dispatch &dispatch);
  /// The words of a region, as the last dispatch left them or before it.
  std::vector<uint32_t> download(size_t region);
  ArrayRef<uint32_t> getInitial(size_t region) const;

private:
  /// The caller fills `initial`.
  LocalBuffer addBuffer(uint64_t size);
  const LocalBuffer &getRegion(StringRef name) const;
  VkDescriptorBufferInfo bind(GcnRange range) const;
  Descriptor describe(const GcnStage *stage, const GcnVariant *variant,
                      uint32_t index);
  Dispatch prepare(ArrayRef<uint32_t> spirv, ArrayRef<Descriptor> descriptors,
                   ArrayRef<uint32_t> pushConstants, uint32_t subgroupSize);
  void copy(VkCommandBuffer commands, const Buffer &from, const Buffer &to,
            uint64_t size);
  void waitForAll(VkCommandBuffer commands);

  Device &device;
  const Capture &capture;
  /// The capture's regions come first.
  std::vector<LocalBuffer> buffers;
  Buffer staging;
  std::array<uint32_t, 3> groups = {};
  VkQueryPool timestamps = VK_NULL_HANDLE;
};
} // namespace

Bench::Bench(Device &device, const Capture &capture)
    : device(device), capture(capture) {
  uint64_t largest = 0;
  for (const MemoryRegion &region : capture.memory.getRegions()) {
    llvm::MutableArrayRef<uint8_t> bytes = addBuffer(region.size).initial.bytes;
    capture.memory.read(region.address, bytes);
    largest = std::max<uint64_t>(largest, bytes.size());
  }
  staging = must(device.createBuffer(largest));
  must(device.create(device.vkCreateQueryPool, device.vkDestroyQueryPool,
                     {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                      .queryType = VK_QUERY_TYPE_TIMESTAMP,
                      .queryCount = 2},
                     timestamps, "vkCreateQueryPool"));
}

LocalBuffer Bench::addBuffer(uint64_t size) {
  size = std::max<uint64_t>(llvm::alignTo(size, 4), 4);
  return buffers.emplace_back(
      LocalBuffer{must(device.createBuffer(size, /*isLocal=*/true)),
                  must(device.createBuffer(size))});
}

const LocalBuffer &Bench::getRegion(StringRef name) const {
  ArrayRef<MemoryRegion> regions = capture.memory.getRegions();
  const auto *region = std::ranges::find(regions, name, &MemoryRegion::name);
  if (region == regions.end())
    must(makeError("the capture has no region '{}'", name.str()));
  return buffers[region - regions.begin()];
}

VkDescriptorBufferInfo Bench::bind(GcnRange range) const {
  const MemoryRegion *region = capture.memory.findRegion(range.address);
  if (!region || range.address + range.bytes > llvm::alignTo(region->end(), 4))
    must(makeError("the buffer at {:#x} is not in one region", range.address));
  return {getRegion(region->name).local.handle, range.address - region->address,
          range.bytes};
}

Dispatch Bench::prepare(ArrayRef<uint32_t> spirv,
                        ArrayRef<Descriptor> descriptors,
                        ArrayRef<uint32_t> pushConstants,
                        uint32_t subgroupSize) {
  std::vector<VkDescriptorSetLayoutBinding> bindings;
  for (const Descriptor &descriptor : descriptors)
    bindings.push_back({uint32_t(bindings.size()), descriptor.type, 1,
                        VK_SHADER_STAGE_COMPUTE_BIT});
  VkPushConstantRange range{VK_SHADER_STAGE_COMPUTE_BIT, 0,
                            device.getInfo().limits().maxPushConstantsSize};
  if (4 * pushConstants.size() > range.size)
    must(makeError("the device has {} bytes of push constants", range.size));
  Interface interface = must(createInterface(device, 0, bindings, range));
  for (auto [binding, descriptor] : llvm::enumerate(descriptors)) {
    VkWriteDescriptorSet update{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                .dstSet = interface.set,
                                .dstBinding = uint32_t(binding),
                                .descriptorCount = 1,
                                .descriptorType = descriptor.type,
                                .pBufferInfo = &descriptor.buffer};
    device.vkUpdateDescriptorSets(device.handle, 1, &update, 0, nullptr);
  }
  return {interface,
          must(createComputePipeline(device, must(createModule(device, spirv)),
                                     interface.layout, subgroupSize)),
          pushConstants};
}

static ArrayRef<uint32_t> getWords(const Buffer &buffer) {
  return {reinterpret_cast<const uint32_t *>(buffer.bytes.data()),
          buffer.bytes.size() / 4};
}

Dispatch Bench::prepareNative() {
  std::vector<Descriptor> descriptors;
  for (StringRef name : nativeRegions) {
    VkDescriptorType type = name.consume_front("uniform:")
                                ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
                                : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    descriptors.push_back({type, getRegion(name).local.whole()});
  }
  ArrayRef<uint32_t> pushConstants;
  if (!pushRegion.empty())
    pushConstants = getWords(getRegion(pushRegion).initial);
  return prepare(readWords(nativePath), descriptors, pushConstants, 0);
}

Descriptor Bench::describe(const GcnStage *stage, const GcnVariant *variant,
                           uint32_t index) {
  GcnBinding binding = must(ask<gcnVariantGetBinding>(variant, index));
  auto type = VkDescriptorType(binding.descriptorType);
  if (binding.role == GCN_ROLE_BUFFER && binding.descriptorCount == 1)
    return {type,
            bind(must(ask<gcnGetBuffer>(stage, variant, index, 0)).range)};
  if (binding.role != GCN_ROLE_DATA)
    must(makeError("binding {} is not a plain buffer", binding.binding));
  auto [local, initial] = addBuffer(binding.bytes);
  must(toError(gcnWriteData(stage, variant, index, initial.bytes.data(),
                            initial.bytes.size())));
  return {type, local.whole()};
}

std::vector<Dispatch> Bench::prepareRecompiled() {
  api::Owned<GcnHost> host = must(ask<gcnHostCreate>());
  VkDeviceCreateInfo enabled = device.getEnabled();
  must(toError(gcnHostReadVulkan(host, device.getPhysical(),
                                 device.vkGetPhysicalDeviceProperties2,
                                 &enabled)));
  must(toError(gcnHostSet(host, "base_alignment", baseAlignment)));
  Translation translation(capture, host);
  must(translation.run());
  GcnDrawInfo dispatch = must(ask<gcnDrawGetInfo>(translation.getDraw()));
  if (std::to_array(dispatch.firstGroup) != std::array<uint32_t, 3>())
    must(makeError("the dispatch must start at group 0"));
  groups = std::to_array(dispatch.groupCount);

  const GcnStage *stage = gcnDrawGetStage(translation.getDraw(), 0);
  const GcnVariant *variant = translation.getVariant(0);
  GcnVariantInfo info = must(ask<gcnVariantGetInfo>(variant));
  std::vector<Descriptor> descriptors;
  for (uint32_t index = 0; index < info.bindingCount; ++index)
    descriptors.push_back(describe(stage, variant, index));
  std::vector<uint32_t> words(info.pushBytes / 4);
  must(toError(
      gcnWritePushConstants(stage, variant, words.data(), info.pushBytes)));
  ArrayRef<uint32_t> spirv(info.spirv, info.spirvBytes / 4);
  uint32_t size = info.subgroupSize;
  std::vector dispatches{prepare(spirv, descriptors, words, size)};
  for (StringRef path : editedPaths)
    dispatches.push_back(prepare(readWords(path), descriptors, words, size));
  return dispatches;
}

void Bench::copy(VkCommandBuffer commands, const Buffer &from, const Buffer &to,
                 uint64_t size) {
  VkBufferCopy all{.size = size};
  device.vkCmdCopyBuffer(commands, from.handle, to.handle, 1, &all);
}

void Bench::waitForAll(VkCommandBuffer commands) {
  VkMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                          .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                          .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT |
                                           VK_ACCESS_MEMORY_WRITE_BIT};
  device.vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                              VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 1,
                              &barrier, 0, nullptr, 0, nullptr);
}

double Bench::time(const Dispatch &dispatch) {
  must(device.submit([&](VkCommandBuffer commands) {
    constexpr VkPipelineBindPoint kPoint = VK_PIPELINE_BIND_POINT_COMPUTE;
    constexpr VkPipelineStageFlagBits kEnd =
        VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT;
    auto [layout, set] = dispatch.interface;
    waitForAll(commands);
    device.vkCmdResetQueryPool(commands, timestamps, 0, 2);
    for (const auto &[local, initial] : buffers)
      copy(commands, initial, local, initial.bytes.size());
    waitForAll(commands);
    device.vkCmdBindPipeline(commands, kPoint, dispatch.pipeline);
    if (set)
      device.vkCmdBindDescriptorSets(commands, kPoint, layout, 0, 1, &set, 0,
                                     nullptr);
    if (ArrayRef<uint32_t> words = dispatch.pushConstants; !words.empty())
      device.vkCmdPushConstants(commands, layout, VK_SHADER_STAGE_COMPUTE_BIT,
                                0, 4 * words.size(), words.data());
    auto [x, y, z] = groups;
    device.vkCmdWriteTimestamp(commands, kEnd, timestamps, 0);
    device.vkCmdDispatchBase(commands, 0, 0, 0, x, y, z);
    device.vkCmdWriteTimestamp(commands, kEnd, timestamps, 1);
    waitForAll(commands);
  }));
  uint64_t ticks[2];
  must(check(device.vkGetQueryPoolResults(device.handle, timestamps, 0, 2,
                                          sizeof ticks, ticks, sizeof ticks[0],
                                          VK_QUERY_RESULT_64_BIT |
                                              VK_QUERY_RESULT_WAIT_BIT),
             "vkGetQueryPoolResults"));
  return 1e-6 * device.getInfo().limits().timestampPeriod *
         double(ticks[1] - ticks[0]);
}

ArrayRef<uint32_t> Bench::getInitial(size_t region) const {
  return getWords(buffers[region].initial);
}

std::vector<uint32_t> Bench::download(size_t region) {
  size_t numWords = getInitial(region).size();
  must(device.submit([&](VkCommandBuffer commands) {
    copy(commands, buffers[region].local, staging, 4 * numWords);
  }));
  return getWords(staging).take_front(numWords);
}

static bool isClose(uint32_t left, uint32_t right) {
  auto x = std::bit_cast<float>(left), y = std::bit_cast<float>(right);
  return left == right ||
         (tolerance > 0 &&
          std::abs(x - y) <= tolerance * std::max(1.0f, std::abs(x)));
}

static llvm::Error compare(Bench &bench, ArrayRef<MemoryRegion> regions,
                           const Dispatch &native, const Dispatch &recompiled) {
  bench.time(native);
  std::vector<std::vector<uint32_t>> expected;
  bool hasWritten = false;
  for (size_t i = 0; i < regions.size(); ++i) {
    expected.push_back(bench.download(i));
    hasWritten = hasWritten || bench.getInitial(i) != ArrayRef(expected[i]);
  }
  if (!hasWritten)
    return makeError("the native module changes no memory");
  bench.time(recompiled);
  for (auto [i, words] : llvm::enumerate(expected)) {
    std::vector<uint32_t> found = bench.download(i);
    auto [left, right] = std::ranges::mismatch(words, found, isClose);
    if (left != words.end())
      return makeError("word {} of '{}' is {:#x}, but natively {:#x}",
                       left - words.begin(), regions[i].name, *right, *left);
  }
  return llvm::Error::success();
}

/// They take turns, so that a change of the GPU's clock falls on all.
static std::vector<double> getMedianTimes(Bench &bench,
                                          ArrayRef<Dispatch> dispatches) {
  std::vector<std::vector<double>> times(dispatches.size());
  do {
    for (auto [dispatch, own] : llvm::zip(dispatches, times))
      own.push_back(bench.time(dispatch));
  } while (times[0].size() < rounds);
  std::vector<double> medians;
  for (std::vector<double> &own : times) {
    llvm::sort(own);
    medians.push_back(own[own.size() / 2]);
  }
  return medians;
}

int main(int argc, char **argv) {
  cl::ParseCommandLineOptions(argc, argv, "Times a recompiled dispatch\n");
  Capture capture = must(loadCapture(capturePath));
  if (!capture.dispatch)
    must(makeError("the capture is not a dispatch"));
  std::unique_ptr<Device> device = must(Device::open(nullptr));
  if (!device->getInfo().limits().timestampComputeAndGraphics)
    must(makeError("the Vulkan device has no timestamps"));
  Bench bench(*device, capture);
  std::vector<Dispatch> dispatches = bench.prepareRecompiled();
  dispatches.insert(dispatches.begin(), bench.prepareNative());
  std::vector<double> times = getMedianTimes(bench, dispatches);

  const VkPhysicalDeviceProperties &about =
      device->getInfo().properties.properties;
  llvm::json::Value report = llvm::json::Object{
      {"device", about.deviceName},
      {"is_cpu", about.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU},
      {"native", times[0]},
      {"recompiled", times[1]},
      {"edited", llvm::json::Array(ArrayRef(times).drop_front(2))}};
  llvm::outs() << report << '\n';
  must(compare(bench, capture.memory.getRegions(), dispatches[0],
               dispatches[1]));
}
