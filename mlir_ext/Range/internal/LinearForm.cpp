//===- LinearForm.cpp - Sums of unknowns ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/internal/LinearForm.h"

#include <algorithm>
#include <numeric>

namespace mlir::ext::detail {

int64_t LinearForm::getCoefficient(AtomId atom) const {
  for (const Term &term : terms)
    if (term.atom == atom)
      return term.coefficient;
  return 0;
}

int64_t LinearForm::getStride() const {
  int64_t stride = 0;
  for (const Term *term = terms.begin(); term != terms.end() && stride != 1;
       ++term)
    stride = std::gcd(stride, term->coefficient);
  return stride;
}

void LinearForm::divideBy(int64_t divisor) {
  if (!isKnown())
    return;
  assert(divisor > 0 && getStride() % divisor == 0 &&
         "only the constant may be rounded");
  for (Term &term : terms)
    term.coefficient /= divisor;
  constant = divideFloor(constant, divisor);
}

LinearForm LinearForm::combine(const LinearForm &lhs, Wide lhsScale,
                               const LinearForm &rhs, Wide rhsScale) {
  if (rhs.terms.empty() && lhsScale == 1 && (rhsScale == 1 || rhsScale == -1)) {
    LinearForm shifted = lhs;
    shifted.constant += rhsScale == 1 ? rhs.constant : -rhs.constant;
    if (!lhs.isKnown() || !rhs.isKnown() || !shifted.isKnown())
      shifted = unknown();
    return shifted;
  }
  Wide lhsConstant = multiplySaturating(lhs.constant, lhsScale);
  Wide rhsConstant = multiplySaturating(rhs.constant, rhsScale);
  LinearForm sum = lhsConstant + rhsConstant;
  if (!lhs.isKnown() || !rhs.isKnown() || !isFinite(lhsConstant) ||
      !isFinite(rhsConstant) || !sum.isKnown() || !fitsInt64(lhsScale) ||
      !fitsInt64(rhsScale))
    return unknown();
  const Term *left = lhs.terms.begin();
  const Term *right = rhs.terms.begin();
  while (left != lhs.terms.end() || right != rhs.terms.end()) {
    constexpr AtomId none = std::numeric_limits<AtomId>::max();
    AtomId leftAtom = left == lhs.terms.end() ? none : left->atom;
    AtomId rightAtom = right == rhs.terms.end() ? none : right->atom;
    Wide coefficient = 0;
    if (leftAtom <= rightAtom)
      coefficient += (left++)->coefficient * lhsScale;
    if (rightAtom <= leftAtom)
      coefficient += (right++)->coefficient * rhsScale;
    if (!fitsInt64(coefficient))
      return unknown();
    if (coefficient != 0)
      sum.append(
          {std::min(leftAtom, rightAtom), static_cast<int64_t>(coefficient)});
  }
  return sum;
}

} // namespace mlir::ext::detail
