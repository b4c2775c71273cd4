//===- Simplifier.h - All simplifications, to a fixpoint --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_PASSES_SIMPLIFIER_H
#define MLIR_EXT_PASSES_SIMPLIFIER_H

#include "mlir_ext/Passes/LoopNormalization.h"
#include "mlir_ext/Passes/Split/LoopSplitting.h"
#include "mlir_ext/Rewrite/DriverConfig.h"

#include "mlir/Rewrite/FrozenRewritePatternSet.h"

namespace mlir::ext::detail {

// What the passes and the transform ops have in common.

struct SimplifierOptions {
  /// With the defaults of `--ext-simplify-loops`.
  explicit SimplifierOptions(FrozenRewritePatternSet canonical);

  FrozenRewritePatternSet canonical;
  /// Its listener hears of every edit, and its filter holds for every step.
  DriverConfig driver;
  RangeOptions ranges;
  /// If set, says which range patterns to use.
  std::function<bool(const Pattern &)> usesPattern;
  LoopNormalization normalization = LoopNormalization::WhereHarmless;
  bool explain = false;
  bool report = false;
};

/// `root` is isolated from above. Fails, with valid IR, if there is no
/// fixpoint.
LogicalResult simplifyToFixpoint(Operation *root,
                                 const SimplifierOptions &options);

/// Splits the loops that are among `roots` or in them, and simplifies each
/// function in which it did, without normalizing. `scope` is isolated from
/// above, and holds the roots or is one. `options.explain` is about the splits.
void splitAndSimplify(Operation *scope, ArrayRef<Operation *> roots,
                      unsigned maxGrowth, const SimplifierOptions &options);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_PASSES_SIMPLIFIER_H
