//===- HoistTileBuffers.h - Forwards to the Passes package ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_LINALG_HOISTTILEBUFFERS_H
#define MLIR_EXT_LINALG_HOISTTILEBUFFERS_H

#include "mlir_ext/Passes/HoistTileBuffers.h"

namespace mlir::ext {

/// `--ext-hoist-tile-buffers`.
inline std::unique_ptr<Pass> createHoistTileBuffersPass() {
  return createHoistTileBuffers();
}

} // namespace mlir::ext

#endif // MLIR_EXT_LINALG_HOISTTILEBUFFERS_H
