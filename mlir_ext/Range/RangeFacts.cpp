//===- RangeFacts.cpp - Sources of facts about integers -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/RangeFacts.h"

#include "mlir_ext/Range/internal/Conditions.h"
#include "mlir_ext/Range/internal/Prover.h"

namespace mlir::ext {

Quantity RangeFacts::get(OpFoldResult value) { return prover.get(value); }

SmallVector<Quantity, 2> RangeFacts::get(AffineMap map, ValueRange operands) {
  return prover.get(map, operands);
}

Quantity RangeFacts::getParameter(StringRef name) {
  return prover.getParameter(name);
}

Quantity RangeFacts::multiply(const Quantity &lhs, const Quantity &rhs) {
  return prover.algebra.multiply(lhs, rhs);
}

Quantity RangeFacts::floorDiv(const Quantity &dividend,
                              const Quantity &divisor) {
  return prover.algebra.floorDiv(dividend, divisor);
}

Quantity RangeFacts::min(ArrayRef<Quantity> quantities) {
  return prover.algebra.min(quantities);
}

Quantity RangeFacts::max(ArrayRef<Quantity> quantities) {
  return prover.algebra.max(quantities);
}

void GuardFacts::assumeNonNegative(Quantity quantity) {
  if (!quantity.isConstant())
    constraints.rows.push_back(std::move(quantity));
}

void GuardFacts::assumeAnyNonNegative(ArrayRef<Quantity> quantities) {
  constraints.clauses.emplace_back(quantities);
}

void GuardFacts::assumeCondition(Value condition, bool isTrue) {
  llvm::append_range(constraints.clauses,
                     detail::getConsequences(prover, condition, isTrue));
}

} // namespace mlir::ext
