//===- BufferHoisting.h - One buffer for all tiles --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_MEMREF_BUFFERHOISTING_H
#define MLIR_EXT_MEMREF_BUFFERHOISTING_H

#include "mlir/IR/Operation.h"

namespace mlir::ext::detail {

/// The largest buffers of constant size that may be made, in bytes.
struct HoistingLimits {
  uint64_t heap;
  uint64_t stack;
};

/// Does the work of `--ext-hoist-tile-buffers`, and returns whether it changed
/// anything.
bool hoistBuffers(Operation *root, const HoistingLimits &limits);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_MEMREF_BUFFERHOISTING_H
