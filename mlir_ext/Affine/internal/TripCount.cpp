//===- TripCount.cpp - How often an affine.for runs -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Affine/internal/TripCount.h"

#include "mlir_ext/Range/LoopFacts.h"
#include "mlir_ext/Range/RangeProver.h"
#include "mlir_ext/Support/IndexWidth.h"

namespace mlir::ext::detail {
using namespace affine;

/// A span can need 65 bits, so an end that does not fit is measured again from
/// the limit of 64.
static WideInterval getSpan(RangeProver &prover, const Quantity &span) {
  constexpr int64_t limit = std::numeric_limits<int64_t>::max();
  ConstantInterval near = prover.getInterval(span);
  ConstantInterval far = prover.getInterval(span - limit - 1);
  auto widen = [&](auto end, Wide otherwise) -> Wide {
    if (near.*end)
      return *(near.*end);
    if (far.*end)
      return Wide{*(far.*end)} + limit + 1;
    return otherwise;
  };
  bool isNegative = prover.getInterval(span + limit).upper.value_or(limit) < 0;
  return {widen(&ConstantInterval::lower, 0),
          widen(&ConstantInterval::upper, isNegative ? 0 : kInfinity)};
}

TripCount getTripCount(AffineForOp loop) {
  // A side with more bounds than this counts as one value.
  constexpr size_t maxBounds = 8;
  RangeProver prover({}, [](Value, ValueFacts &) { return true; });
  LoopRange range = getRange(prover, getAxis(loop));
  Quantity start = prover.max(range.lower);
  if (range.lower.size() > maxBounds)
    range.lower = {start};
  if (range.upper.size() > maxBounds)
    range.upper = {prover.min(range.upper)};

  WideInterval span{kInfinity, kInfinity};
  for (const Quantity &low : range.lower) {
    for (const Quantity &high : range.upper) {
      WideInterval pair = getSpan(prover, high - low);
      span = {std::min(span.low, pair.low), std::min(span.high, pair.high)};
    }
  }
  auto countSteps = [&](Wide length) {
    return divideCeil(std::max<Wide>(length, 0), getStep(loop));
  };
  return {{countSteps(span.low), countSteps(span.high)},
          start.getConstantValue()};
}

/// The value of a linear `expr` where each operand that is no constant is 1.
static std::optional<Wide> sample(AffineExpr expr, unsigned numDims,
                                  OperandRange operands) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return constant.getValue();
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return getIndexConstant(operands[dim.getPosition()]).value_or(1);
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return getIndexConstant(operands[numDims + symbol.getPosition()])
        .value_or(1);
  auto binary = cast<AffineBinaryOpExpr>(expr);
  std::optional<Wide> lhs = sample(binary.getLHS(), numDims, operands);
  std::optional<Wide> rhs = sample(binary.getRHS(), numDims, operands);
  if (!lhs || !rhs || !fitsInt64(*lhs) || !fitsInt64(*rhs))
    return std::nullopt;
  if (expr.getKind() == AffineExprKind::Add)
    return *lhs + *rhs;
  if (expr.getKind() == AffineExprKind::Mul)
    return *lhs * *rhs;
  return std::nullopt;
}

bool neverRuns(AffineForOp loop) {
  AffineMap lower = loop.getLowerBoundMap();
  AffineMap upper = loop.getUpperBoundMap();
  OperandRange operands = loop->getOperands();
  auto runsAtSample = [&](AffineExpr start) {
    std::optional<Wide> low = sample(start, lower.getNumDims(), operands);
    return low && llvm::all_of(upper.getResults(), [&](AffineExpr end) {
             return low < sample(end, upper.getNumDims(),
                                 operands.drop_front(lower.getNumInputs()));
           });
  };
  return !llvm::all_of(lower.getResults(), runsAtSample) &&
         getTripCount(loop).count.high == 0;
}

} // namespace mlir::ext::detail
