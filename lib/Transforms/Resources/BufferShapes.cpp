//===- BufferShapes.cpp - Constant and wide accesses to buffers -----------===//

#include "BufferShapes.h"

#include "gcn/Dialect/ImageOps.h"

using namespace mlir;
using namespace gcn;
using namespace gcn::amdgcn;

/// An image may lie on the same memory as a buffer.
static bool writesGuestMemory(Operation *op) {
  if (!isa<StoreOp, StoreFormatOp, AtomicOp>(op))
    return isa<ImageStoreOp>(op);
  return !isa_and_nonnull<LDSAddressOp, GDSAddressOp, ScratchAddressOp>(
      op->getOperand(0).getDefiningOp());
}

SmallVector<ConstantLoad> gcn::findConstantLoads(ShaderOp shader) {
  SmallVector<ConstantLoad> loads;
  Operation *write = nullptr;
  forEachOp(*shader.getBody(), [&](Operation *op) {
    if (write)
      return;
    auto load = dyn_cast<ScalarBufferLoadOp>(op);
    if (!load) {
      write = writesGuestMemory(op) ? op : nullptr;
      return;
    }
    auto buffer = load.getBuffer().getDefiningOp<TrackedOp>();
    std::optional<uint64_t> offset = getConstant(load.getOffset());
    if (buffer && !buffer.getMember() && offset && !load.getGlc() &&
        !load.getPlanned() && !op->use_empty())
      loads.push_back({load, buffer.getResource(), uint32_t(*offset / 4)});
  });
  // In a loop, the write of one round comes before the loads of the next.
  while (write && (write = write->getParentOfType<LoopOp>()))
    while (!loads.empty() && write->isAncestor(loads.back().op))
      loads.pop_back();
  return loads;
}

std::vector<PlannedWindow> gcn::planWindows(ShaderOp shader) {
  SmallVector<ConstantLoad> loads = findConstantLoads(shader);
  llvm::sort(loads, [](const ConstantLoad &a, const ConstantLoad &b) {
    return std::tie(a.resource, a.firstWord) <
           std::tie(b.resource, b.firstWord);
  });
  std::vector<PlannedWindow> windows;
  for (const ConstantLoad &load : loads) {
    if (windows.empty() || windows.back().resource != load.resource)
      windows.push_back({load.resource, load.firstWord});
    PlannedWindow &window = windows.back();
    uint32_t end = load.firstWord - window.firstWord + load.op->getNumResults();
    if (end <= PlannedWindow::kMaxWords)
      window.numWords = std::max(window.numWords, end);
  }
  return windows;
}

bool gcn::hasWideAccess(Operation *descriptor) {
  auto isWide = [](Operation *access) {
    if (auto store = dyn_cast<StoreOp>(access))
      return store.getWords().size() > 1;
    return isa<LoadFormatOp, StoreFormatOp>(access) ||
           (isa<LoadOp, ScalarBufferLoadOp>(access) &&
            access->getNumResults() > 1);
  };
  return llvm::any_of(descriptor->getUsers(), [&](Operation *user) {
    return isa<BufferAddressOp>(user) ? llvm::any_of(user->getUsers(), isWide)
                                      : isWide(user);
  });
}
