//===- BufferShapes.h - Constant and wide accesses to buffers ---*- C++ -*-===//

#ifndef GCN_TRANSFORMS_RESOURCES_BUFFERSHAPES_H
#define GCN_TRANSFORMS_RESOURCES_BUFFERSHAPES_H

#include "gcn/Dialect/Builder.h"
#include "gcn/Dialect/MemoryOps.h"
#include "gcn/Dialect/ResourceOps.h"
#include "gcn/Runtime/ResourcePlan.h"

namespace gcn {

struct ConstantLoad {
  amdgcn::ScalarBufferLoadOp op;
  uint32_t resource, firstWord;

  bool isIn(const PlannedWindow &window) const {
    return resource == window.resource && firstWord >= window.firstWord &&
           firstWord + op->getNumResults() <=
               window.firstWord + window.numWords;
  }
};

/// The scalar loads from lone, tracked buffers that have a constant offset, are
/// not yet planned, and run before the shader can have written to memory.
llvm::SmallVector<ConstantLoad> findConstantLoads(amdgcn::ShaderOp shader);

/// For each buffer, the least window that holds its loads. One that would be
/// too long holds the lowest.
std::vector<PlannedWindow> planWindows(amdgcn::ShaderOp shader);

/// Whether an access through the descriptor may move several words.
bool hasWideAccess(mlir::Operation *descriptor);

} // namespace gcn

#endif // GCN_TRANSFORMS_RESOURCES_BUFFERSHAPES_H
