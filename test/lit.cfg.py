"""lit's configuration. docs/testing.md lists what it gives to a test."""
import os
import re
import subprocess

import lit.formats

config = globals()["config"]
config.name = "gcn-mlir"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir", ".s", ".test", ".py", ".td"]
config.excludes = ["Inputs", "harness", "lit.cfg.py"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.gcn_binary_dir, "test")

tools = os.path.join(config.gcn_binary_dir, "bin")
harness = os.path.join(config.test_source_root, "harness")
environment = config.environment
environment["PATH"] = os.pathsep.join(
    [tools, config.llvm_tools_dir, environment["PATH"]])
environment["PYTHONPATH"] = harness
environment["PYTHONPYCACHEPREFIX"] = config.test_exec_root
# lavapipe 26.2 can crash with its cache on.
environment["MESA_SHADER_CACHE_DISABLE"] = "true"
for name in ["VK_ICD_FILENAMES", "LP_NUM_THREADS", "GALLIUM_OVERRIDE_CPU_CAPS",
             "GCN_KEEP_DRAWS"]:
    if name in os.environ:
        environment[name] = os.environ[name]

config.substitutions += [
    ("%execute", f"{config.python} {harness}/execute.py"),
    ("%vectors", f"{config.python} {harness}/vectors.py"),
    ("%python", config.python),
    ("%tools", tools),
    ("%dialects", os.path.join(config.gcn_source_dir, "dialects")),
    ("%examples", os.path.join(config.gcn_source_dir, "docs", "examples")),
    ("%spirv-val", "spirv-val --target-env vulkan1.3"),
    (r"(?<![\w/.-])gcn-run(?![\w/.:-])", f"{tools}/gcn-run --validate"),
]

# What the first Vulkan device has. With none, the tests that need one fail.
report = subprocess.run(["vulkaninfo"], env=environment, text=True,
                        capture_output=True).stdout
device = "".join(re.split(r"^GPU\d+:$", report, flags=re.M)[1:2])
FEATURES = {
    "lavapipe": r"DRIVER_ID_MESA_LLVMPIPE",
    "descriptor-indexing": r"StorageBufferArrayNonUniformIndexing += true",
    "formatless-read": r"shaderStorageImageReadWithoutFormat += true",
    "mesh-shader": r"meshShader += true",
    "min-lod": r"shaderResourceMinLod += true",
    "image-int64": r"shaderImageInt64Atomics += true",
    "storage-multisample": r"shaderStorageImageMultisample += true",
    "barycentrics": r"fragmentShaderBarycentric += true",
}
config.available_features |= {
    name for name, pattern in FEATURES.items() if re.search(pattern, device)}
# No driver reports these, and lavapipe 22 lacks them.
if "lavapipe" not in config.available_features or "Mesa 22." not in device:
    config.available_features |= {
        "center-beside-centroid", "float-specials", "fused-fma", "is-helper",
        "long-loops", "long-shaders", "vertex-buffer-sizes"}
