//===- LoopNormalize.cpp - Loops from 0 with step 1 -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Affine/LoopNormalize.h"

#include "mlir_ext/Affine/Normalization.h"

namespace mlir::ext {
using namespace affine;

static LogicalResult normalize(RewriterBase &rewriter, Operation *loop,
                               bool promoteSingleIter) {
  OpBuilder::InsertionGuard guard(rewriter);
  RangeProver prover;
  // The rewriter's listener is the caller's, so the prover hears of no erasure.
  if (promoteSingleIter &&
      succeeded(detail::promoteLoop(rewriter, prover, loop)))
    prover.clear();
  return success(!loop ||
                 detail::normalizeLoop(rewriter, prover, loop).empty());
}

LogicalResult normalizeAffineFor(RewriterBase &rewriter, AffineForOp op,
                                 bool promoteSingleIter) {
  return normalize(rewriter, op, promoteSingleIter);
}

LogicalResult normalizeAffineFor(AffineForOp op, bool promoteSingleIter) {
  IRRewriter rewriter(op.getContext());
  return normalize(rewriter, op, promoteSingleIter);
}

LogicalResult normalizeAffineParallel(RewriterBase &rewriter,
                                      AffineParallelOp op,
                                      bool promoteSingleIter) {
  return normalize(rewriter, op, promoteSingleIter);
}

LogicalResult normalizeAffineParallel(AffineParallelOp op,
                                      bool promoteSingleIter) {
  IRRewriter rewriter(op.getContext());
  return normalize(rewriter, op, promoteSingleIter);
}

} // namespace mlir::ext
