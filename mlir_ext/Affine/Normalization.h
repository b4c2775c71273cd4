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
///
///   affine.for %i = %lb to %ub step 4 { use(%i) }
///   ->  affine.for %k = 0 to (%ub - %lb) ceildiv 4 { use(%lb + %k * 4) }
StringRef normalizeLoop(RewriterBase &rewriter, RangeProver &prover,
                        Operation *loop);

/// Inlines an `affine.for` that runs exactly once, or drops such dimensions of
/// an `affine.parallel`. `loop` becomes what is left, which may be null.
LogicalResult promoteLoop(RewriterBase &rewriter, RangeProver &prover,
                          Operation *&loop);

struct NormalizationOptions {
  bool promoteSingleIter = false;
  bool explain = false;
  RangeOptions ranges = {};
  /// If set, says which loops to normalize.
  function_ref<bool(Operation *)> filter = nullptr;
  RewriterBase::Listener *listener = nullptr;
};

/// Normalizes every affine loop in `root`, and returns how many changed.
unsigned normalizeLoops(Operation *root, const NormalizationOptions &options);

/// Whether `loop` is an `affine.for` that starts at the variable of another, or
/// the other. LLVM decides masks and guards by the bounds of such a variable,
/// but not by those of a tile's number and an offset in it.
bool isInTiledNest(Operation *loop);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_AFFINE_NORMALIZATION_H
