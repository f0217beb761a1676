//===- Resources.td - Passes that find and bind resources --*- tablegen -*-===//

include "mlir/Pass/PassBase.td"

def TrackResourcesPass : Pass<"amdgcn-track-resources", "::mlir::ModuleOp"> {
  let summary = "Find the descriptors and constants that the host can evaluate";
  let description = [{
    Writes the scalar code behind them as the module's `plan`. Each such
    descriptor gets a `tracked` op, with the member's number if it is one of a
    bounded set, and each such load is marked `planned`. The plan also lists the
    windows of buffers that scalar loads read, and the buffers that have wide
    accesses. The pass sees neither the host nor the draw.
  }];
}

def BindResourcesPass : Pass<"amdgcn-bind-resources", "::mlir::ModuleOp"> {
  let summary = "Apply the variant key to tracked descriptors and loads";
  let description = [{
    Removes `tracked`. A V# becomes a `bound_buffer`, or stays a
    `buffer_descriptor` if the key says that it is paged. A planned load becomes
    reads of the flattened constants, unless the key leaves it to the GPU, and
    so does a load from a window that the key says was copied. For a 64-bit
    atomic, the pass raises the profile's `storage_alignment` to 8.
  }];
}

def LowerPageTablePass : Pass<"amdgcn-lower-page-table", "::mlir::ModuleOp"> {
  let summary = "Look addresses up in the page table, and record the misses";
  let description = [{
    Removes `translate_address`. Where the host's `options` forbid the page
    table, each is an error, or a miss that is listed as approximated.
  }];
}

def AssignLayoutPass : Pass<"amdgcn-assign-layout", "::mlir::ModuleOp"> {
  let summary = "Number the bindings, and place the draw's data";
  let description = [{
    Removes `resource`, `user_data` and `draw_value`, and writes the module's
    `layout`. It runs after all lowering, so only what the code uses is in it.
  }];
}

def VerifyLayoutPass : Pass<"amdgcn-verify-layout", "::mlir::ModuleOp"> {
  let summary = "Hold the layout against the IR";
  let description = [{
    Changes nothing. Fails unless a host that follows the layout binds exactly
    what the code declares and accesses.
  }];
}
