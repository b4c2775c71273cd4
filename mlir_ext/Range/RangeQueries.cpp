//===- RangeQueries.cpp - Quantities, and proofs about them ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/RangeQueries.h"

#include "mlir_ext/Range/internal/Bits.h"
#include "mlir_ext/Range/internal/Conditions.h"
#include "mlir_ext/Range/internal/Prover.h"

namespace mlir::ext {
using namespace detail;

Quantity RangeQueries::get(OpFoldResult value) {
  return toQuantity(prover.get(value));
}

SmallVector<Quantity, 2> RangeQueries::get(AffineMap map, ValueRange operands) {
  return llvm::map_to_vector<2>(map.getResults(), [&](AffineExpr expr) {
    return get(expr, map.getNumDims(), operands);
  });
}

Quantity RangeQueries::get(AffineExpr expr, unsigned numDims,
                           ValueRange operands) {
  return toQuantity(expr ? prover.get(expr, numDims, operands)
                         : LinearForm::unknown());
}

Quantity RangeQueries::getSize(Value shaped, int64_t dimension) {
  return toQuantity(prover.getDimension(shaped, dimension));
}

unsigned RangeQueries::getWidth(Value value) { return prover.getWidth(value); }

Quantity RangeQueries::getParameter(StringRef name) {
  return toQuantity(prover.getParameter(name));
}

SmallVector<LinearForm, 4>
RangeQueries::getAlternatives(ArrayRef<Quantity> all) {
  SmallVector<LinearForm, 4> forms = toForms(all);
  if (statesFacts && forms.size() > 1)
    for (LinearForm &form : forms)
      form = prover.getAlgebra().allowPoison(form);
  return forms;
}

Quantity RangeQueries::multiply(const Quantity &lhs, const Quantity &rhs) {
  Algebra &algebra = prover.getAlgebra();
  if (lhs.getConstantValue() || rhs.getConstantValue())
    return toQuantity(algebra.multiply(toForm(lhs), toForm(rhs)));
  // Either factor may be 0.
  SmallVector<LinearForm, 4> factors = getAlternatives({lhs, rhs});
  return toQuantity(algebra.multiply(factors[0], factors[1]));
}

Quantity RangeQueries::min(ArrayRef<Quantity> quantities) {
  return toQuantity(prover.getAlgebra().min(getAlternatives(quantities)));
}

Quantity RangeQueries::max(ArrayRef<Quantity> quantities) {
  return toQuantity(prover.getAlgebra().max(getAlternatives(quantities)));
}

Quantity RangeQueries::floorDiv(const Quantity &dividend,
                                const Quantity &divisor) {
  return toQuantity(
      prover.getAlgebra().floorDiv(toForm(dividend), toForm(divisor)));
}

Quantity RangeQueries::ceilDiv(const Quantity &dividend,
                               const Quantity &divisor) {
  return toQuantity(
      prover.getAlgebra().ceilDiv(toForm(dividend), toForm(divisor)));
}

Quantity RangeQueries::mod(const Quantity &dividend, const Quantity &divisor) {
  return toQuantity(prover.getAlgebra().mod(toForm(dividend), toForm(divisor)));
}

static std::optional<int64_t> narrow(std::optional<Wide> value) {
  if (!value || *value != static_cast<int64_t>(*value))
    return std::nullopt;
  return static_cast<int64_t>(*value);
}

ConstantInterval RangeQueries::getInterval(const Quantity &quantity) {
  auto [low, high] = prover.getAlgebra().getInterval(toForm(quantity));
  return {narrow(low), narrow(high)};
}

ConstantInterval RangeQueries::getInterval(Operation *at,
                                           const Quantity &quantity) {
  auto [low, high] = prover.getTightInterval(at, toForm(quantity));
  return {narrow(low), narrow(high)};
}

std::optional<int64_t> RangeQueries::getConstant(Operation *at,
                                                 const Quantity &quantity) {
  return narrow(prover.getConstant(at, toForm(quantity)));
}

bool RangeQueries::proveNonNegative(Operation *at, const Quantity &quantity) {
  return prover.proveNonNegative(at, toForm(quantity));
}

bool RangeQueries::proveUnsignedLessOrEqual(Operation *at, const Quantity &lhs,
                                            const Quantity &rhs) {
  return prover.refute(
      at, {},
      getComparison(arith::CmpIPredicate::ugt, toForm(lhs), toForm(rhs)));
}

bool RangeQueries::proveEqual(Operation *at, const Quantity &lhs,
                              const Quantity &rhs) {
  return prover.proveEqual(at, toForm(lhs), toForm(rhs));
}

bool RangeQueries::proveMultipleOf(Operation *at, const Quantity &quantity,
                                   const Quantity &divisor) {
  return proveNonNegative(at, divisor - 1) &&
         (prover.getAlgebra().isMultipleOf(toForm(quantity), toForm(divisor)) ||
          proveNonNegative(at, -mod(quantity, divisor)));
}

bool RangeQueries::proveFits(Operation *at, const Quantity &quantity,
                             unsigned width) {
  assert(width >= 1 && width <= 64 && "the prover handles no such integer");
  auto [low, high] = WideInterval::ofSigned(width);
  return prover.proveNonNegative(at, high - toForm(quantity)) &&
         prover.proveNonNegative(at, toForm(quantity) - low);
}

int64_t RangeQueries::findDivisor(Operation *at, const Quantity &quantity) {
  constexpr int64_t largest = 1 << 16;
  if (std::optional<int64_t> constant = quantity.getConstantValue();
      constant && fitsInt64(*constant))
    return std::abs(*constant);
  int64_t divisor = 1;
  for (int64_t prime : {2, 3, 5, 7})
    while (divisor * prime <= largest &&
           proveMultipleOf(at, quantity, divisor * prime))
      divisor *= prime;
  return divisor;
}

llvm::KnownBits RangeQueries::getKnownBits(Operation *at, Value value) {
  return findKnownBits(prover, at, value);
}

bool RangeQueries::refuteOutcomes(Operation *at, ArrayRef<Outcome> outcomes,
                                  ArrayRef<Quantity> all) {
  SmallVector<Clause, 4> clauses;
  for (auto [condition, isTrue] : outcomes)
    llvm::append_range(clauses, getConsequences(prover, condition, isTrue));
  return prover.refute(at, toForms(all), clauses);
}

std::optional<bool> RangeQueries::decideCondition(Operation *at,
                                                  Value condition) {
  for (bool outcome : {false, true})
    if (prover.refute(at, {}, getConsequences(prover, condition, !outcome)))
      return outcome;
  return std::nullopt;
}

bool RangeQueries::refute(Operation *at, ArrayRef<Quantity> all,
                          ArrayRef<Quantity> any) {
  if (any.empty())
    return prover.refute(at, toForms(all));
  return prover.refute(at, toForms(all), Clause(toForms(any)));
}

} // namespace mlir::ext
