//===- Passes.td - Passes for tiled code -------------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

include "mlir/Pass/PassBase.td"

def HoistTileBuffers : Pass<"ext-hoist-tile-buffers"> {
  let summary = "Allocate a tile's dynamically sized buffer once, before its loops";
  let description = [{
    Replaces a dynamically sized `memref.alloc` or `memref.alloca` in `scf.for`
    and `affine.for` loops with a `memref.subview` of one buffer, which is as
    large as any iteration needs. The buffer leaves as many loops as have such a
    bound, but never a parallel loop or a guard. It stays if it may outlive an
    iteration, or if a user needs its layout. Constant bounds may multiply to
    2^24; for `alloca` they have to be constant, and may multiply to 2^14.
  }];
}
