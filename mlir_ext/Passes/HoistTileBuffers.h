//===- HoistTileBuffers.h - One buffer for all tiles ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_PASSES_HOISTTILEBUFFERS_H
#define MLIR_EXT_PASSES_HOISTTILEBUFFERS_H

#include "mlir/Pass/Pass.h"

namespace mlir::ext {

/// Declares `createHoistTileBuffers` and its options.
#define GEN_PASS_DECL_HOISTTILEBUFFERS
#include "mlir_ext/Passes/Passes.h.inc"

} // namespace mlir::ext

#endif // MLIR_EXT_PASSES_HOISTTILEBUFFERS_H
