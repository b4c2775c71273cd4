//===- Normalization.cpp - Loops from 0 with step 1 -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Affine/internal/Normalization.h"

#include "mlir_ext/Range/internal/AffineOperands.h"
#include "mlir_ext/Range/internal/AffineSum.h"
#include "mlir_ext/Rewrite/internal/Walk.h"

namespace mlir::ext::detail {
using namespace affine;

static constexpr StringLiteral kOverflows = "a constant would overflow";
static constexpr StringLiteral kNotAffine =
    "its lower bound is a max over outer induction variables, which would make "
    "an access or a bound non-affine";

/// The trip count that each pair of bounds allows, or a null map.
static AppliedMap getTripCounts(const AffineAxis &axis) {
  std::array bounds = {axis.lower, axis.upper};
  SmallVector<Value, 4> operands = alignOperands(bounds);
  AffineMap upper = bounds[1].map;
  MLIRContext *context = upper.getContext();
  SmallVector<AffineExpr, 4> counts;
  for (AffineExpr low : bounds[0].map.getResults()) {
    for (AffineExpr high : upper.getResults()) {
      AffineSum span = AffineSum(high).add(low, -1);
      AffineExpr count;
      if (span.terms.empty() && !span.hasOverflowed) {
        Wide trips = divideCeil(std::max<Wide>(span.constant, 0), axis.step);
        // The offset of the last iteration is computed on the way.
        if (fitsInt64((trips - 1) * axis.step))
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
  return tidy({AffineMap::get(upper.getNumDims(), upper.getNumSymbols(), counts,
                              context),
               operands});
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

/// Rewrites the uses of `variable`, and leaves its new bounds in `axis`.
static StringRef normalizeAxis(RewriterBase &rewriter, Prover &prover,
                               Operation *loop, BlockArgument variable,
                               AffineAxis &axis) {
  AffineAxis old = axis;
  if (old.lower.map.getNumResults() > 1)
    old.lower = tidy({simplifyExtremum(prover, loop, old.lower.map,
                                       old.lower.operands, /*isMax=*/true),
                      old.lower.operands});
  if (old.isNormal()) {
    axis = old;
    return {};
  }
  AppliedMap counts = getTripCounts(old);
  AppliedMap oldValue = getOldValue(old.lower, variable, old.step);
  if (!counts.map || !oldValue.map)
    return kOverflows;

  if (old.lower.map.getNumResults() > 1 && !variable.use_empty()) {
    if (llvm::all_of(old.lower.operands,
                     [](Value operand) { return isValidSymbol(operand); })) {
      rewriter.setInsertionPoint(loop);
      Value start = materializeExtremum(rewriter, loop->getLoc(), old.lower,
                                        /*isMax=*/true);
      old.lower = {rewriter.getSymbolIdentityMap(), {start}};
      counts = getTripCounts(old);
      oldValue = getOldValue(old.lower, variable, old.step);
    } else if (isNeededAsDimension(variable)) {
      return kNotAffine;
    }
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
  prover.forget(variable);
  axis = {{rewriter.getConstantAffineMap(0), {}}, counts, 1};
  return {};
}

template <typename LoopOp>
static StringRef normalizeAxes(RewriterBase &rewriter, Prover &prover,
                               LoopOp loop) {
  SmallVector<AffineAxis, 1> axes = getAxes(loop);
  StringRef obstacle;
  bool changed = false;
  for (size_t position = axes.size(); position-- != 0;) {
    if (axes[position].isNormal())
      continue;
    StringRef reason =
        normalizeAxis(rewriter, prover, loop,
                      loop.getBody()->getArgument(position), axes[position]);
    changed |= reason.empty();
    if (!reason.empty())
      obstacle = reason;
  }
  if (changed)
    setAxes(rewriter, loop, axes);
  return obstacle;
}

StringRef normalizeLoop(RewriterBase &rewriter, Prover &prover,
                        Operation *loop) {
  if (auto forOp = dyn_cast<AffineForOp>(loop))
    return normalizeAxes(rewriter, prover, forOp);
  return normalizeAxes(rewriter, prover, cast<AffineParallelOp>(loop));
}

bool isNormal(Operation *loop) {
  if (auto forOp = dyn_cast<AffineForOp>(loop))
    return forOp.hasConstantLowerBound() &&
           forOp.getConstantLowerBound() == 0 && forOp.getStepAsInt() == 1;
  return llvm::all_of(getAxes(cast<AffineParallelOp>(loop)),
                      std::mem_fn(&AffineAxis::isNormal));
}

unsigned normalizeLoops(Operation *root, bool promoteSingleIter, bool explain,
                        const RangeOptions &options) {
  SmallVector<Operation *> loops;
  forEachOp(root->getRegions(), [&](Operation *op) {
    if (isa<AffineForOp, AffineParallelOp>(op))
      loops.push_back(op);
  });
  Prover prover(options);
  IRRewriter rewriter(root->getContext(), &prover);
  unsigned numChanged = 0;
  // Outer loops first, as one that goes can turn a dimension into a symbol.
  for (Operation *&loop : llvm::make_range(
           loops.begin(), promoteSingleIter ? loops.end() : loops.begin())) {
    if (auto parallel = dyn_cast<AffineParallelOp>(loop)) {
      numChanged +=
          succeeded(promoteSingleIterations(rewriter, prover, parallel));
      loop = parallel;
    } else if (succeeded(promoteSingleIteration(rewriter, prover,
                                                cast<AffineForOp>(loop)))) {
      ++numChanged;
      loop = nullptr;
    }
  }
  // Inner loops first, so that what is known of the outer ones stays true.
  for (Operation *loop : llvm::reverse(loops)) {
    if (!loop || isNormal(loop))
      continue;
    StringRef obstacle = normalizeLoop(rewriter, prover, loop);
    numChanged += obstacle.empty();
    if (explain && !obstacle.empty())
      emitRemark(loop->getLoc()) << "the loop is not normalized: " << obstacle;
  }
  return numChanged;
}

} // namespace mlir::ext::detail
