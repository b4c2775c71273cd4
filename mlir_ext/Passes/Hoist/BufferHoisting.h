//===- BufferHoisting.h - One buffer for all tiles --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_PASSES_HOIST_BUFFERHOISTING_H
#define MLIR_EXT_PASSES_HOIST_BUFFERHOISTING_H

#include "mlir/IR/Operation.h"

namespace mlir::ext::detail {

/// In bytes.
struct HoistingLimits {
  /// For each buffer of constant size.
  uint64_t heap;
  /// For all buffers of one function together.
  uint64_t stack;
};

/// Does the work of `--ext-hoist-tile-buffers`, and returns whether it changed
/// anything.
///
///   scf.for ... { %b = memref.alloc(min(4, %n - %i)) ... memref.dealloc %b }
///   ->  %all = memref.alloc() : memref<4xf32>
///       scf.for ... { %b = a view of %all, of size min(4, %n - %i) ... }
///       memref.dealloc %all
bool hoistBuffers(Operation *root, const HoistingLimits &limits);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_PASSES_HOIST_BUFFERHOISTING_H
