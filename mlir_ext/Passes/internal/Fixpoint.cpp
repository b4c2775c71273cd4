//===- Fixpoint.cpp - Repeats steps until none changes --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/internal/Fixpoint.h"

#include "mlir_ext/Support/CycleDetector.h"
#include "mlir_ext/Support/Fingerprint.h"

namespace mlir::ext::detail {

/// Hashing the IR after each round pays only in a run that has had many.
static constexpr int64_t kSuspiciousRound = 16;

bool runToFixpoint(Operation *root, size_t numSteps,
                   function_ref<StepProgress(size_t)> runStep,
                   bool *hasStopped) {
  auto stop = [&] {
    if (hasStopped)
      *hasStopped = true;
    return true;
  };
  CycleDetector states;
  std::optional<int64_t> lastRound;
  size_t numDone = 0;
  bool changed = false;
  for (int64_t round = 1;; ++round) {
    for (size_t step = 0; step != numSteps; ++step) {
      StepProgress progress = runStep(step);
      if (progress == StepProgress::Stopped)
        return stop();
      changed |= progress != StepProgress::Unchanged;
      numDone = progress == StepProgress::Unchanged
                    ? numDone + 1
                    : progress == StepProgress::ChangedAndDone;
      if (numDone == numSteps)
        return changed;
    }
    if (round < kSuspiciousRound)
      continue;
    // A round that is worth its while removes or decides at least one op.
    Shape shape = measureShape(root->getRegions());
    if (!lastRound)
      lastRound = round + kSuspiciousRound + shape.numOps;
    bool isCycle = states.observe(shape.hash, round) != 0;
    if (isCycle || round == lastRound) {
      emitWarning(root->getLoc())
          << "simplification stops short of a fixpoint after " << round
          << " rounds, "
          << (isCycle ? "as they go in a circle" : "with no end");
      return stop();
    }
  }
}

} // namespace mlir::ext::detail
