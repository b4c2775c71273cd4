//===- LoopNormalize.cpp - Loops from 0 with step 1 -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Affine/LoopNormalize.h"

#include "mlir_ext/Affine/AffineFacts.h"
#include "mlir_ext/Affine/internal/Normalization.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::ext {
using namespace affine;
using namespace detail;

namespace detail {
#define GEN_PASS_DECL_AFFINELOOPNORMALIZE
#define GEN_PASS_DEF_AFFINELOOPNORMALIZE
#include "mlir_ext/Affine/Passes.h.inc"
} // namespace detail

LogicalResult normalizeAffineFor(RewriterBase &rewriter, AffineForOp op,
                                 bool promoteSingleIter) {
  OpBuilder::InsertionGuard guard(rewriter);
  Prover prover;
  return success((promoteSingleIter &&
                  succeeded(promoteSingleIteration(rewriter, prover, op))) ||
                 normalizeLoop(rewriter, prover, op).empty());
}

LogicalResult normalizeAffineFor(AffineForOp op, bool promoteSingleIter) {
  IRRewriter rewriter(op.getContext());
  return ext::normalizeAffineFor(rewriter, op, promoteSingleIter);
}

LogicalResult normalizeAffineParallel(RewriterBase &rewriter,
                                      AffineParallelOp op,
                                      bool promoteSingleIter) {
  OpBuilder::InsertionGuard guard(rewriter);
  // A prover that hears of no erasure must not outlive one.
  if (Prover prover; promoteSingleIter)
    (void)promoteSingleIterations(rewriter, prover, op);
  Prover prover;
  return success(!op || normalizeLoop(rewriter, prover, op).empty());
}

LogicalResult normalizeAffineParallel(AffineParallelOp op,
                                      bool promoteSingleIter) {
  IRRewriter rewriter(op.getContext());
  return ext::normalizeAffineParallel(rewriter, op, promoteSingleIter);
}

namespace {
struct NormalizePass : detail::impl::AffineLoopNormalizeBase<NormalizePass> {
  using Base::Base;

  void getDependentDialects(DialectRegistry &registry) const override {
    registerAffineRangeFacts(registry);
  }

  void runOnOperation() override {
    normalizeLoops(getOperation(), promoteSingleIter, remarks);
  }
};
} // namespace

std::unique_ptr<Pass> createAffineLoopNormalizePass(bool promoteSingleIter) {
  AffineLoopNormalizeOptions options;
  options.promoteSingleIter = promoteSingleIter;
  return detail::createAffineLoopNormalize(options);
}

} // namespace mlir::ext
