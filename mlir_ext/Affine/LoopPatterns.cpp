//===- LoopPatterns.cpp - Range rewrites of affine loops ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Affine/AffineRangePatterns.h"
#include "mlir_ext/Affine/internal/Loops.h"
#include "mlir_ext/Range/internal/AffineOperands.h"
#include "mlir_ext/Range/internal/AffineSum.h"
#include "mlir_ext/Range/internal/RangePattern.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/IntegerSet.h"

namespace mlir::ext {
using namespace affine;
using namespace detail;

template <typename LoopOp>
static LogicalResult simplifyBounds(LoopOp loop, RewriterBase &rewriter,
                                    Prover &prover, const RangeOptions &) {
  SmallVector<AffineAxis, 1> axes = getAxes(loop);
  bool changed = false;
  auto simplify = [&](AppliedMap &bound, bool isMax) {
    AffineMap map =
        simplifyExtremum(prover, loop, bound.map, bound.operands, isMax);
    if (map == bound.map)
      return;
    bound = tidy({map, bound.operands});
    changed = true;
  };
  for (AffineAxis &axis : axes) {
    simplify(axis.lower, /*isMax=*/true);
    simplify(axis.upper, /*isMax=*/false);
  }
  if (!changed)
    return rewriter.notifyMatchFailure(loop, "the ranges decide nothing");
  setAxes(rewriter, loop, axes);
  return success();
}

static LogicalResult convertToIf(AffineForOp loop, RewriterBase &rewriter) {
  AffineAxis axis = getAxis(loop);
  if (!canReplaceWithMax(loop.getInductionVar(), axis.lower))
    return rewriter.notifyMatchFailure(loop, "its start is no dimension");
  std::array bounds = {axis.lower, axis.upper};
  SmallVector<Value, 4> operands = alignOperands(bounds);
  SmallVector<AffineExpr> constraints;
  for (AffineExpr low : bounds[0].map.getResults())
    for (AffineExpr high : bounds[1].map.getResults())
      if (!constraints.emplace_back(
              AffineSum(high).add(low, -1).add(-1).build(loop.getContext())))
        return rewriter.notifyMatchFailure(loop, "its span overflows");

  Location location = loop.getLoc();
  SmallVector<Value> arguments = {
      materializeExtremum(rewriter, location, axis.lower, /*isMax=*/true)};
  llvm::append_range(arguments, loop.getInits());
  auto guard = AffineIfOp::create(
      rewriter, location, loop.getResultTypes(),
      IntegerSet::get(bounds[0].map.getNumDims(), bounds[0].map.getNumSymbols(),
                      constraints, SmallVector<bool>(constraints.size())),
      operands, /*withElseRegion=*/loop.getNumResults() != 0);
  if (loop.getNumResults() == 0) {
    rewriter.eraseOp(guard.getThenBlock()->getTerminator());
  } else {
    rewriter.setInsertionPointToEnd(guard.getElseBlock());
    AffineYieldOp::create(rewriter, location, loop.getInits());
  }
  for (auto [from, to] : llvm::zip(loop.getBody()->getArguments(), arguments))
    replaceKeepingMapsValid(rewriter, from, to);
  rewriter.mergeBlocks(loop.getBody(), guard.getThenBlock(), arguments);
  rewriter.replaceOp(loop, guard);
  return success();
}

static LogicalResult simplifyFor(AffineForOp loop, RewriterBase &rewriter,
                                 Prover &prover, const RangeOptions &options) {
  LoopAxis axis = getAxis(loop).evaluate(prover);
  if (axis.neverRuns(prover, loop))
    return replaceIfMapsStayValid(rewriter, loop, loop.getInits());
  if ((!options.promoteSingleIter && !options.convertAtMostOnce) ||
      !axis.runsAtMostOnce(prover, loop))
    return rewriter.notifyMatchFailure(loop, "it may run several times");
  if (options.promoteSingleIter &&
      succeeded(promoteSingleIteration(rewriter, prover, loop)))
    return success();
  if (!options.convertAtMostOnce)
    return rewriter.notifyMatchFailure(loop, "it may not run");
  return convertToIf(loop, rewriter);
}

/// A reduction over no point gives its identity.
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
                                      RewriterBase &rewriter, Prover &prover,
                                      const RangeOptions &options) {
  for (const AffineAxis &axis : getAxes(loop))
    if (axis.evaluate(prover).neverRuns(prover, loop))
      return eraseEmptyParallel(loop, rewriter);
  if (options.promoteSingleIter &&
      succeeded(promoteSingleIterations(rewriter, prover, loop)))
    return success();
  return rewriter.notifyMatchFailure(loop, "each dimension may have points");
}

void populateAffineLoopBoundPatterns(RewritePatternSet &patterns,
                                     const RangeOptions &options) {
  addRangePattern<AffineForOp>(patterns, options, "SimplifyAffineForBounds",
                               simplifyBounds);
  addRangePattern<AffineParallelOp>(
      patterns, options, "SimplifyAffineParallelBounds", simplifyBounds);
}

void populateAffineTrivialLoopPatterns(RewritePatternSet &patterns,
                                       const RangeOptions &options) {
  addRangePattern<AffineForOp>(patterns, options, "RemoveTrivialAffineFor",
                               simplifyFor);
  addRangePattern<AffineParallelOp>(
      patterns, options, "RemoveTrivialAffineParallel", simplifyParallel);
}

} // namespace mlir::ext
