//===- Normalization.cpp - Loops from 0 with step 1 -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Affine/Normalization.h"

#include "mlir_ext/Affine/internal/Promotion.h"
#include "mlir_ext/Affine/internal/Span.h"
#include "mlir_ext/AffineUtils/AffineSum.h"
#include "mlir_ext/AffineUtils/Poison.h"
#include "mlir_ext/Range/LoopRemoval.h"
#include "mlir_ext/Range/SimplifyMap.h"
#include "mlir_ext/Support/BothListeners.h"
#include "mlir_ext/Support/Walk.h"

namespace mlir::ext::detail {
using namespace affine;

static constexpr StringLiteral kOverflows = "a constant would overflow";
static constexpr StringLiteral kSpanMayWrap =
    "the distance between its bounds may not fit in an index";
static constexpr StringLiteral kDivisionMayBeHoisted =
    "a bound divides by a symbol, and as an op that could be hoisted to where "
    "the symbol is 0";
static constexpr StringLiteral kNotAffine =
    "its lower bound is a max over outer induction variables, which would make "
    "an access or a bound non-affine";
static constexpr StringLiteral kTooManyPairs =
    "it has too many bounds over outer induction variables";

/// The new upper bound is a min over all pairs of a lower and an upper bound.
static constexpr size_t kMaxPairs = 256;

/// The trip count that each pair of bounds allows, or a null map.
static AppliedMap getTripCounts(const LoopAxis &axis, unsigned width) {
  // In this order the span stays `ub - lb`, where `-lb + ub` could overflow.
  std::array bounds = {axis.upper, axis.lower};
  SmallVector<Value, 4> operands = alignOperands(bounds);
  AffineMap upper = bounds[0].map;
  MLIRContext *context = upper.getContext();
  SmallVector<AffineExpr, 4> counts;
  for (AffineExpr low : bounds[1].map.getResults()) {
    for (AffineExpr high : upper.getResults()) {
      AffineSum span = AffineSum(high).add(low, -1);
      AffineExpr count;
      if (span.terms.empty() && !span.hasOverflowed) {
        Wide trips = divideCeil(std::max<Wide>(span.constant, 0), axis.step);
        // The offset of the last iteration is computed on the way.
        if (fitsIndex((trips - 1) * axis.step, width))
          count = AffineSum().add(trips).build(context);
      } else if (AffineExpr length = span.build(context)) {
        count = length.ceilDiv(axis.step);
      }
      if (!count)
        return {};
      if (!llvm::is_contained(counts, count))
        counts.push_back(count);
    }
  }
  AffineMap map = AffineMap::get(upper.getNumDims(), upper.getNumSymbols(),
                                 counts, context);
  return fitsIndex(map, width) ? canonicalizeOperands({map, operands})
                               : AppliedMap();
}

/// The old induction variable from the new: `start + variable * step`.
static AppliedMap getOldValue(const AppliedMap &start, Value variable,
                              int64_t step) {
  unsigned numDims = start.map.getNumDims();
  MLIRContext *context = start.map.getContext();
  SmallVector<AffineExpr, 2> results;
  for (AffineExpr low : start.map.getResults())
    if (!results.emplace_back(AffineSum(low)
                                  .add(getAffineDimExpr(numDims, context), step)
                                  .build(context)))
      return {};
  AppliedMap old{
      AffineMap::get(numDims + 1, start.map.getNumSymbols(), results, context),
      start.operands};
  old.operands.insert(old.operands.begin() + numDims, variable);
  return old;
}

/// Rewrites the uses of the variable, and leaves its new bounds in `axis`.
/// Returns why it cannot, if it cannot.
static StringRef normalizeAxis(RewriterBase &rewriter, RangeProver &prover,
                               Operation *loop, LoopAxis &axis) {
  BlockArgument variable = axis.variable;
  LoopAxis old = axis;
  if (old.lower.map.getNumResults() > 1)
    old.lower = canonicalizeOperands(
        {simplifyExtremum(prover, loop, old.lower.map, old.lower.operands,
                          /*isMax=*/true),
         old.lower.operands});
  if (old.isNormal()) {
    axis = old;
    return {};
  }

  // A max of symbols is a symbol, so it can be computed once, before the loop.
  size_t numStarts = old.lower.map.getNumResults();
  bool hasManyPairs =
      numStarts > 1 && numStarts * old.upper.map.getNumResults() > kMaxPairs;
  bool needsMax = hasManyPairs || (numStarts > 1 && !variable.use_empty());
  bool hoistsMax = needsMax && old.lower.hasOnlySymbols();
  if (!hoistsMax && hasManyPairs)
    return kTooManyPairs;
  if (!hoistsMax && needsMax && isRoleNeeded(variable))
    return kNotAffine;

  unsigned width = prover.getWidth(variable);
  AppliedMap counts;
  AppliedMap oldValue = getOldValue(old.lower, variable, old.step);
  if (!hasManyPairs)
    counts = getTripCounts(old, width);
  if (!oldValue.map || !fitsIndex(oldValue.map, width) ||
      (!hasManyPairs && !counts.map))
    return kOverflows;
  std::optional<SpanClamp> clamp = SpanClamp::plan(prover, loop, old);
  if (!clamp)
    return kSpanMayWrap;
  if ((hoistsMax || clamp->isNeeded()) &&
      !(dividesOnlyByConstants(old.lower.map) &&
        dividesOnlyByConstants(old.upper.map)) &&
      loop->getParentOfType<LoopLikeOpInterface>())
    return kDivisionMayBeHoisted;

  rewriter.setInsertionPoint(loop);
  Operation *before = loop->getPrevNode();
  if (hoistsMax)
    old.lower = AppliedMap::of(
        buildExtremum(rewriter, loop->getLoc(), old.lower, /*isMax=*/true));
  clamp->apply(rewriter, loop->getLoc(), old);
  if (loop->getPrevNode() != before) {
    counts = getTripCounts(old, width);
    oldValue = getOldValue(old.lower, variable, old.step);
  }
  if (!counts.map) {
    while (loop->getPrevNode() != before)
      rewriter.eraseOp(loop->getPrevNode());
    return kOverflows;
  }
  if (!variable.use_empty()) {
    rewriter.setInsertionPointToStart(variable.getOwner());
    Location location = loop->getLoc();
    Operation *replacement =
        oldValue.map.getNumResults() == 1
            ? AffineApplyOp::create(rewriter, location, oldValue.map,
                                    oldValue.operands)
            : AffineMaxOp::create(rewriter, location, oldValue.map,
                                  oldValue.operands)
                  .getOperation();
    rewriter.replaceAllUsesExcept(variable, replacement->getResult(0),
                                  replacement);
  }
  prover.invalidate(variable);
  axis = {variable, {rewriter.getConstantAffineMap(0), {}}, counts};
  return {};
}

template <typename LoopOp>
static StringRef normalizeAxes(RewriterBase &rewriter, RangeProver &prover,
                               LoopOp loop) {
  LoopAxes axes = getAxes(loop);
  StringRef obstacle;
  bool changed = false;
  for (size_t position = axes.size(); position-- != 0;) {
    if (axes[position].isNormal())
      continue;
    StringRef reason = normalizeAxis(rewriter, prover, loop, axes[position]);
    changed |= reason.empty();
    if (!reason.empty())
      obstacle = reason;
  }
  if (changed)
    setAxes(rewriter, loop, axes);
  return obstacle;
}

StringRef normalizeLoop(RewriterBase &rewriter, RangeProver &prover,
                        Operation *loop) {
  if (auto forOp = dyn_cast<AffineForOp>(loop))
    return normalizeAxes(rewriter, prover, forOp);
  return normalizeAxes(rewriter, prover, cast<AffineParallelOp>(loop));
}

LogicalResult promoteLoop(RewriterBase &rewriter, RangeProver &prover,
                          Operation *&loop) {
  if (auto parallel = dyn_cast<AffineParallelOp>(loop)) {
    LogicalResult result = promoteUnitAxes(rewriter, prover, parallel);
    loop = parallel;
    return result;
  }
  auto forOp = cast<AffineForOp>(loop);
  if (failed(promoteSingleIteration(rewriter, prover,
                                    {loop, getAxis(forOp), forOp.getInits()})))
    return failure();
  loop = nullptr;
  return success();
}

bool isNormal(Operation *loop) {
  if (auto forOp = dyn_cast<AffineForOp>(loop))
    return forOp.hasConstantLowerBound() &&
           forOp.getConstantLowerBound() == 0 && forOp.getStepAsInt() == 1;
  return llvm::all_of(getAxes(cast<AffineParallelOp>(loop)),
                      std::mem_fn(&LoopAxis::isNormal));
}

bool isInTiledNest(Operation *loop) {
  auto forOp = dyn_cast<AffineForOp>(loop);
  if (!forOp)
    return false;
  Value variable = forOp.getInductionVar();
  return llvm::any_of(forOp.getLowerBoundOperands(), getAffineLoopOf) ||
         llvm::any_of(variable.getUsers(), [&](Operation *user) {
           auto inner = dyn_cast<AffineForOp>(user);
           return inner &&
                  llvm::is_contained(inner.getLowerBoundOperands(), variable);
         });
}

unsigned normalizeLoops(Operation *root, const NormalizationOptions &options) {
  SmallVector<Operation *> loops;
  forEachOp(root->getRegions(), [&](Operation *op) {
    if (isa<AffineForOp, AffineParallelOp>(op))
      loops.push_back(op);
  });
  RangeProver prover(options.ranges);
  BothListeners listeners(options.listener, *prover.getListener());
  IRRewriter rewriter(root->getContext(), &listeners);
  unsigned numChanged = 0;
  // Outer loops first, as one that goes can turn a dimension into a symbol.
  if (options.promoteSingleIter)
    for (Operation *&loop : loops)
      numChanged += succeeded(promoteLoop(rewriter, prover, loop));
  llvm::erase_if(loops, [&](Operation *loop) {
    return !loop || isNormal(loop) || (options.filter && !options.filter(loop));
  });
  // Inner loops first, so that what is known of the outer ones stays true. The
  // new bounds of those can then show that the span of an inner one fits.
  SmallVector<std::pair<Operation *, StringRef>> pending;
  for (Operation *loop : llvm::reverse(loops))
    pending.emplace_back(loop, "");
  for (size_t numBefore = 0; !pending.empty() && pending.size() != numBefore;) {
    if (std::exchange(numBefore, pending.size()) != 0)
      prover.clear();
    for (auto &[loop, obstacle] : pending)
      obstacle = normalizeLoop(rewriter, prover, loop);
    llvm::erase_if(pending, [](auto entry) { return entry.second.empty(); });
  }
  numChanged += loops.size() - pending.size();
  if (options.explain)
    for (auto [loop, obstacle] : pending)
      emitRemark(loop->getLoc()) << "the loop is not normalized: " << obstacle;
  return numChanged;
}

} // namespace mlir::ext::detail
