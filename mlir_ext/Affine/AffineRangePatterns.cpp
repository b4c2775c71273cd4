//===- AffineRangePatterns.cpp - Range rewrites of affine loops -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Affine/AffineRangePatterns.h"

#include "mlir_ext/Affine/MinMaxPatterns.h"
#include "mlir_ext/Affine/internal/Promotion.h"
#include "mlir_ext/Affine/internal/Span.h"
#include "mlir_ext/AffineUtils/AffineSum.h"
#include "mlir_ext/Range/LastIteration.h"
#include "mlir_ext/Range/PackedAxes.h"
#include "mlir_ext/Range/RangePattern.h"
#include "mlir_ext/Range/SimplifyMap.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::ext {
using namespace affine;
using namespace detail;

///   affine.for %j = %i to min(%i + 4, %n)
///   ->  affine.for %j = %i to %i + 4    if i + 4 <= n
template <typename LoopOp>
static LogicalResult simplifyBounds(LoopOp loop, PatternRewriter &rewriter,
                                    RangeProver &prover, const RangeOptions &) {
  LoopAxes axes = getAxes(loop);
  bool changed = false;
  auto simplify = [&](AppliedMap &bound, bool isMax) {
    AffineMap map =
        simplifyExtremum(prover, loop, bound.map, bound.operands, isMax);
    if (map == bound.map)
      return;
    bound = canonicalizeOperands({map, bound.operands});
    changed = true;
  };
  for (LoopAxis &axis : axes) {
    simplify(axis.lower, /*isMax=*/true);
    simplify(axis.upper, /*isMax=*/false);
  }
  if (!changed)
    return rewriter.notifyMatchFailure(loop, "the ranges decide nothing");
  setAxes(rewriter, loop, axes);
  return success();
}

/// Expressions that are all non-negative exactly if the loop runs. The map is
/// null if there would be too many, or a constant would overflow.
static AppliedMap getRunCondition(const LoopAxis &axis, unsigned width) {
  constexpr size_t maxConstraints = 256;
  std::array bounds = {axis.lower, axis.upper};
  SmallVector<Value, 4> operands = alignOperands(bounds);
  AffineMap lower = bounds[0].map;
  SmallVector<AffineExpr> constraints;
  for (AffineExpr low : lower.getResults())
    for (AffineExpr high : bounds[1].map.getResults())
      if (constraints.size() == maxConstraints ||
          !constraints.emplace_back(
              AffineSum(high).add(low, -1).add(-1).build(lower.getContext())))
        return {};
  AffineMap map = AffineMap::get(lower.getNumDims(), lower.getNumSymbols(),
                                 constraints, lower.getContext());
  return {fitsIndex(map, width) ? map : AffineMap(), operands};
}

static Operation *buildGuard(RewriterBase &rewriter, AffineForOp loop,
                             const AppliedMap &condition) {
  AffineMap map = condition.map;
  auto guard = AffineIfOp::create(
      rewriter, loop.getLoc(), loop.getResultTypes(),
      IntegerSet::get(map.getNumDims(), map.getNumSymbols(), map.getResults(),
                      SmallVector<bool>(map.getNumResults())),
      condition.operands, /*withElseRegion=*/loop.getNumResults() != 0);
  if (loop.getNumResults() == 0) {
    rewriter.eraseOp(guard.getThenBlock()->getTerminator());
  } else {
    rewriter.setInsertionPointToEnd(guard.getElseBlock());
    AffineYieldOp::create(rewriter, loop.getLoc(), loop.getInits());
  }
  return guard;
}

static LogicalResult simplifyFor(AffineForOp loop, PatternRewriter &rewriter,
                                 RangeProver &prover,
                                 const RangeOptions &options) {
  SequentialLoop view{loop, getAxis(loop), loop.getInits()};
  AppliedMap condition;
  if (options.convertAtMostOnce && provesSpansFit(prover, loop, view.axis))
    condition = getRunCondition(view.axis, prover.getWidth(view.axis.variable));
  auto build = [&] { return buildGuard(rewriter, loop, condition); };
  return removeTrivialLoop(rewriter, prover, options, view,
                           condition.map ? GuardBuilder(build) : nullptr);
}

/// A reduction over no point gives its identity.
///
///   affine.parallel (%i) = (0) to (0) reduce ("muli")  ->  arith.constant 1
static LogicalResult eraseEmptyParallel(AffineParallelOp loop,
                                        RewriterBase &rewriter) {
  SmallVector<TypedAttr> identities;
  for (auto [reduction, type] :
       llvm::zip_equal(loop.getReductions(), loop.getResultTypes())) {
    auto kind = static_cast<arith::AtomicRMWKind>(
        cast<IntegerAttr>(reduction).getInt());
    if (kind == arith::AtomicRMWKind::assign || !type.isSignlessIntOrFloat())
      return rewriter.notifyMatchFailure(loop, "a reduction has no identity");
    identities.push_back(
        arith::getIdentityValueAttr(kind, type, rewriter, loop.getLoc()));
  }
  rewriter.replaceOp(
      loop, llvm::map_to_vector(identities, [&](TypedAttr value) -> Value {
        return arith::ConstantOp::create(rewriter, loop.getLoc(), value)
            ->getResult(0);
      }));
  return success();
}

static LogicalResult simplifyParallel(AffineParallelOp loop,
                                      PatternRewriter &rewriter,
                                      RangeProver &prover,
                                      const RangeOptions &options) {
  if (hasEmptyAxis(prover, loop, getAxes(loop)))
    return eraseEmptyParallel(loop, rewriter);
  if (options.promoteSingleIter &&
      succeeded(promoteUnitAxes(rewriter, prover, loop)))
    return success();
  return rewriter.notifyMatchFailure(loop, "each dimension may have points");
}

static LogicalResult foldFor(AffineForOp loop, PatternRewriter &rewriter,
                             RangeProver &prover, const RangeOptions &) {
  if (loop.getNumResults() == 0)
    return rewriter.notifyMatchFailure(loop, "it has no result");
  return computeLastIteration(rewriter, prover,
                              {loop, getAxis(loop), loop.getInits()});
}

static LogicalResult unpackParallel(AffineParallelOp loop,
                                    PatternRewriter &rewriter,
                                    RangeProver &prover, const RangeOptions &) {
  LoopAxes axes = getAxes(loop);
  std::optional<PackedAxis> packed = findPackedAxis(prover, axes);
  if (!packed)
    return rewriter.notifyMatchFailure(loop, "no axis is only taken apart");
  auto digits = llvm::map_to_vector(packed->extents, [&](int64_t extent) {
    return LoopAxis{axes[packed->position].variable,
                    {rewriter.getConstantAffineMap(0), {}},
                    {rewriter.getConstantAffineMap(extent), {}}};
  });
  axes.insert(axes.erase(&axes[packed->position]), digits.begin(),
              digits.end());
  return unpackAxis(rewriter, loop, *packed,
                    [&] { return buildLike(rewriter, loop, axes); });
}

void populateAffineLoopBoundPatterns(RewritePatternSet &patterns,
                                     const RangeOptions &options) {
  addRangePattern<AffineForOp>(patterns, options, "SimplifyAffineForBounds",
                               simplifyBounds);
  addRangePattern<AffineParallelOp>(
      patterns, options, "SimplifyAffineParallelBounds", simplifyBounds);
  addRangePattern<AffineParallelOp>(patterns, options, "UnpackParallelAxis",
                                    unpackParallel);
}

void populateAffineTrivialLoopPatterns(RewritePatternSet &patterns,
                                       const RangeOptions &options) {
  addRangePattern<AffineForOp>(patterns, options, "RemoveTrivialAffineFor",
                               simplifyFor);
  addRangePattern<AffineForOp>(patterns, options, "ComputeLastIteration",
                               foldFor);
  addRangePattern<AffineParallelOp>(
      patterns, options, "RemoveTrivialAffineParallel", simplifyParallel);
}

void registerAffineRangePatterns(DialectRegistry &registry) {
  for (PopulateRangePatternsFn populate :
       {populateAffineMinMaxRangePatterns, populateAffineApplyRangePatterns,
        populateAffineTrivialLoopPatterns, populateAffineLoopBoundPatterns})
    registerRangePatterns(registry, AffineDialect::getDialectNamespace(),
                          populate);
}

} // namespace mlir::ext
