//===- Normalization.h - Loops from 0 with step 1 ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_AFFINE_NORMALIZATION_H
#define MLIR_EXT_AFFINE_NORMALIZATION_H

#include "mlir_ext/Range/RangeProver.h"

namespace mlir::ext::detail {

/// Of an `affine.for` or `affine.parallel`.
bool isNormal(Operation *loop);

/// Normalizes an `affine.for` or `affine.parallel`. Returns why an induction
/// variable stays as it is, or nothing if none does.
StringRef normalizeLoop(RewriterBase &rewriter, RangeProver &prover,
                        Operation *loop);

/// Inlines an `affine.for` that runs exactly once, or drops such dimensions of
/// an `affine.parallel`. `loop` becomes what is left, which may be null.
LogicalResult promoteLoop(RewriterBase &rewriter, RangeProver &prover,
                          Operation *&loop);

/// Normalizes every affine loop in `root`, and returns how many changed.
unsigned normalizeLoops(Operation *root, bool promoteSingleIter, bool explain,
                        const RangeOptions &options = {});

} // namespace mlir::ext::detail

#endif // MLIR_EXT_AFFINE_NORMALIZATION_H
