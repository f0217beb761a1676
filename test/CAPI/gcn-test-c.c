//===- gcn-test-c.c - The interface's rules, from C99 ---------------------===//

#include "gcn-c/Vulkan.h"
#include "gcn-c/gcn.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void expect(int holds, int line) {
  if (holds)
    return;
  fprintf(stderr, "line %d fails; the last error is: %s\n", line,
          gcnGetError());
  exit(1);
}
#define EXPECT(holds) expect(holds, __LINE__)
#define OK(call) EXPECT((call) == GCN_OK)
#define FAILS(call, status, text)                                              \
  EXPECT((call) == (status) && strstr(gcnGetError(), text))
#define MISUSE(call, text) FAILS(call, GCN_ERROR_ARGUMENT, text)
#define TYPE(name) .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##name

static uint32_t get(const GcnHost *host, const char *name) {
  uint32_t value;
  OK(gcnHostGet(host, name, &value));
  return value;
}

static void testSettings(GcnHost *host) {
  EXPECT(gcnGetVersion() == GCN_VERSION);
  uint32_t count = 0;
  for (const char *name; (name = gcnGetSettingName(count)); ++count)
    OK(gcnHostSet(host, name, get(host, name)));
  EXPECT(count > 30);
  MISUSE(gcnHostSet(host, "clip_by_discrad", 1),
         "gcnHostSet: there is no setting 'clip_by_discrad'");
  MISUSE(gcnHostSet(host, "clip_by_discard", 2), "takes 0 to 1");
  MISUSE(gcnHostSet(host, "untracked", 3), "takes 0 to 2");
  MISUSE(gcnHostSet(host, "subgroup_size", 24), "not a power of two");
  MISUSE(gcnHostSet(host, "page_bits", 11), "12 to 24");
  MISUSE(gcnHostSet(NULL, "page_bits", 12), "null");
  EXPECT(get(host, "subgroup_size") == 32 && get(host, "page_bits") == 16);
}

static uint32_t apiVersion = VK_API_VERSION_1_3;

static void VKAPI_PTR getProperties(VkPhysicalDevice device,
                                    VkPhysicalDeviceProperties2 *all) {
  all->properties.apiVersion = apiVersion;
  all->properties.limits.minStorageBufferOffsetAlignment = 4;
  all->properties.limits.maxPushConstantsSize = 256;
  for (VkBaseOutStructure *link = all->pNext; link; link = link->pNext) {
    if (link->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES)
      ((VkPhysicalDeviceVulkan11Properties *)link)->subgroupSize = 64;
    if (link->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES)
      ((VkPhysicalDeviceVulkan12Properties *)link)->driverID =
          VK_DRIVER_ID_MESA_RADV;
  }
}

static void testVulkan(void) {
  GcnHost *host;
  OK(gcnHostCreate(&host));
  VkPhysicalDevice device = (VkPhysicalDevice)host;
  VkPhysicalDevice8BitStorageFeatures bytes = {TYPE(8BIT_STORAGE_FEATURES),
                                               .storageBuffer8BitAccess = 1};
  VkPhysicalDeviceVulkan11Features v11 = {TYPE(VULKAN_1_1_FEATURES),
                                          .pNext = &bytes,
                                          .storageBuffer16BitAccess = 1};
  VkPhysicalDeviceFeatures core = {.shaderFloat64 = 1};
  const char *extension = VK_EXT_SHADER_STENCIL_EXPORT_EXTENSION_NAME;
  VkDeviceCreateInfo enabled = {.pNext = &v11,
                                .pEnabledFeatures = &core,
                                .enabledExtensionCount = 1,
                                .ppEnabledExtensionNames = &extension};
  OK(gcnHostReadVulkan(host, device, getProperties, &enabled));
  EXPECT(get(host, "storage8") && get(host, "storage16"));
  EXPECT(get(host, "float64") && !get(host, "float16"));
  EXPECT(get(host, "stencil_export") && !get(host, "robust_buffers"));
  EXPECT(get(host, "subgroup_size") == 64 && get(host, "push_limit") == 256);
  EXPECT(get(host, "pack_half_toward_zero") && !get(host, "max_array_length"));
  EXPECT(get(host, "untracked") == GCN_UNTRACKED_ERROR);
  EXPECT(!get(host, "image_indexing"));
  EXPECT(!get(host, "f64_as_f32"));
  core.shaderFloat64 = 0;
  OK(gcnHostReadVulkan(host, device, getProperties, &enabled));
  EXPECT(get(host, "f64_as_f32"));
  apiVersion = VK_API_VERSION_1_2;
  MISUSE(gcnHostReadVulkan(host, device, getProperties, &enabled),
         "Vulkan 1.3");
  gcnHostDestroy(host);
}

// s_load_dwordx4 s[4:7], s[0:1], 0; buffer_store_dword v0, off, s[4:7], s0;
// s_endpgm; a word that is no instruction; and a V#.
static uint32_t memory[] = {0xc0820100, 0xe0700000, 0x00010000,
                            0xbf810000, 0xffffffff, 0x12340,
                            0,          64,         0x27fac};
enum { BASE = 0x1000, BAD_CODE = BASE + 16, TABLE = BASE + 20 };
static uint64_t staleAddress;

static GcnReadStatus readMemory(void *user, uint64_t address, void *bytes,
                                size_t count) {
  if (address < BASE || address + count > BASE + sizeof memory)
    return GCN_READ_UNMAPPED;
  if (address == staleAddress)
    return GCN_READ_STALE;
  memcpy(bytes, (char *)memory + (address - BASE), count);
  return GCN_READ_DONE;
}

static GcnProgram *testAnalysis(GcnGuest *guest) {
  GcnProgram *program;
  MISUSE(gcnAnalyze(guest, GCN_SLOT_CS, &program), "no shader in the slot cs");
  MISUSE(gcnAnalyze(guest, 7, &program), "no slot 7");
  // A whole register file: COMPUTE_NUM_THREAD_X to _Z, and COMPUTE_PGM_RSRC2.
  uint32_t file[0x400] = {[0x207] = 64, 1, 1, [0x213] = 2 << 1};
  OK(gcnGuestSetRegisters(guest, 0x2c00, file, 0x400));

  const uint32_t userData[] = {TABLE, 0};
  GcnShader shader = {.address = BAD_CODE,
                      .codeBytes = 4,
                      .userData = userData,
                      .userDataCount = 33};
  MISUSE(gcnGuestSetShader(guest, GCN_SLOT_CS, &shader), "size is 0");
  shader.size = sizeof shader;
  MISUSE(gcnGuestSetShader(guest, GCN_SLOT_CS, &shader), "32 words");
  shader.userDataCount = 2;
  OK(gcnGuestSetShader(guest, GCN_SLOT_CS, &shader));
  FAILS(gcnAnalyze(guest, GCN_SLOT_CS, &program), GCN_ERROR_SHADER, "ffffffff");
  EXPECT(!program);

  shader.address = staleAddress = BASE;
  shader.codeBytes = 16;
  OK(gcnGuestSetShader(guest, GCN_SLOT_CS, &shader));
  EXPECT(gcnAnalyze(guest, GCN_SLOT_CS, &program) == GCN_NEEDS_FLUSH);
  staleAddress = 0;
  OK(gcnAnalyze(guest, GCN_SLOT_CS, &program));
  return program;
}

static const GcnStage *testResolve(GcnDraw *draw, const GcnHost *host,
                                   GcnGuest *guest, const GcnProgram *program) {
  const GcnProgram *programs[] = {program, program};
  GcnDrawInfo info = {.size = sizeof info};
  MISUSE(gcnResolve(draw, host, guest, programs, 2, NULL), "two programs");
  MISUSE(gcnResolve(draw, host, guest, programs, 0, NULL), "one program");

  staleAddress = TABLE;
  EXPECT(gcnResolve(draw, host, guest, programs, 1, NULL) == GCN_NEEDS_FLUSH);
  OK(gcnDrawGetInfo(draw, &info));
  EXPECT(info.staleRange.address == TABLE && info.staleRange.bytes == 16);
  EXPECT(!info.stageCount && !gcnDrawGetStage(draw, 0));
  staleAddress = 0;

  OK(gcnGuestSetRegisters(guest, 0x2e07, (uint32_t[]){32}, 1));
  EXPECT(gcnResolve(draw, host, guest, programs, 1, NULL) ==
         GCN_NEEDS_ANALYSIS);
  OK(gcnGuestSetRegisters(guest, 0x2e07, (uint32_t[]){64}, 1));
  OK(gcnGuestSetDispatch(guest, 3, 2, 1));
  OK(gcnResolve(draw, host, guest, programs, 1, NULL));
  OK(gcnDrawGetInfo(draw, &info));
  EXPECT(info.stageCount == 1 && info.groupCount[0] == 3);
  return gcnDrawGetStage(draw, 0);
}

/// Structs as an earlier and a later release would have them.
static void testGrowth(const GcnStage *stage) {
  struct {
    GcnCompileOptions known;
    uint32_t later;
  } options = {{.size = sizeof options, .set = 2, .firstBinding = 5}, 1};
  GcnVariant *variant;
  FAILS(gcnCompile(stage, &options.known, &variant), GCN_ERROR_VERSION,
        "later release");
  options.known.size = offsetof(GcnCompileOptions, firstBinding);
  OK(gcnCompile(stage, &options.known, &variant));

  struct {
    GcnBinding known;
    uint32_t later;
  } binding = {{.size = offsetof(GcnBinding, role), .role = 99}, 99};
  OK(gcnVariantGetBinding(variant, 0, &binding.known));
  EXPECT(binding.known.binding == 0 && binding.known.descriptorCount == 1);
  EXPECT(binding.known.role == 99);
  binding.known.size = sizeof binding;
  OK(gcnVariantGetBinding(variant, 0, &binding.known));
  EXPECT(binding.known.role == GCN_ROLE_BUFFER && binding.later == 0);
  gcnVariantDestroy(variant);
}

static void testVariant(GcnHost *host, const GcnStage *stage) {
  GcnVariant *variant;
  GcnCompileOptions options = {.size = sizeof options, .pushOffset = 2};
  MISUSE(gcnCompile(stage, &options, &variant), "multiple of 4");
  OK(gcnCompile(stage, NULL, &variant));
  GcnVariantInfo info = {.size = sizeof info};
  OK(gcnVariantGetInfo(variant, &info));
  EXPECT(info.spirv[0] == 0x07230203 && !strcmp(*info.capabilities, "Shader"));

  GcnBuffer buffer = {.size = sizeof buffer};
  GcnSampler sampler = {.size = sizeof sampler};
  OK(gcnGetBuffer(stage, variant, 0, 0, &buffer));
  EXPECT(buffer.range.address == 0x12340 && buffer.range.bytes == 64);
  MISUSE(gcnGetBuffer(stage, variant, 0, 1, &buffer), "no member 1");
  MISUSE(gcnGetBuffer(stage, variant, 9, 0, &buffer), "no binding 9");
  MISUSE(gcnGetSampler(stage, variant, 0, 0, &sampler), "another role");
  MISUSE(gcnWritePushConstants(stage, variant, NULL, 0), "the room is 0");
  uint32_t *copy = memcpy(malloc(info.spirvBytes), info.spirv, info.spirvBytes);
  MISUSE(gcnPatchVertexInput(variant, copy, info.spirvBytes, 0, GCN_CLASS_UINT),
         "no location 0");
  MISUSE(gcnPatchVertexInput(variant, copy, info.spirvBytes, 0, 259),
         "no class 259");
  free(copy);

  // Each workaround is part of a variant's identity, and so are the options.
  const char *workarounds[] = {"clip_by_discard", "interpolate_by_hand",
                               "f64_as_f32"};
  GcnBool matches;
  uint64_t hash;
  for (uint32_t i = 0; i < 6; ++i) {
    OK(gcnHostSet(host, workarounds[i / 2], i % 2 == 0));
    OK(gcnVariantMatches(variant, stage, NULL, &matches));
    OK(gcnStageGetHash(stage, NULL, &hash));
    EXPECT(matches == i % 2 && (hash == info.hash) == i % 2);
  }
  options = (GcnCompileOptions){.size = sizeof options, .debugLines = 1};
  OK(gcnVariantMatches(variant, stage, &options, &matches));
  EXPECT(!matches);
  gcnVariantDestroy(variant);
}

/// Follows docs/host.md through a table of the default format.
static void testPageTable(const GcnHost *host) {
  GcnPageTable *table;
  OK(gcnPageTableCreate(host, &table));
  MISUSE(gcnPageTableMap(table, (GcnRange){0x1000, 0x10000}, 0, 1), "pages");
  MISUSE(gcnPageTableMap(table, (GcnRange){0x10000, -0x10000}, 0, 1), "48");
  MISUSE(gcnPageTableMap(table, (GcnRange){0, 0x10000}, 8, 1), "16");
  OK(gcnPageTableMap(table, (GcnRange){0x500030000, 0x20000}, 0x7000,
                     GCN_PAGE_READABLE));
  GcnTableData data = {.size = sizeof data};
  OK(gcnPageTableGetData(table, &data));
  const uint32_t *words = data.bytes;
  EXPECT(data.version == 1 && !words[4] &&
         words[2 * (words[5] + 4)] == 0x17001);
  gcnPageTableDestroy(table);
}

int main(void) {
  GcnHost *host;
  GcnGuest *guest;
  GcnDraw *draw;
  MISUSE(gcnGuestCreate(4, readMemory, NULL, &guest), "no chip 4");
  OK(gcnHostCreate(&host));
  OK(gcnGuestCreate(GCN_CHIP_GFX700, readMemory, NULL, &guest));
  OK(gcnDrawCreate(&draw));
  testSettings(host);
  testVulkan();
  testPageTable(host);
  GcnProgram *program = testAnalysis(guest);
  const GcnStage *stage = testResolve(draw, host, guest, program);
  testGrowth(stage);
  testVariant(host, stage);
  gcnProgramDestroy(program);
  gcnProgramDestroy(NULL);
  gcnDrawDestroy(draw);
  gcnGuestDestroy(guest);
  gcnHostDestroy(host);
  return 0;
}
