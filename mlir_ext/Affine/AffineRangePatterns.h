//===- AffineRangePatterns.h - Affine range rewrites ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_AFFINE_AFFINERANGEPATTERNS_H
#define MLIR_EXT_AFFINE_AFFINERANGEPATTERNS_H

#include "mlir_ext/Range/RangeProver.h"

#include "mlir/IR/DialectRegistry.h"

namespace mlir::ext {

/// Drops the bound operands of `affine.for` and `affine.parallel` that never
/// win, and the divisions in bounds that are decided.
void populateAffineLoopBoundPatterns(RewritePatternSet &patterns,
                                     const RangeOptions &options = {});

/// Erases affine loops that never run, and applies `promoteSingleIter` and
/// `convertAtMostOnce`, which gives an `affine.if`.
void populateAffineTrivialLoopPatterns(RewritePatternSet &patterns,
                                       const RangeOptions &options = {});

/// Drops implied constraints of `affine.if`, replaces one that is always or
/// never true, and removes decided divisions from sets and subscripts.
void populateAffineStructurePatterns(RewritePatternSet &patterns,
                                     const RangeOptions &options = {});

/// Registers the patterns above but the last, and those of MinMaxPatterns.h.
void registerAffineRangePatterns(DialectRegistry &registry);

} // namespace mlir::ext

#endif // MLIR_EXT_AFFINE_AFFINERANGEPATTERNS_H
