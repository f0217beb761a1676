//===- gcn-translate.cpp - Translates shaders -----------------------------===//

#include "Folder.h"
#include "gcn/Support/Files.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/WithColor.h"

using namespace gcn;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;
namespace cl = llvm::cl;

namespace {
enum class Action : uint8_t { ToSPIRV, Import, Disassemble };
} // namespace

static cl::OptionCategory category("Options");
static cl::opt<std::string> input(cl::Positional, cl::Required,
                                  cl::desc("INPUT"), cl::cat(category));
static cl::opt<Action> action(
    cl::Required, cl::desc("What to do:"), cl::cat(category),
    cl::values(clEnumValN(Action::ToSPIRV, "to-spirv", "Write a SPIR-V module"),
               clEnumValN(Action::Import, "import-gcn",
                          "Print the amdgcn dialect, for gcn-opt"),
               clEnumValN(Action::Disassemble, "disassemble",
                          "Print the code in LLVM's syntax")));
static cl::opt<std::string>
    output("o", cl::init("-"), cl::value_desc("file"),
           cl::desc("The output: a file, or for a folder a folder"),
           cl::cat(category));
static cl::opt<std::string>
    chipName("chip", cl::cat(category),
             cl::desc("gfx700 or ps4, ps4pro, gfx1013 or ps5, or gfx1030"));
static cl::opt<std::string>
    stageName("stage", cl::cat(category),
              cl::desc("The hardware slot: cs, vs, ps, es, gs, ls or hs"));
static cl::opt<unsigned>
    part("part", cl::cat(category),
         cl::desc("Which Vulkan stage of the slot, where it has several"));
static cl::opt<std::string>
    fetchShader("fetch-shader", cl::value_desc("file"), cl::cat(category),
                cl::desc("The fetch shader that a lone program calls"));
static cl::opt<std::string>
    copyShader("copy-shader", cl::value_desc("file"), cl::cat(category),
               cl::desc("The copy shader of a lone PS4 geometry shader"));
static cl::opt<std::string>
    codeFile("code", cl::value_desc("file"), cl::cat(category),
             cl::desc("The code that a PS5 header describes"));
static cl::opt<unsigned>
    waveSize("wave-size", cl::cat(category),
             cl::desc("32 or 64, in place of what the input says"));
static cl::opt<unsigned> subgroupSize("subgroup-size", cl::init(32),
                                      cl::desc("The host's subgroup size"),
                                      cl::cat(category));
static HostOptions hostOptions(category);
static cl::opt<std::string>
    layoutOutput("layout", cl::value_desc("file"), cl::cat(category),
                 cl::desc("Write what the host must bind, as JSON"));
static cl::opt<bool>
    exact("exact", cl::cat(category),
          cl::desc("Refuse a shader that has an approximated instruction"));
static cl::opt<bool>
    withLocations("locations", cl::cat(category),
                  cl::desc("Print each op's guest offset with --import-gcn"));
static cl::opt<bool>
    debugLines("debug-lines", cl::cat(category),
               cl::desc("Put the guest's disassembly in the module, by line"));
static cl::opt<unsigned> repeat("repeat", cl::init(1), cl::cat(category),
                                cl::desc("Translate N times, for profiling"));
static cl::opt<unsigned>
    jobs("jobs", cl::cat(category),
         cl::desc("Threads for a folder; by default one to each core"));

static Error readOptions(Request &request) {
  request.capture = {parseChip(chipName), parseSlot(stageName), fetchShader,
                     copyShader, codeFile};
  if (!chipName.empty() && !request.capture.chip)
    return makeError("unknown chip '{}'", chipName.getValue());
  if (!stageName.empty() && !request.capture.slot)
    return makeError("unknown stage '{}'", stageName.getValue());
  if (waveSize.getNumOccurrences())
    request.waveSize = waveSize;
  request.exact = exact;
  request.debugLines = debugLines;
  request.repeat = repeat;
  HostSettings &host = request.host;
  host.profile.subgroupSize = subgroupSize;
  // Of desktop GPUs only AMD's have this size, and they bind at any word.
  if (subgroupSize == 64)
    host.profile.storageAlignment = 4;
  // There is no GPU to flush.
  host.resolve.loadStaleOnGPU = true;
  host.resolve.chooseFormat = host.formats;
  host.resolve.vertexInput.chooseFormat = host.vertexFormats;
  return hostOptions.apply(host);
}

static bool isMLIR(StringRef text) {
  std::string extension = llvm::sys::path::extension(input).lower();
  if (extension == ".mlir" || extension == ".json")
    return extension == ".mlir";
  std::string converted;
  text = llvm::expectedToOptional(decodeText(text, converted))
             .value_or("")
             .ltrim();
  return llvm::any_of(std::array{"module", "\"builtin.module\"", "amdgcn.",
                                 "spirv.module", "#loc", "// "},
                      [&](StringRef start) { return text.starts_with(start); });
}

static Error finish(Expected<Translation> translation, const Request &request) {
  if (!translation)
    return translation.takeError();
  for (const std::string &warning : translation->warnings)
    llvm::WithColor::warning(llvm::errs(), "gcn-translate") << warning << '\n';
  return writeModule(*translation, request, output, layoutOutput);
}

static Error runOnFolder(const Request &request) {
  if (action != Action::ToSPIRV || output == "-")
    return makeError("a folder needs --to-spirv, and a folder after -o");
  if (part || !fetchShader.empty() || !copyShader.empty() || !codeFile.empty())
    return makeError("--part, --fetch-shader, --copy-shader and --code are for "
                     "one file, not a folder");
  return translateFolder({input, output, layoutOutput, jobs}, request);
}

static Error runOnCapture(const Request &request) {
  Expected<Capture> capture = loadInput(input, request);
  if (!capture)
    return capture.takeError();
  Expected<Slot> slot = capture->pickSlot(request.capture.slot);
  if (!slot)
    return slot.takeError();
  if (action == Action::Disassemble)
    return llvm::writeToOutput(output, [&](llvm::raw_ostream &os) {
      return disassemble(*capture, *slot, os);
    });
  for (const std::string &note : capture->notes)
    llvm::WithColor::note(llvm::errs(), "gcn-translate") << note << '\n';
  StageName stage{*slot, part};
  if (action == Action::ToSPIRV)
    return finish(translate(*capture, stage, request), request);
  Expected<std::string> text = import(*capture, stage, request, withLocations);
  if (!text)
    return text.takeError();
  return llvm::writeToOutput(output, [&](llvm::raw_ostream &os) {
    os << *text;
    return Error::success();
  });
}

static Error run() {
  Request request;
  if (Error error = readOptions(request))
    return error;
  if (llvm::sys::fs::is_directory(input))
    return runOnFolder(request);
  auto file = input == "-"
                  ? llvm::errorOrToExpected(llvm::MemoryBuffer::getSTDIN())
                  : readFile(input, kMaxCaptureBytes);
  if (!file)
    return file.takeError();
  if (input != "-" && !isMLIR((*file)->getBuffer()))
    return runOnCapture(request);
  if (action != Action::ToSPIRV)
    return makeError("MLIR text can only be used with --to-spirv");
  return finish(translateText(**file, request), request);
}

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  llvm::setBugReportMsg(
      "gcn-translate has crashed. Please report it with the input.\n");
  cl::HideUnrelatedOptions(category);
  cl::ParseCommandLineOptions(argc, argv,
                              "Recompiles a GCN or RDNA shader to SPIR-V\n");
  Error error = run();
  if (!error)
    return 0;
  llvm::WithColor::error(llvm::errs(), "gcn-translate")
      << llvm::toString(std::move(error)) << '\n';
  return 1;
}
