//===- Span.cpp - Keeps ub - lb from wrapping -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Affine/internal/Span.h"

#include "mlir_ext/Range/LoopFacts.h"
#include "mlir_ext/Support/Effects.h"

namespace mlir::ext::detail {

/// Up to this step, a span beyond 64 bits has over 2^53 iterations.
static constexpr int64_t kMaxStepOfEndlessLoop = 1024;
static constexpr size_t kMaxPairs = 256;

/// Whether no span, times `sign`, is above the largest index.
static bool provesLimit(RangeQueries &prover, Operation *loop,
                        const LoopRange &range, unsigned width, int sign) {
  if (range.lower.size() * range.upper.size() > kMaxPairs)
    return false;
  for (const Quantity &low : range.lower)
    for (const Quantity &high : range.upper)
      if (!prover.proveLessOrEqual(loop, (high - low) * sign,
                                   llvm::maxIntN(width)))
        return false;
  return true;
}

bool provesSpansFit(RangeQueries &prover, Operation *loop,
                    const LoopAxis &axis) {
  unsigned width = prover.getWidth(axis.variable);
  LoopRange range = getRange(prover, axis);
  return width != 0 && provesLimit(prover, loop, range, width, 1) &&
         provesLimit(prover, loop, range, width, -1);
}

std::optional<SpanClamp> SpanClamp::plan(RangeQueries &prover, Operation *loop,
                                         const LoopAxis &axis) {
  unsigned width = prover.getWidth(axis.variable);
  SpanClamp clamp;
  // The trip count of constant bounds is computed here, and exactly.
  if ((axis.lower.map.isConstant() && axis.upper.map.isConstant()) ||
      provesSpansFit(prover, loop, axis))
    return clamp;
  if (width == 0)
    return std::nullopt;
  LoopRange range = getRange(prover, axis);
  Quantity start = prover.max(range.lower);
  LoopRange whole{{start}, {prover.min(range.upper)}, range.step};
  bool mayBeLong = !provesLimit(prover, loop, whole, width, 1);
  if (mayBeLong && (width < 64 || axis.step > kMaxStepOfEndlessLoop))
    return std::nullopt;
  clamp.mergesBounds = true;
  clamp.limitsLength = mayBeLong && mayStopTheRun(loop);
  clamp.raisesEnd = !provesLimit(prover, loop, whole, width, -1);

  // Only a min or max of symbols can be a bound.
  clamp.startsAtSymbol = axis.lower.hasOnlySymbols();
  bool canBuildStart =
      clamp.startsAtSymbol ||
      (range.lower.size() == 1 && !clamp.limitsLength &&
       (!clamp.raisesEnd || prover.proveNonNegative(loop, start)));
  bool canBuildEnd =
      axis.upper.hasOnlySymbols() ||
      (range.upper.size() == 1 && !clamp.limitsLength && !clamp.raisesEnd);
  return canBuildStart && canBuildEnd ? std::optional(clamp) : std::nullopt;
}

void SpanClamp::apply(OpBuilder &builder, Location location,
                      LoopAxis &axis) const {
  if (!mergesBounds)
    return;
  auto merge = [&](const AppliedMap &bound, bool isMax) {
    return bound.map.getNumResults() == 1
               ? bound
               : AppliedMap::of(buildExtremum(builder, location, bound, isMax));
  };
  auto constant = [&](int64_t value) {
    return AppliedMap{builder.getConstantAffineMap(value), {}};
  };
  axis.lower = merge(axis.lower, /*isMax=*/true);
  if (limitsLength) {
    // min(lb, 0) + the largest index
    AppliedMap limit = concatenate(axis.lower, constant(0));
    limit = limit.map.isConstant()
                ? constant(*llvm::min_element(limit.map.getConstantResults()))
                : merge(limit, /*isMax=*/false);
    limit.map = AffineMap::get(
        limit.map.getNumDims(), limit.map.getNumSymbols(),
        limit.map.getResult(0) + std::numeric_limits<int64_t>::max());
    axis.upper = concatenate(axis.upper, limit);
  }
  axis.upper = merge(axis.upper, /*isMax=*/false);
  if (raisesEnd)
    axis.upper = merge(
        concatenate(axis.upper, startsAtSymbol ? axis.lower : constant(0)),
        /*isMax=*/true);
}

} // namespace mlir::ext::detail
