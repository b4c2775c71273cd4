//===- AttemptRunner.h - Runs attempts under observers ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_INTERNAL_ATTEMPTRUNNER_H
#define MLIR_EXT_REWRITE_INTERNAL_ATTEMPTRUNNER_H

#include "mlir_ext/Rewrite/DriverRules.h"
#include "mlir_ext/Rewrite/internal/Scheduler.h"
#include "mlir_ext/Rewrite/internal/Watchdog.h"

namespace mlir::ext::detail {

/// Every change that a driver makes is an attempt, and goes through here. So
/// the profile, the checks, action handlers and the watchdog each see
/// all of them.
class AttemptRunner {
public:
  AttemptRunner(MLIRContext *context, const DriverConfig &config,
                const DriverRules &rules, const Scheduler &scheduler,
                Watchdog &watchdog);

  /// Call before each run.
  void start();
  /// Call after it.
  void finish();

  /// Runs `body`, which returns whether it changed the IR, as one attempt.
  template <typename Body>
  bool run(Rewrite rewrite, Operation *op, Body &&body) {
    bool succeeded = LLVM_LIKELY(!isObserved && !watchdog.getTrace())
                         ? body()
                         : runObserved(rewrite, op, body);
    if (succeeded)
      noteSuccess(rewrite);
    return succeeded;
  }

  /// Counts a change that was made outside `run`.
  void noteSuccess(Rewrite rewrite) {
    ++numSuccesses;
    watchdog.noteRewrite(rewrite, scheduler.getChainLength());
  }

  /// Of this run, with the placement of constants.
  uint64_t getNumSuccesses() const { return numSuccesses; }

  bool hasActionHandler() const { return isHandled; }

  template <typename Callback>
  void forEachObserver(Callback &&callback) {
    for (const std::unique_ptr<AttemptObserver> &observer : observers)
      callback(*observer);
    if (RewriteTrace *trace = watchdog.getTrace())
      callback(*trace);
  }

private:
  bool runObserved(Rewrite rewrite, Operation *op, function_ref<bool()> body);

  MLIRContext *context;
  const DriverRules &rules;
  const Scheduler &scheduler;
  Watchdog &watchdog;
  SmallVector<std::unique_ptr<AttemptObserver>, 0> observers;
  uint64_t numSuccesses = 0;
  bool isHandled = false;
  bool isObserved = false;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_INTERNAL_ATTEMPTRUNNER_H
