//===- EquivalentSlices.cpp - Slices without a solver ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/EquivalentSlices.h"

#include "mlir_ext/SCF/LoopAxes.h"
#include "mlir_ext/Support/Releases.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::ext {
namespace {
using detail::Wide;
using Number = std::optional<Wide>;

/// Evaluates values in the first iteration of each loop. That run meets all
/// true bounds, so if it exists, they do not contradict each other.
class FirstIteration {
public:
  Number evaluate(Value value) {
    if (auto known = numbers.find(value); known != numbers.end())
      return known->second;
    if (++numVisited > kMaxValues)
      return std::nullopt;
    Number number = compute(value);
    return numbers[value] =
               number && !detail::isHuge(*number) ? number : std::nullopt;
  }

private:
  static constexpr unsigned kMaxValues = 64;
  /// For a value that has no bounds. Loops up to a large one run.
  static constexpr Wide kAnyNumber = 1 << 20;

  Number compute(Value value) {
    if (std::optional<int64_t> constant = getConstantIntValue(value))
      return *constant;
    if (std::optional<detail::LoopAxis> axis = detail::findAxis(value)) {
      Number first = evaluate(axis->lower, /*isMax=*/true);
      Number end = evaluate(axis->upper, /*isMax=*/false);
      Number step =
          axis->dynamicStep ? evaluate(axis->dynamicStep) : axis->step;
      return first && end && *first < *end && step > 0 && !axis->isUnsigned
                 ? first
                 : std::nullopt;
    }
    Operation *op = value.getDefiningOp();
    if (!op)
      return isa<FunctionOpInterface>(value.getParentBlock()->getParentOp())
                 ? Number(kAnyNumber)
                 : std::nullopt;
    auto applied = [&](auto affineOp) {
      return evaluate({affineOp.getMap(), op->getOperands()},
                      isa<affine::AffineMaxOp>(op));
    };
    auto combined = [&](auto combine) {
      Number lhs = evaluate(op->getOperand(0));
      Number rhs = evaluate(op->getOperand(1));
      return lhs && rhs ? Number(combine(*lhs, *rhs)) : std::nullopt;
    };
    return TypeSwitch<Operation *, Number>(op)
        .Case<affine::AffineApplyOp, affine::AffineMaxOp, affine::AffineMinOp>(
            applied)
        .Case([&](arith::AddIOp) { return combined(std::plus()); })
        .Case([&](arith::SubIOp) { return combined(std::minus()); })
        .Case([&](arith::MulIOp) { return combined(std::multiplies()); })
        .Default([](Operation *) { return std::nullopt; });
  }

  /// The largest or the smallest result.
  Number evaluate(const detail::AppliedMap &applied, bool isMax) {
    // Upstream also takes the bounds of an operand that the map does not use.
    if (!llvm::all_of(applied.operands, [&](Value operand) {
          return evaluate(operand).has_value();
        }))
      return std::nullopt;
    Number best;
    for (AffineExpr result : applied.map.getResults()) {
      Number number = evaluate(result, applied);
      if (!number)
        return std::nullopt;
      if (!best || (*number > *best) == isMax)
        best = number;
    }
    return best;
  }

  Number evaluate(AffineExpr expr, const detail::AppliedMap &applied) {
    if (auto constant = dyn_cast<AffineConstantExpr>(expr))
      return constant.getValue();
    if (auto dim = dyn_cast<AffineDimExpr>(expr))
      return evaluate(applied.operands[dim.getPosition()]);
    if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
      return evaluate(
          applied.operands[applied.map.getNumDims() + symbol.getPosition()]);
    auto binary = cast<AffineBinaryOpExpr>(expr);
    Number lhs = evaluate(binary.getLHS(), applied);
    Number rhs = evaluate(binary.getRHS(), applied);
    if (!lhs || !rhs || detail::isHuge(*lhs) || detail::isHuge(*rhs))
      return std::nullopt;
    if (expr.getKind() == AffineExprKind::Add)
      return *lhs + *rhs;
    if (expr.getKind() == AffineExprKind::Mul)
      return *lhs * *rhs;
    if (*rhs <= 0)
      return std::nullopt;
    if (expr.getKind() == AffineExprKind::CeilDiv)
      return detail::divideCeil(*lhs, *rhs);
    Wide quotient = detail::divideFloor(*lhs, *rhs);
    return expr.getKind() == AffineExprKind::Mod ? *lhs - quotient * *rhs
                                                 : quotient;
  }

  llvm::SmallDenseMap<Value, Number, 16> numbers;
  unsigned numVisited = 0;
};

} // namespace

bool areSurelyEquivalent(const HyperrectangularSlice &a,
                         const HyperrectangularSlice &b) {
  FirstIteration run;
  auto areSame = [&](ArrayRef<OpFoldResult> lhs, ArrayRef<OpFoldResult> rhs) {
    return lhs == rhs && llvm::all_of(lhs, [&](OpFoldResult number) {
             return isa<Attribute>(number) || run.evaluate(cast<Value>(number));
           });
  };
  return detail::Releases{22, 22}.includeThisOne() &&
         areSame(a.getMixedOffsets(), b.getMixedOffsets()) &&
         areSame(a.getMixedSizes(), b.getMixedSizes()) &&
         areSame(a.getMixedStrides(), b.getMixedStrides());
}

} // namespace mlir::ext
