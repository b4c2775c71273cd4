//===- TripCount.cpp - How often an affine.for runs -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Affine/internal/TripCount.h"

#include "mlir_ext/Range/internal/Algebra.h"

#include "mlir/IR/Matchers.h"

namespace mlir::ext::detail {
using namespace affine;

static std::optional<int64_t> getConstantOperand(Value operand) {
  APInt constant;
  if (!operand.getDefiningOp() ||
      !matchPattern(operand, m_ConstantInt(&constant)))
    return std::nullopt;
  return constant.getSExtValue();
}

TripCount getTripCount(AffineForOp loop) {
  Algebra algebra;
  llvm::SmallDenseMap<Value, LinearForm> forms;
  auto evaluate = [&](AffineMap map, ValueRange operands) {
    auto getOperand = [&](unsigned position) {
      auto [it, isNew] = forms.try_emplace(operands[position]);
      if (!isNew)
        return it->second;
      if (std::optional<int64_t> constant = getConstantOperand(it->first))
        return it->second = *constant;
      return it->second =
                 LinearForm::ofAtom(algebra.addAtom(Interval::ofSigned(64)));
    };
    return llvm::map_to_vector<2>(map.getResults(), [&](AffineExpr expr) {
      return algebra.evaluate(expr, map.getNumDims(), getOperand);
    });
  };
  auto lower = evaluate(loop.getLowerBoundMap(), loop.getLowerBoundOperands());
  auto upper = evaluate(loop.getUpperBoundMap(), loop.getUpperBoundOperands());

  Interval span{kInfinity, kInfinity};
  for (const LinearForm &low : lower) {
    for (const LinearForm &high : upper) {
      Interval pair = algebra.getInterval(high - low);
      span = {std::min(span.low, pair.low), std::min(span.high, pair.high)};
    }
  }
  auto countSteps = [&](Wide length) {
    return divideCeil(std::max<Wide>(length, 0), loop.getStepAsInt());
  };
  TripCount result{{countSteps(span.low), countSteps(span.high)}, std::nullopt};
  if (LinearForm start = algebra.max(lower); start.isConstant())
    result.start = start.getConstant();
  return result;
}

/// The value of a linear `expr` where each operand that is no constant is 1.
static std::optional<Wide> sample(AffineExpr expr, unsigned numDims,
                                  OperandRange operands) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return constant.getValue();
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return getConstantOperand(operands[dim.getPosition()]).value_or(1);
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return getConstantOperand(operands[numDims + symbol.getPosition()])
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
