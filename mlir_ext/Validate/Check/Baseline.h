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

/// When a module is looked at.
enum class Moment : uint8_t { AfterRewrite, AfterPass, AtEnd };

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
  /// `pass` counts the passes from 1. Returns the verdicts on the functions
  /// that may have changed.
  SmallVector<const Verdict *> compare(Operation *module, Operation *changed,
                                       uint64_t pass = 1,
                                       Moment moment = Moment::AtEnd);
  /// The function with this path in the last module that was compared, and in
  /// the original.
  std::pair<Operation *, Operation *> findVersions(StringRef path) const;

  /// From now on, looks only at the function that has differed first, and on
  /// the input that has shown it. Returns whether the passes before ran that
  /// input.
  bool focus();
  /// Forgets the copy, as the passes will start again on another.
  void rewind();
  /// The first pass since which that function could not be compared, or 0.
  uint64_t getFirstUnseenPass() const;
  /// Calls `visit` before each op of that function in `module`, on that input.
  void replayFault(Operation *module, uint64_t pass,
                   function_ref<void(Operation *, const ValueTable &)> visit);

  /// Whether the last comparison of the function around `op`, or of one that
  /// calls it, ran and saw no difference.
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
