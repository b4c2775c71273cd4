//===- LoopNormalization.h - An option of a pass ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_PASSES_LOOPNORMALIZATION_H
#define MLIR_EXT_PASSES_LOOPNORMALIZATION_H

#include <cstdint>

namespace mlir::ext {

/// Which affine loops `--ext-simplify-loops` normalizes.
enum class LoopNormalization : uint8_t {
  Never,
  /// All but the loops of a tiled nest, where LLVM would lose sight of the
  /// bounds.
  WhereHarmless,
  Always,
};

} // namespace mlir::ext

#endif // MLIR_EXT_PASSES_LOOPNORMALIZATION_H
