//===- RangeFacts.cpp - Sources of facts about integers -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/RangeFacts.h"

#include "mlir_ext/Range/internal/Conditions.h"
#include "mlir_ext/Range/internal/Prover.h"
#include "mlir_ext/Support/DialectTable.h"

namespace mlir::ext {
using namespace detail;

void ValueFacts::setValue(const Quantity &quantity) {
  description.setValue(toForm(quantity));
}

void ValueFacts::setOneOf(ArrayRef<Quantity> options) {
  description.options = toForms(options);
  description.unlessChosen = {};
}

void ValueFacts::setChoice(Value condition, const Quantity &ifTrue,
                           const Quantity &ifFalse) {
  describeChoice(prover, condition, toForm(ifTrue), toForm(ifFalse),
                 description);
}

void ValueFacts::setMultipleOf(int64_t divisor) {
  description.divisor = std::max<int64_t>(divisor, 1);
}

void ValueFacts::addLowerBound(const Quantity &bound) {
  description.addLowerBound(toForm(bound));
}

void ValueFacts::addUpperBound(const Quantity &bound) {
  description.addUpperBound(toForm(bound));
}

void ValueFacts::setSteps(const Quantity &start, const Quantity &step) {
  description.origin = toForm(start);
  description.stride = toForm(step);
}

void GuardFacts::assumeNonNegative(const Quantity &quantity) {
  if (!toForm(quantity).isConstant())
    constraints.rows.push_back(toForm(quantity));
}

void GuardFacts::assumeAnyNonNegative(ArrayRef<Quantity> quantities) {
  constraints.clauses.emplace_back(getAlternatives(quantities));
}

void GuardFacts::assumeUnequal(const Quantity &lhs, const Quantity &rhs) {
  constraints.clauses.push_back({toForm(lhs - rhs - 1), toForm(rhs - lhs - 1)});
}

void GuardFacts::assumeCondition(Value condition, bool isTrue) {
  llvm::append_range(constraints.clauses,
                     getConsequences(prover, condition, isTrue));
}

void detail::addRangeSource(DialectRegistry &registry, StringRef opName,
                            StringRef key, RangeSource source) {
  StringRef kind = source.describeValue    ? "value "
                   : source.describeSize   ? "size "
                   : source.describeGuard  ? "guard "
                   : source.describeBranch ? "branch "
                                           : "assumption ";
  DialectTable<RangeSource>::add(registry, opName, (kind + key).str(),
                                 std::move(source));
}

} // namespace mlir::ext
