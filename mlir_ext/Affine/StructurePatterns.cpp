//===- StructurePatterns.cpp - Range rewrites of sets and subscripts ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Affine/AffineRangePatterns.h"
#include "mlir_ext/AffineUtils/LoopAxis.h"
#include "mlir_ext/AffineUtils/Poison.h"
#include "mlir_ext/AffineUtils/Replacement.h"
#include "mlir_ext/Range/LoopRemoval.h"
#include "mlir_ext/Range/RangePattern.h"
#include "mlir_ext/Range/SimplifyMap.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"

namespace mlir::ext {
using namespace affine;
using namespace detail;

///   affine.load %m[(%i * 4 + %j) floordiv 4]
///   ->  affine.load %m[%i]    if 0 <= j < 4
template <typename AccessOp>
static LogicalResult simplifySubscripts(AccessOp op, PatternRewriter &rewriter,
                                        RangeProver &prover,
                                        const RangeOptions &) {
  AffineMap map = removeDivisions(prover, op, op.getMap(), op.getMapOperands());
  if (map == op.getMap())
    return rewriter.notifyMatchFailure(op, "the ranges decide no division");
  rewriter.modifyOpInPlace(op, [&] { op.setMap(map); });
  return success();
}

static LogicalResult takeBranch(AffineIfOp op, RewriterBase &rewriter,
                                Region &branch) {
  if (branch.empty()) {
    rewriter.eraseOp(op);
    return success();
  }
  return tryInline(rewriter, op, &branch.front(), {});
}

/// A constraint fails exactly if one of these is not negative.
static SmallVector<Quantity, 2> getViolations(const Quantity &constraint,
                                              bool isEquality) {
  if (isEquality)
    return {-constraint - 1, constraint - 1};
  return {-constraint - 1};
}

/// The positions of constraints that are enough to imply all of `set`.
static SmallVector<unsigned> findNeeded(RangeProver &prover, AffineIfOp op,
                                        IntegerSet set,
                                        ArrayRef<Quantity> constraints) {
  // Each constraint is tested against at most this many others.
  constexpr size_t maxOthers = 64;
  auto kept = llvm::to_vector(llvm::seq(set.getNumConstraints()));
  for (unsigned position : llvm::reverse(llvm::seq(set.getNumConstraints()))) {
    SmallVector<Quantity> others;
    for (unsigned other : ArrayRef(kept).take_front(maxOthers)) {
      // A divisor is known to be positive only once its division is reached.
      if (other == position || !set.getConstraint(other).isPureAffine())
        continue;
      others.push_back(constraints[other]);
      if (set.isEq(other))
        others.push_back(-constraints[other]);
    }
    if (prover.refute(op, others,
                      getViolations(constraints[position], set.isEq(position))))
      kept.erase(llvm::lower_bound(kept, position));
  }
  return kept;
}

///   affine.if (a >= 0, b >= 0) { A } else { B }
///   ->  A                         if both hold here
///   ->  B                         if they cannot hold together
///   ->  affine.if (a >= 0) ...    if the first implies the second
static LogicalResult simplifyIf(AffineIfOp op, PatternRewriter &rewriter,
                                RangeProver &prover, const RangeOptions &) {
  IntegerSet set = op.getIntegerSet();
  AffineMap map = getConstraintMap(set);
  SmallVector<Quantity, 2> constraints = prover.get(map, op.getOperands());
  SmallVector<Quantity, 2> all = constraints;
  for (auto [constraint, isEquality] : llvm::zip(constraints, set.getEqFlags()))
    if (isEquality)
      all.push_back(-constraint);
  if (prover.refute(op, all))
    return takeBranch(op, rewriter, op.getElseRegion());
  SmallVector<unsigned> kept = findNeeded(prover, op, set, constraints);
  if (kept.empty())
    return takeBranch(op, rewriter, op.getThenRegion());

  AffineMap simpler =
      removeDivisions(prover, op, map.getSubMap(kept), op.getOperands());
  if (simpler == map)
    return rewriter.notifyMatchFailure(op, "each constraint is needed");
  rewriter.modifyOpInPlace(op, [&] {
    op.setIntegerSet(IntegerSet::get(
        set.getNumDims(), set.getNumSymbols(), simpler.getResults(),
        llvm::map_to_vector(kept, [&](unsigned i) { return set.isEq(i); })));
  });
  return success();
}

/// An `affine.if` goes if the loop in it would not run where it fails.
///
///   affine.if (%n - 1 >= 0) { affine.for %i = 0 to %n {...} }
///   ->  affine.for %i = 0 to %n {...}
static LogicalResult removeLoopGuard(AffineIfOp guard,
                                     PatternRewriter &rewriter,
                                     RangeProver &prover,
                                     const RangeOptions &) {
  Operation *loop = getSoleGuardedLoop(guard);
  IntegerSet set = guard.getIntegerSet();
  AppliedMap constraints{getConstraintMap(set), guard.getOperands()};
  if (!isa_and_present<AffineForOp, AffineParallelOp>(loop) ||
      !dividesOnlyByConstants(constraints.map))
    return rewriter.notifyMatchFailure(guard, "it guards more than a loop");
  SmallVector<Quantity> violations;
  for (auto [constraint, isEquality] : llvm::zip_equal(
           prover.get(constraints.map, constraints.operands), set.getEqFlags()))
    violations.append(getViolations(constraint, isEquality));
  auto sequential = dyn_cast<AffineForOp>(loop);
  return removeGuardOfLoop(rewriter, prover, guard,
                           sequential ? getAxes(sequential)
                                      : getAxes(cast<AffineParallelOp>(loop)),
                           [&](ArrayRef<Quantity> runs) {
                             return prover.refute(guard, runs, violations);
                           });
}

template <typename... AccessOps>
static void addSubscriptPatterns(RewritePatternSet &patterns,
                                 const RangeOptions &options) {
  (addRangePattern<AccessOps>(patterns, options, "SimplifySubscriptsByRange",
                              simplifySubscripts),
   ...);
}

void populateAffineStructurePatterns(RewritePatternSet &patterns,
                                     const RangeOptions &options) {
  addRangePattern<AffineIfOp>(patterns, options, "SimplifyAffineIfByRange",
                              simplifyIf);
  addRangePattern<AffineIfOp>(patterns, options, "RemoveAffineIfAroundLoop",
                              removeLoopGuard);
  addSubscriptPatterns<AffineLoadOp, AffineStoreOp, AffineVectorLoadOp,
                       AffineVectorStoreOp, AffinePrefetchOp>(patterns,
                                                              options);
}

} // namespace mlir::ext
