//===- ArithRangePatterns.cpp - Range rewrites of arith ops ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/RangePatterns.h"
#include "mlir_ext/Range/internal/AffineOperands.h"
#include "mlir_ext/Range/internal/Conditions.h"
#include "mlir_ext/Range/internal/RangePattern.h"

namespace mlir::ext {
using namespace arith;
using namespace detail;

/// Whether `predicate` never holds of the two operands of `op`.
static bool isNever(Prover &prover, Operation *op, CmpIPredicate predicate) {
  Quantity lhs = prover.get(op->getOperand(0));
  Quantity rhs = prover.get(op->getOperand(1));
  return lhs.isKnown() &&
         prover.refute(op, {}, getComparison(predicate, lhs, rhs));
}

static LogicalResult decideComparison(CmpIOp op, RewriterBase &rewriter,
                                      Prover &prover, const RangeOptions &) {
  bool isFalse = isNever(prover, op, op.getPredicate());
  if (!isFalse && !isNever(prover, op, invertPredicate(op.getPredicate())))
    return rewriter.notifyMatchFailure(op, "the ranges allow both outcomes");
  rewriter.replaceOpWithNewOp<ConstantOp>(op, rewriter.getBoolAttr(!isFalse));
  return success();
}

template <typename OpT, CmpIPredicate LhsWins, CmpIPredicate RhsWins>
static LogicalResult decideExtremum(OpT op, RewriterBase &rewriter,
                                    Prover &prover, const RangeOptions &) {
  Value winner;
  if (isNever(prover, op, LhsWins))
    winner = op.getRhs();
  else if (isNever(prover, op, RhsWins))
    winner = op.getLhs();
  if (!winner || winner == op.getResult())
    return rewriter.notifyMatchFailure(op, "either operand can win");
  return replaceIfMapsStayValid(rewriter, op, winner);
}

void populateArithRangePatterns(RewritePatternSet &patterns,
                                const RangeOptions &options) {
  using P = CmpIPredicate;
  addRangePattern<CmpIOp>(patterns, options, "DecideCmpIByRange",
                          decideComparison);
  addRangePattern<MinSIOp>(patterns, options, "DecideMinSIByRange",
                           decideExtremum<MinSIOp, P::slt, P::sgt>);
  addRangePattern<MaxSIOp>(patterns, options, "DecideMaxSIByRange",
                           decideExtremum<MaxSIOp, P::sgt, P::slt>);
  addRangePattern<MinUIOp>(patterns, options, "DecideMinUIByRange",
                           decideExtremum<MinUIOp, P::ult, P::ugt>);
  addRangePattern<MaxUIOp>(patterns, options, "DecideMaxUIByRange",
                           decideExtremum<MaxUIOp, P::ugt, P::ult>);
}

} // namespace mlir::ext
