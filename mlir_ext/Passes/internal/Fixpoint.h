//===- Fixpoint.h - Repeats steps until none changes ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_PASSES_INTERNAL_FIXPOINT_H
#define MLIR_EXT_PASSES_INTERNAL_FIXPOINT_H

#include "mlir/IR/Operation.h"

namespace mlir::ext::detail {

enum class Progress : uint8_t {
  Unchanged,
  Changed,
  /// It changed the IR, and a second run would change nothing.
  ChangedAndDone,
  /// It did not converge, and has said so.
  Stopped,
};

inline Progress getProgress(LogicalResult converged, bool changed) {
  if (failed(converged))
    return Progress::Stopped;
  return changed ? Progress::Changed : Progress::Unchanged;
}

/// Runs the steps 0 to `numSteps - 1` in turn until none changes `root`, and
/// returns whether any did. It goes on for as long as they make progress. If
/// they go in a circle, or take more rounds than there are ops, it warns.
bool runToFixpoint(Operation *root, size_t numSteps,
                   function_ref<Progress(size_t)> runStep);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_PASSES_INTERNAL_FIXPOINT_H
