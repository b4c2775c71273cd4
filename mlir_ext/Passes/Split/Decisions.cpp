//===- Decisions.cpp - What a loop's variable decides ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/Split/Decisions.h"

#include "mlir_ext/AffineUtils/AffineSum.h"
#include "mlir_ext/AffineUtils/IntegerOps.h"
#include "mlir_ext/Passes/Split/Threshold.h"
#include "mlir_ext/SCF/LoopAxes.h"
#include "mlir_ext/Vector/Lanes.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::ext::detail {
using Decisions = SmallVector<Decision, 2>;
using Preference = Decision::Preference;

Dependents findDependents(Value variable) {
  constexpr size_t maxOps = 1024;
  llvm::SetVector<Operation *> reached;
  size_t next = 0;
  auto follow = [&](Value start, SmallVector<Operation *> &found) {
    reached.insert_range(start.getUsers());
    for (; next < std::min(reached.size(), maxOps); ++next)
      if (isTransparent(reached[next]))
        reached.insert_range(reached[next]->getUsers());
      else
        found.push_back(reached[next]);
  };
  Dependents dependents;
  follow(variable, dependents.direct);
  for (Operation *op : dependents.direct)
    for (const LoopAxis &inner : findAxes(op))
      follow(inner.variable, dependents.throughLoops);
  return dependents;
}

Operation *findOneSidedGuard(Operation *op) {
  constexpr unsigned maxConjunctions = 16;
  for (unsigned count = 0; count != maxConjunctions; ++count) {
    if (isa<cf::AssertOp>(op) ||
        (isa<scf::IfOp, affine::AffineIfOp>(op) && op->getRegion(1).empty()))
      return op;
    if (!op->hasOneUse() ||
        (classify(op) != IntegerOp::Compare && classify(op) != IntegerOp::And))
      break;
    op = *op->user_begin();
  }
  return nullptr;
}

static void addObligations(Decisions &decisions, Operation *op,
                           const std::optional<Obligations> &obligations,
                           Preference preference) {
  for (const Obligation &obligation : obligations.value_or(Obligations()))
    decisions.push_back({op, obligation, obligation.negate(), preference});
}

/// A min cuts off the end of a range, and a max its start.
static void addClamp(Decisions &decisions, RangeQueries &prover, Operation *op,
                     const Clamp &clamp) {
  constexpr unsigned maxCandidates = 4;
  unsigned count =
      std::min(clamp.candidates.map.getNumResults(), maxCandidates);
  for (unsigned one = 0; one != count; ++one)
    for (unsigned other = 0; other != one; ++other)
      decisions.push_back({op, clamp.getObligation(prover, one, other),
                           clamp.getObligation(prover, other, one),
                           clamp.isMax ? Preference::Late : Preference::Early});
}

static void addComparison(Decisions &decisions, RangeQueries &prover,
                          Operation *op) {
  using Predicate = arith::CmpIPredicate;
  Predicate predicate = getPredicate(op);
  Value lhs = op->getOperand(0);
  Value rhs = op->getOperand(1);
  if (isa<VectorType>(lhs.getType()))
    return addObligations(decisions, op,
                          getLaneObligations(prover, op, predicate, lhs, rhs),
                          Preference::First);
  if (predicate == Predicate::eq || predicate == Predicate::ne)
    return addObligations(decisions, op,
                          getObligations(prover, Predicate::eq, lhs, rhs),
                          Preference::Most);
  addObligations(decisions, op, getObligations(prover, predicate, lhs, rhs),
                 findOneSidedGuard(op) ? Preference::First : Preference::Early);
}

static void addConstraints(Decisions &decisions, RangeQueries &prover,
                           affine::AffineIfOp op) {
  IntegerSet set = op.getIntegerSet();
  AppliedMap applied{getConstraintMap(set), op.getOperands()};
  for (auto [constraint, isEquality] :
       llvm::zip_equal(set.getConstraints(), set.getEqFlags())) {
    Obligations obligations = {
        Obligation::ofExpression(prover, constraint, applied)};
    if (isEquality)
      obligations.push_back(Obligation::ofExpression(
          prover, AffineSum().add(constraint, -1).build(op.getContext()),
          applied));
    addObligations(decisions, op, obligations,
                   isEquality     ? Preference::Most
                   : op.hasElse() ? Preference::Early
                                  : Preference::First);
  }
}

Decisions getDecisions(RangeQueries &prover, Operation *op) {
  Decisions decisions;
  for (const Clamp &clamp : getClamps(op))
    addClamp(decisions, prover, op, clamp);
  if (classify(op) == IntegerOp::Compare)
    addComparison(decisions, prover, op);
  else if (auto guard = dyn_cast<affine::AffineIfOp>(op))
    addConstraints(decisions, prover, guard);
  else if (isa<vector::CreateMaskOp>(op))
    addObligations(decisions, op,
                   getFullMaskObligations(prover, op, op->getResult(0)),
                   Preference::First);
  else if (auto transfer = dyn_cast<VectorTransferOpInterface>(op))
    for (unsigned dimension : llvm::seq(transfer.getTransferRank()))
      if (!transfer.isDimInBounds(dimension))
        addObligations(decisions, op,
                       getInBoundsObligations(prover, transfer, dimension),
                       Preference::First);
  return decisions;
}

} // namespace mlir::ext::detail
