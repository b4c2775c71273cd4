//===- HoistTileBuffers.h - One buffer for all tiles ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_LINALG_HOISTTILEBUFFERS_H
#define MLIR_EXT_LINALG_HOISTTILEBUFFERS_H

#include "mlir/Pass/Pass.h"

namespace mlir::ext {

/// `--ext-hoist-tile-buffers`.
std::unique_ptr<Pass> createHoistTileBuffersPass();

} // namespace mlir::ext

#endif // MLIR_EXT_LINALG_HOISTTILEBUFFERS_H
