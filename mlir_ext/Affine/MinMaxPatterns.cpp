//===- MinMaxPatterns.cpp - Range rewrites of affine values ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Affine/MinMaxPatterns.h"

#include "mlir_ext/AffineUtils/Replacement.h"
#include "mlir_ext/Range/EqualValues.h"
#include "mlir_ext/Range/RangeFacts.h"
#include "mlir_ext/Range/RangePattern.h"
#include "mlir_ext/Range/SimplifyMap.h"
#include "mlir_ext/Support/Wide.h"

namespace mlir::ext {
using namespace affine;
using namespace detail;

/// An `affine.apply` is the minimum of its one result.
///
///   affine.min (4, %n - %i, %m)  ->  affine.min (4, %m)    if n - i >= 4
///   affine.apply (%i mod 4)      ->  arith.constant 0      if 4 divides i
template <typename OpT>
static LogicalResult simplify(OpT op, PatternRewriter &rewriter,
                              RangeProver &prover, const RangeOptions &) {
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
  auto [low, high] = prover.getInterval(prover.get(map, operands)[0]);
  if (low && low == high && fitsIndex(*low, prover.getWidth(op))) {
    map = rewriter.getConstantAffineMap(*low);
    operands = {};
  }
  return tryReplace(rewriter, op, NewValue::maxOf({map, operands}));
}

template <typename OpT>
static LogicalResult simplifyByCallback(OpT op, PatternRewriter &rewriter,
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
  RangeProver prover({}, describe);
  return simplify(op, rewriter, prover, {});
}

LogicalResult AffineMinRangeCanonicalizationPattern::matchAndRewrite(
    AffineMinOp op, PatternRewriter &rewriter) const {
  return simplifyByCallback(op, rewriter, getMinMax);
}

LogicalResult AffineMaxRangeCanonicalizationPattern::matchAndRewrite(
    AffineMaxOp op, PatternRewriter &rewriter) const {
  return simplifyByCallback(op, rewriter, getMinMax);
}

///   affine.delinearize_index (%i * 6 + %j) into (6)  ->  %i, %j
///                                                        if 0 <= j < 6
static LogicalResult findDigits(AffineDelinearizeIndexOp op,
                                PatternRewriter &rewriter, RangeProver &prover,
                                const RangeOptions &) {
  SmallVector<NewValue> digits;
  for (Value result : op.getResults()) {
    Quantity digit = prover.get(result);
    if (std::optional<int64_t> constant = prover.getConstant(op, digit);
        constant && fitsIndex(*constant, prover.getWidth(result)))
      digits.push_back(
          NewValue::maxOf({rewriter.getConstantAffineMap(*constant), {}}));
    else if (Value equal = findEqualPart(prover, result))
      digits.emplace_back(equal);
    else
      return rewriter.notifyMatchFailure(op, "a digit has to be computed");
  }
  return tryReplace(rewriter, op, digits);
}

///   affine.apply (%q * 7 + %r)  ->  %x    if q and r are x / 7 and x % 7
static LogicalResult rejoin(AffineApplyOp op, PatternRewriter &rewriter,
                            RangeProver &prover, const RangeOptions &) {
  Value whole = findRejoined(prover, op);
  if (!whole)
    return rewriter.notifyMatchFailure(op, "it undoes no division");
  return tryReplace(rewriter, op, NewValue(whole));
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
  addRangePattern<AffineApplyOp>(patterns, options, "RejoinDigitsByRange",
                                 rejoin);
  addRangePattern<AffineDelinearizeIndexOp>(patterns, options,
                                            "FindDigitsByRange", findDigits);
}

} // namespace mlir::ext
