//===- Obligation.cpp - What has to hold for a rewrite --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/Obligation.h"

#include "mlir_ext/AffineUtils/AffineSum.h"
#include "mlir_ext/AffineUtils/IntegerOps.h"
#include "mlir_ext/AffineUtils/LoopAxis.h"

namespace mlir::ext::detail {
using namespace affine;

Obligation Obligation::ofOrder(RangeQueries &prover, MLIRContext *context,
                               Measure small, Measure large, int64_t gap) {
  AffineSum sum;
  sum.add(-Wide{gap});
  if (small.value)
    sum.add(getAffineDimExpr(0, context), -1);
  if (large.value)
    sum.add(getAffineDimExpr(1, context));
  Quantity least = small.get(prover) + gap;
  return {large.get(prover) - least, sum.build(context), 2, {small, large}};
}

Obligation Obligation::ofExpression(RangeQueries &prover, AffineExpr expr,
                                    const AppliedMap &applied) {
  unsigned numDims = applied.map.getNumDims();
  return {prover.get(expr, numDims, applied.operands), expr, numDims,
          llvm::map_to_vector<2>(applied.operands, [](Value operand) {
            return Measure{operand};
          })};
}

Obligation Obligation::negate() const {
  return {-slack - 1,
          expr ? AffineSum().add(expr, -1).add(-1).build(expr.getContext())
               : expr,
          numDims, inputs};
}

std::optional<Obligations> getObligations(RangeQueries &prover,
                                          arith::CmpIPredicate predicate,
                                          Value lhs, Value rhs) {
  using Predicate = arith::CmpIPredicate;
  auto order = [&](Value small, Value large, int64_t gap) {
    return Obligation::ofOrder(prover, lhs.getContext(), {small}, {large}, gap);
  };
  switch (predicate) {
  case Predicate::eq:
    return Obligations{order(lhs, rhs, 0), order(rhs, lhs, 0)};
  case Predicate::ne:
    return std::nullopt;
  case Predicate::slt:
  case Predicate::sle:
    return Obligations{order(lhs, rhs, predicate == Predicate::slt)};
  case Predicate::sgt:
  case Predicate::sge:
    return Obligations{order(rhs, lhs, predicate == Predicate::sgt)};
  case Predicate::ult:
  case Predicate::ule:
    return Obligations{order({}, lhs, 0),
                       order(lhs, rhs, predicate == Predicate::ult)};
  case Predicate::ugt:
  case Predicate::uge:
    return Obligations{order({}, rhs, 0),
                       order(rhs, lhs, predicate == Predicate::ugt)};
  }
  llvm_unreachable("unknown predicate");
}

Obligation Clamp::getObligation(RangeQueries &prover, unsigned winner,
                                unsigned loser) const {
  AffineMap map = candidates.map;
  int sign = isMax ? 1 : -1;
  AffineSum lead;
  lead.add(map.getResult(winner), sign).add(map.getResult(loser), -sign);
  return Obligation::ofExpression(prover, lead.build(map.getContext()),
                                  candidates);
}

SmallVector<Clamp, 1> getClamps(Operation *op) {
  if (isa<AffineMinOp, AffineMaxOp>(op))
    return {{getAppliedMap(op), isa<AffineMaxOp>(op)}};
  if (IntegerOp kind = classify(op);
      isMinOrMax(kind) && op->getResult(0).getType().isIntOrIndex())
    return {{{AffineMap::getMultiDimIdentityMap(2, op->getContext()),
              op->getOperands()},
             isMax(kind)}};

  LoopAxes axes;
  if (auto loop = dyn_cast<AffineForOp>(op))
    axes = getAxes(loop);
  else if (auto parallel = dyn_cast<AffineParallelOp>(op))
    axes = getAxes(parallel);
  SmallVector<Clamp, 1> clamps;
  for (const LoopAxis &axis : axes)
    for (const Clamp &bound :
         {Clamp{axis.lower, true}, Clamp{axis.upper, false}})
      if (bound.candidates.map.getNumResults() > 1)
        clamps.push_back(bound);
  return clamps;
}

} // namespace mlir::ext::detail
