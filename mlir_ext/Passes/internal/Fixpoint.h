//===- Fixpoint.h - Repeats steps until none changes ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_PASSES_INTERNAL_FIXPOINT_H
#define MLIR_EXT_PASSES_INTERNAL_FIXPOINT_H

#include "mlir/IR/Operation.h"

namespace mlir::ext::detail {

enum class StepProgress : uint8_t {
  Unchanged,
  Changed,
  /// It changed the IR, and a second run would change nothing.
  ChangedAndDone,
  /// It did not converge, and has said so.
  Stopped,
};

inline StepProgress getProgress(LogicalResult converged, bool changed) {
  if (failed(converged))
    return StepProgress::Stopped;
  return changed ? StepProgress::Changed : StepProgress::Unchanged;
}

/// Runs the steps 0 to `numSteps - 1` in turn until none changes `root`, and
/// returns whether any did. It goes on for as long as they make progress. If
/// they go in a circle, or take more rounds than there are ops, it warns.
/// `hasStopped`, if given, is then set, as it is if a step stops.
bool runToFixpoint(Operation *root, size_t numSteps,
                   function_ref<StepProgress(size_t)> runStep,
                   bool *hasStopped = nullptr);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_PASSES_INTERNAL_FIXPOINT_H
