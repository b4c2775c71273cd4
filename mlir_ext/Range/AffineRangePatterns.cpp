//===- AffineRangePatterns.cpp - Range rewrites of affine values ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/RangePatterns.h"
#include "mlir_ext/Range/internal/AffineOperands.h"
#include "mlir_ext/Range/internal/Bounds.h"
#include "mlir_ext/Range/internal/RangePattern.h"

namespace mlir::ext {
using namespace affine;
using namespace detail;

/// An `affine.apply` is the minimum of its one result.
template <typename OpT>
static LogicalResult simplify(OpT op, RewriterBase &rewriter, Prover &prover,
                              const RangeOptions &) {
  ValueRange operands = op->getOperands();
  AffineMap map = simplifyExtremum(prover, op, op.getMap(), operands,
                                   std::is_same_v<OpT, AffineMaxOp>);
  bool isApply = std::is_same_v<OpT, AffineApplyOp>;
  if (map == op.getMap() && (isApply || map.getNumResults() != 1))
    return rewriter.notifyMatchFailure(op, "the ranges decide nothing");
  if (map.getNumResults() > 1) {
    rewriter.modifyOpInPlace(op, [&] { op.setMap(map); });
    return success();
  }
  // A result that is constant here lets the users fold.
  Interval range = prover.algebra.getInterval(prover.get(map, operands)[0]);
  if (range.isPoint() && fitsInt64(range.low)) {
    map = rewriter.getConstantAffineMap(static_cast<int64_t>(range.low));
    operands = {};
  }
  if (!canReplaceWithMap(op, map, operands))
    return rewriter.notifyMatchFailure(op, "a dimension would be a symbol");
  Value replacement = materialize(rewriter, op.getLoc(), map, operands);
  if (replacement == op.getResult())
    return rewriter.notifyMatchFailure(op, "it is its own operand");
  replaceKeepingMapsValid(rewriter, op.getOperation(), replacement);
  return success();
}

template <typename OpT>
static LogicalResult simplifyByCallback(OpT op, RewriterBase &rewriter,
                                        const GetMinMaxExprFn &getMinMax) {
  auto describe = [&](Value value, ValueFacts &facts) {
    SmallVector<Value> operands;
    SmallVector<Value> symbols;
    auto bounds = getMinMax(value, operands, symbols);
    if (!bounds)
      return false;
    AffineMap map =
        AffineMap::get(operands.size(), symbols.size(),
                       {bounds->first, bounds->second}, op.getContext());
    llvm::append_range(operands, symbols);
    SmallVector<Quantity, 2> ends = facts.get(map, operands);
    facts.addLowerBound(ends[0]);
    facts.addUpperBound(ends[1]);
    return true;
  };
  Prover prover;
  prover.onlySource = describe;
  return simplify(op, rewriter, prover, prover.options);
}

LogicalResult AffineMinRangeCanonicalizationPattern::matchAndRewrite(
    AffineMinOp op, PatternRewriter &rewriter) const {
  return simplifyByCallback(op, rewriter, getMinMax);
}

LogicalResult AffineMaxRangeCanonicalizationPattern::matchAndRewrite(
    AffineMaxOp op, PatternRewriter &rewriter) const {
  return simplifyByCallback(op, rewriter, getMinMax);
}

void populateAffineMinMaxRangePatterns(RewritePatternSet &patterns,
                                       const RangeOptions &options) {
  addRangePattern<AffineMinOp>(patterns, options, "SimplifyAffineMinByRange",
                               simplify);
  addRangePattern<AffineMaxOp>(patterns, options, "SimplifyAffineMaxByRange",
                               simplify);
}

void populateAffineApplyRangePatterns(RewritePatternSet &patterns,
                                      const RangeOptions &options) {
  addRangePattern<AffineApplyOp>(patterns, options,
                                 "SimplifyAffineApplyByRange", simplify);
}

} // namespace mlir::ext
