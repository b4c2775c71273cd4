//===- Refinement.h - Compares the outcomes of two runs ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_CHECK_REFINEMENT_H
#define MLIR_EXT_VALIDATE_CHECK_REFINEMENT_H

#include "mlir_ext/Validate/Interpreter/Outcome.h"

namespace mlir::ext::detail {

struct Difference {
  /// Such as "result 0 at [1, 2]".
  std::string what;
  std::string before;
  std::string after;
  /// Nothing was seen to differ, but `what` says why the two may.
  bool isUndecided = false;
};

/// How far a float may be off, beside its own error bound.
struct Tolerance {
  /// A share of the float, or of `floor` if that is more.
  double share = 0;
  double floor = 0;
  /// Another share: of the float, or of the mean size of those in its array.
  double shareOfTypical = 0;
  /// A NaN or an infinity may become anything.
  bool isFiniteOnly = false;
};

/// The first thing in `after` that `before`, which is defined, does not allow.
///
/// `others` are further runs of the original, as in other orders. Where they
/// differ from `before`, a value that none of them has leaves the two
/// undecided.
std::optional<Difference> findDifference(const Outcome &before,
                                         const Outcome &after,
                                         const Tolerance &tolerance = {},
                                         ArrayRef<Outcome> others = {});

/// Whether there are floats in `outcome`, and nine in ten are NaN or infinite.
bool isMostlyNotFinite(const Outcome &outcome);

/// In the syntax of an attribute, with only the first elements of an array.
std::string describe(const Observation &observation);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_CHECK_REFINEMENT_H
