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
  /// The two are too large to compare, and may be equal.
  bool isUndecided = false;
};

/// The first thing in `after` that `before`, which is defined, does not allow.
///
/// `reordered`, if given, is the original with its open orders reversed.
/// Whatever that changed is taken to be open too.
std::optional<Difference> findDifference(const Outcome &before,
                                         const Outcome &after,
                                         const Outcome *reordered = nullptr);

/// In the syntax of an attribute, with only the first elements of an array.
std::string describe(const Observation &observation);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_CHECK_REFINEMENT_H
