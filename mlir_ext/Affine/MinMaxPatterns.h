//===- MinMaxPatterns.h - Range rewrites of affine values -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_AFFINE_MINMAXPATTERNS_H
#define MLIR_EXT_AFFINE_MINMAXPATTERNS_H

#include "mlir_ext/Range/RangeProver.h"
#include "mlir_ext/Range/SubstituteMin.h"

namespace mlir::ext {

/// Drops the operands of `affine.min` and `affine.max` that never win, replaces
/// the op when one is left, and removes the divisions that are decided.
void populateAffineMinMaxRangePatterns(RewritePatternSet &patterns,
                                       const RangeOptions &options = {});

/// Removes the divisions of `affine.apply` that ranges or strides decide.
void populateAffineApplyRangePatterns(RewritePatternSet &patterns,
                                      const RangeOptions &options = {});

/// Simplifies `affine.min` by one callback's bounds. It sees through constants
/// and index arithmetic, but consults no attached source.
class AffineMinRangeCanonicalizationPattern
    : public OpRewritePattern<affine::AffineMinOp> {
public:
  AffineMinRangeCanonicalizationPattern(MLIRContext *context,
                                        GetMinMaxExprFn getMinMax,
                                        PatternBenefit benefit = 1)
      : OpRewritePattern(context, benefit), getMinMax(std::move(getMinMax)) {}

  LogicalResult matchAndRewrite(affine::AffineMinOp op,
                                PatternRewriter &rewriter) const override;

private:
  GetMinMaxExprFn getMinMax;
};

/// The same for `affine.max`.
class AffineMaxRangeCanonicalizationPattern
    : public OpRewritePattern<affine::AffineMaxOp> {
public:
  AffineMaxRangeCanonicalizationPattern(MLIRContext *context,
                                        GetMinMaxExprFn getMinMax,
                                        PatternBenefit benefit = 1)
      : OpRewritePattern(context, benefit), getMinMax(std::move(getMinMax)) {}

  LogicalResult matchAndRewrite(affine::AffineMaxOp op,
                                PatternRewriter &rewriter) const override;

private:
  GetMinMaxExprFn getMinMax;
};

} // namespace mlir::ext

#endif // MLIR_EXT_AFFINE_MINMAXPATTERNS_H
