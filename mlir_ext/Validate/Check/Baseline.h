//===- Baseline.h - Follows a module through its rewrites -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_CHECK_BASELINE_H
#define MLIR_EXT_VALIDATE_CHECK_BASELINE_H

#include "mlir_ext/Validate/Compare.h"
#include "mlir_ext/Validate/Machine.h"

#include <memory>

namespace mlir::ext::detail {

/// The functions of an original module, against which the later states of one
/// copy are compared. Each comparison runs only the functions that may behave
/// otherwise than at the last one.
class Baseline {
public:
  /// `original` must stay as it is, and outlive this.
  Baseline(Operation *original, const CompareOptions &options);
  ~Baseline();

  /// `module` verifies, and nothing outside `changed`, which is the module or
  /// an op in it, differs from the last call. The first call names the module.
  /// Returns the verdict on a function that differs, or null.
  const Verdict *compare(Operation *module, Operation *changed);

  /// Whether the last comparison of the function around `op`, or of one that
  /// calls it, ran and agreed.
  bool isValidated(Operation *op) const;

  /// On the latest state, in the order of the original.
  std::vector<Verdict> getVerdicts();

  /// Calls `visit` before each op of each defined run of the original, and
  /// returns the number of such runs.
  unsigned replay(function_ref<void(Operation *, const ValueTable &)> visit);

private:
  struct Impl;
  std::unique_ptr<Impl> impl;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_CHECK_BASELINE_H
