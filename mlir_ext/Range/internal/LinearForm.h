//===- LinearForm.h - Sums of unknowns --------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_RANGE_INTERNAL_LINEARFORM_H
#define MLIR_EXT_RANGE_INTERNAL_LINEARFORM_H

#include "mlir_ext/Support/Wide.h"

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

#include <cstdint>

namespace mlir::ext::detail {

using AtomId = uint32_t;

/// A constant plus integer multiples of atoms. A form that overflows becomes
/// unknown, and so does every form computed from it.
class LinearForm {
public:
  struct Term {
    AtomId atom;
    int64_t coefficient;

    bool operator==(const Term &other) const {
      return atom == other.atom && coefficient == other.coefficient;
    }
  };

  // NOLINTNEXTLINE(google-explicit-constructor)
  LinearForm(Wide constant = 0) : constant(constant) {}

  static LinearForm unknown() { return kInfinity; }
  static LinearForm ofAtom(AtomId atom, int64_t coefficient = 1) {
    LinearForm form;
    form.append({atom, coefficient});
    return form;
  }

  bool isKnown() const { return isFinite(constant); }
  bool isConstant() const { return terms.empty() && isKnown(); }
  Wide getConstant() const { return constant; }

  /// Sorted by atom, with no zero coefficient.
  ArrayRef<Term> getTerms() const { return terms; }
  int64_t getCoefficient(AtomId atom) const;

  /// The greatest common divisor of the coefficients, or 0 if there is none.
  int64_t getStride() const;

  /// Adds a term whose atom is above all that are present.
  void append(Term term) {
    assert((terms.empty() || terms.back().atom < term.atom) &&
           "terms are sorted");
    terms.push_back(term);
  }

  /// Divides the coefficients exactly, and the constant rounding down.
  void divideBy(int64_t divisor);

  /// `lhs * lhsScale + rhs * rhsScale`.
  static LinearForm combine(const LinearForm &lhs, Wide lhsScale,
                            const LinearForm &rhs, Wide rhsScale);

  friend LinearForm operator+(const LinearForm &lhs, const LinearForm &rhs) {
    return combine(lhs, 1, rhs, 1);
  }
  friend LinearForm operator-(const LinearForm &lhs, const LinearForm &rhs) {
    return combine(lhs, 1, rhs, -1);
  }
  friend LinearForm operator*(const LinearForm &form, Wide scale) {
    return combine(form, scale, {}, 1);
  }
  LinearForm operator-() const { return *this * -1; }

  /// An unknown form equals none.
  bool operator==(const LinearForm &other) const {
    return isKnown() && constant == other.constant && terms == other.terms;
  }

private:
  SmallVector<Term, 3> terms;
  Wide constant;
};

/// Says that at least one of its forms is not negative.
using Clause = SmallVector<LinearForm, 0>;

/// Says that no row is negative and that every clause holds.
struct Constraints {
  SmallVector<LinearForm, 0> rows;
  SmallVector<Clause, 0> clauses;

  bool empty() const { return rows.empty() && clauses.empty(); }
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_RANGE_INTERNAL_LINEARFORM_H
