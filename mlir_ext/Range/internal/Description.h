//===- Description.h - What sources said of a value -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_RANGE_INTERNAL_DESCRIPTION_H
#define MLIR_EXT_RANGE_INTERNAL_DESCRIPTION_H

#include "mlir_ext/Range/internal/Algebra.h"
#include <array>

namespace mlir::ext::detail {

/// The facts of `ValueFacts`, as linear forms.
struct Description {
  /// A value with a longer form gets an atom of its own, which bounds the cost
  /// of all that is computed from it.
  static constexpr size_t kMaxTerms = 64;

  bool isPlainValue() const {
    return value.isKnown() && value.getTerms().size() <= kMaxTerms;
  }
  void setValue(LinearForm form) { value = std::move(form); }
  void addLowerBound(LinearForm bound) { lower.push_back(std::move(bound)); }
  void addUpperBound(LinearForm bound) { upper.push_back(std::move(bound)); }

  /// The form that stands for the value from now on, with a new atom that bears
  /// the facts if it needs one. `range` is what its type allows. This is the
  /// one way from a source to the prover, so no fact lacks its place.
  LinearForm buildForm(Algebra &algebra, WideInterval range, Place place,
                       RegionId variesIn);

  LinearForm value = LinearForm::unknown();
  LinearForm origin = LinearForm::unknown();
  LinearForm stride;
  SmallVector<LinearForm, 2> lower;
  SmallVector<LinearForm, 2> upper;
  SmallVector<LinearForm, 0> options;
  /// For each of two options, if they are known: clauses that hold unless it is
  /// chosen.
  std::array<SmallVector<Clause, 0>, 2> unlessChosen;
  int64_t divisor = 1;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_RANGE_INTERNAL_DESCRIPTION_H
