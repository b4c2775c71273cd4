//===- LoopNormalize.h - Loops from 0 with step 1 ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_AFFINE_LOOPNORMALIZE_H
#define MLIR_EXT_AFFINE_LOOPNORMALIZE_H

#include "mlir/Dialect/Affine/IR/AffineOps.h"

namespace mlir::ext {

/// Gives the loop lower bound 0 and step 1, and succeeds if it ends so. It
/// fails, with the loop as it was, if a constant would overflow, or if a `max`
/// of outer induction variables would reach a subscript or a bound, or make
/// more than 256 pairs with the upper bounds. With `promoteSingleIter`, a loop
/// that runs exactly once is replaced by its body.
LogicalResult normalizeAffineFor(affine::AffineForOp op,
                                 bool promoteSingleIter = false);
LogicalResult normalizeAffineFor(RewriterBase &rewriter, affine::AffineForOp op,
                                 bool promoteSingleIter = false);

/// The same for each dimension; it succeeds if all end so. Promotion drops the
/// dimensions that have one point, and so replaces `op`.
LogicalResult normalizeAffineParallel(affine::AffineParallelOp op,
                                      bool promoteSingleIter = false);
LogicalResult normalizeAffineParallel(RewriterBase &rewriter,
                                      affine::AffineParallelOp op,
                                      bool promoteSingleIter = false);

} // namespace mlir::ext

#endif // MLIR_EXT_AFFINE_LOOPNORMALIZE_H
