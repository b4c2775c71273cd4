//===- ArithRangePatterns.cpp - Range rewrites of arith ops ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Arith/ArithRangePatterns.h"

#include "mlir_ext/AffineUtils/Replacement.h"
#include "mlir_ext/Range/RangePattern.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::ext {
using namespace arith;
using namespace detail;

static LogicalResult decideComparison(CmpIOp op, PatternRewriter &rewriter,
                                      RangeProver &prover,
                                      const RangeOptions &) {
  std::optional<bool> outcome;
  if (prover.getWidth(op.getLhs()) != 0)
    outcome = prover.decideCondition(op, op);
  if (!outcome)
    return rewriter.notifyMatchFailure(op, "the ranges allow both outcomes");
  rewriter.replaceOpWithNewOp<ConstantOp>(op, rewriter.getBoolAttr(*outcome));
  return success();
}

template <typename OpT>
static LogicalResult decideExtremum(OpT op, PatternRewriter &rewriter,
                                    RangeProver &prover, const RangeOptions &) {
  auto alwaysWins = [&](Value winner, Value loser) {
    Quantity small = prover.get(winner);
    Quantity large = prover.get(loser);
    if (llvm::is_one_of<OpT, MaxSIOp, MaxUIOp>::value)
      std::swap(small, large);
    return llvm::is_one_of<OpT, MinUIOp, MaxUIOp>::value
               ? prover.proveUnsignedLessOrEqual(op, small, large)
               : prover.proveLessOrEqual(op, small, large);
  };
  Value lhs = op.getLhs();
  Value rhs = op.getRhs();
  if (alwaysWins(rhs, lhs))
    return tryReplace(rewriter, op, NewValue(rhs));
  if (alwaysWins(lhs, rhs))
    return tryReplace(rewriter, op, NewValue(lhs));
  return rewriter.notifyMatchFailure(op, "either operand can win");
}

void populateArithRangePatterns(RewritePatternSet &patterns,
                                const RangeOptions &options) {
  addRangePattern<CmpIOp>(patterns, options, "DecideCmpIByRange",
                          decideComparison);
  addRangePattern<MinSIOp>(patterns, options, "DecideMinSIByRange",
                           decideExtremum);
  addRangePattern<MaxSIOp>(patterns, options, "DecideMaxSIByRange",
                           decideExtremum);
  addRangePattern<MinUIOp>(patterns, options, "DecideMinUIByRange",
                           decideExtremum);
  addRangePattern<MaxUIOp>(patterns, options, "DecideMaxUIByRange",
                           decideExtremum);
}

void registerArithRangePatterns(DialectRegistry &registry) {
  registerRangePatterns(registry, ArithDialect::getDialectNamespace(),
                        populateArithRangePatterns);
}

} // namespace mlir::ext
