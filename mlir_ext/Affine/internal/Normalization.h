//===- Normalization.h - Loops from 0 with step 1 ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_AFFINE_INTERNAL_NORMALIZATION_H
#define MLIR_EXT_AFFINE_INTERNAL_NORMALIZATION_H

#include "mlir_ext/Affine/internal/Loops.h"

namespace mlir::ext::detail {

/// Of an `affine.for` or `affine.parallel`.
bool isNormal(Operation *loop);

/// Normalizes an `affine.for` or `affine.parallel`. Returns why an induction
/// variable stays as it is, or nothing if none does.
StringRef normalizeLoop(RewriterBase &rewriter, Prover &prover,
                        Operation *loop);

/// Normalizes every affine loop in `root`, and returns how many changed.
unsigned normalizeLoops(Operation *root, bool promoteSingleIter, bool explain,
                        const RangeOptions &options = {});

} // namespace mlir::ext::detail

#endif // MLIR_EXT_AFFINE_INTERNAL_NORMALIZATION_H
