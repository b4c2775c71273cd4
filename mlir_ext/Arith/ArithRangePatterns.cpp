//===- ArithRangePatterns.cpp - Integer ops that ranges decide ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Arith/ArithRangePatterns.h"

#include "mlir_ext/AffineUtils/IntegerOps.h"
#include "mlir_ext/AffineUtils/Replacement.h"
#include "mlir_ext/Arith/Conditions.h"
#include "mlir_ext/Arith/internal/Bits.h"
#include "mlir_ext/Arith/internal/Divisions.h"

#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/IR/RegionKindInterface.h"

namespace mlir::ext {
using namespace detail;

///   %c = arith.cmpi slt, %i, %n  ->  arith.constant true    if i < n
static LogicalResult decideComparison(Operation *op, PatternRewriter &rewriter,
                                      RangeProver &prover) {
  std::optional<bool> outcome;
  if (prover.getWidth(op->getOperand(0)) != 0)
    outcome = prover.decideCondition(op, op->getResult(0));
  if (!outcome)
    return rewriter.notifyMatchFailure(op, "the ranges allow both outcomes");
  rewriter.replaceOp(op, buildConstantLike(rewriter, op, *outcome));
  return success();
}

///   min(a, b)          ->  a            if a <= b
///   min(a, min(b, c))  ->  min(a, c)    if a <= b
static LogicalResult decideExtremum(Operation *op, PatternRewriter &rewriter,
                                    RangeProver &prover) {
  IntegerOp kind = classify(op);
  auto alwaysWins = [&](Value winner, Value loser) {
    Quantity small = prover.get(winner);
    Quantity large = prover.get(loser);
    if (isMax(kind))
      std::swap(small, large);
    return isUnsignedMinOrMax(kind)
               ? prover.proveUnsignedLessOrEqual(op, small, large)
               : prover.proveLessOrEqual(op, small, large);
  };
  for (unsigned side : {1, 0})
    if (alwaysWins(op->getOperand(side), op->getOperand(1 - side)))
      return tryReplace(rewriter, op, NewValue(op->getOperand(side)));

  for (unsigned side : {0, 1}) {
    Operation *inner = op->getOperand(side).getDefiningOp();
    // In a graph region, going from operand to operand might never end.
    if (classify(inner) != kind || mayBeGraphRegion(*op->getParentRegion()))
      continue;
    for (unsigned loser : {0, 1}) {
      if (!alwaysWins(op->getOperand(1 - side), inner->getOperand(loser)))
        continue;
      rewriter.modifyOpInPlace(
          op, [&] { op->setOperand(side, inner->getOperand(1 - loser)); });
      return success();
    }
  }
  return rewriter.notifyMatchFailure(op, "either operand can win");
}

///   andi(a, b)  ->  a    if a implies b
///   ori(a, b)   ->  b    likewise
static LogicalResult dropImplied(Operation *op, PatternRewriter &rewriter,
                                 RangeProver &prover) {
  if (!op->getResult(0).getType().isInteger(1))
    return rewriter.notifyMatchFailure(op, "it is no condition");
  bool isAnd = classify(op) == IntegerOp::And;
  for (unsigned kept : {0, 1})
    if (prover.refuteOutcomes(op, {{op->getOperand(kept), isAnd},
                                   {op->getOperand(1 - kept), !isAnd}}))
      return tryReplace(rewriter, op, NewValue(op->getOperand(kept)));
  return rewriter.notifyMatchFailure(op, "neither operand implies the other");
}

/// For the ops of one dialect.
template <typename Add, typename And, typename Or, typename Xor,
          typename... Shifts>
static void addBitPatterns(RewritePatternSet &patterns,
                           const RangeOptions &options) {
  addRangePatterns<replaceWithEqualValue, And, Or, Xor, Shifts...>(
      patterns, options, "SimplifyBitsByRange");
  addRangePatterns<rejoinDigits, Add, Or>(patterns, options,
                                          "RejoinDigitsByRange");
  addRangePatterns<mergeConstantMasks, And, Or, Xor>(patterns, options,
                                                     "MergeConstantMasks");
  addRangePatterns<skipDiscardedBits, And, Shifts...>(patterns, options,
                                                      "SkipDiscardedBits");
}

static void populateForArith(RewritePatternSet &patterns,
                             const RangeOptions &options) {
  using namespace arith;
  addRangePatterns<decideComparison, CmpIOp>(patterns, options,
                                             "DecideCmpIByRange");
  addRangePatterns<decideExtremum, MinSIOp>(patterns, options,
                                            "DecideMinSIByRange");
  addRangePatterns<decideExtremum, MaxSIOp>(patterns, options,
                                            "DecideMaxSIByRange");
  addRangePatterns<decideExtremum, MinUIOp>(patterns, options,
                                            "DecideMinUIByRange");
  addRangePatterns<decideExtremum, MaxUIOp>(patterns, options,
                                            "DecideMaxUIByRange");
  addRangePatterns<decideFirstOperand, SelectOp>(patterns, options,
                                                 "DecideSelectByRange");
  addRangePatterns<dropImplied, AndIOp, OrIOp>(patterns, options,
                                               "DropImpliedCondition");
  addRangePatterns<simplifyDivision, DivSIOp, DivUIOp, FloorDivSIOp,
                   CeilDivSIOp, CeilDivUIOp, RemSIOp, RemUIOp>(
      patterns, options, "SimplifyDivisionByRange");
  addBitPatterns<AddIOp, AndIOp, OrIOp, XOrIOp, ShRSIOp, ShRUIOp>(patterns,
                                                                  options);
  addRangePatterns<replaceWithEqualValue, TruncIOp, ExtSIOp, ExtUIOp>(
      patterns, options, "SimplifyBitsByRange");
  addRangePatterns<narrowOrder, CmpIOp, MinSIOp, MaxSIOp, MinUIOp, MaxUIOp>(
      patterns, options, "NarrowWidenedOrder");
}

static void populateForIndex(RewritePatternSet &patterns,
                             const RangeOptions &options) {
  using namespace index;
  addRangePatterns<decideComparison, CmpOp>(patterns, options,
                                            "DecideIndexCmpByRange");
  addRangePatterns<decideExtremum, MinSOp, MaxSOp, MinUOp, MaxUOp>(
      patterns, options, "DecideIndexMinMaxByRange");
  addRangePatterns<simplifyDivision, DivSOp, DivUOp, FloorDivSOp, CeilDivSOp,
                   CeilDivUOp, RemSOp, RemUOp>(patterns, options,
                                               "SimplifyDivisionByRange");
  addBitPatterns<AddOp, AndOp, OrOp, XOrOp, ShrSOp, ShrUOp>(patterns, options);
}

void populateArithRangePatterns(RewritePatternSet &patterns,
                                const RangeOptions &options) {
  populateForArith(patterns, options);
  if (patterns.getContext()->getLoadedDialect<index::IndexDialect>())
    populateForIndex(patterns, options);
}

void registerArithRangePatterns(DialectRegistry &registry) {
  registerRangePatterns(registry, arith::ArithDialect::getDialectNamespace(),
                        populateForArith);
  registerRangePatterns(registry, index::IndexDialect::getDialectNamespace(),
                        populateForIndex);
}

} // namespace mlir::ext
