//===- CleanUp.h - A strict run over affine ops -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_AFFINE_INTERNAL_CLEANUP_H
#define MLIR_EXT_AFFINE_INTERNAL_CLEANUP_H

#include "mlir_ext/Range/RangeProver.h"

namespace mlir::ext::detail {

/// Applies the patterns that `addPatterns` gives, and then those of the affine
/// dialect, to `ops` alone, in their order. Returns whether anything changed.
bool cleanUpAffineOps(
    SmallVector<Operation *> ops,
    function_ref<void(RewritePatternSet &, const RangeOptions &)> addPatterns);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_AFFINE_INTERNAL_CLEANUP_H
