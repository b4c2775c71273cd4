//===- Watchdog.h - Ends and explains endless runs --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_INTERNAL_WATCHDOG_H
#define MLIR_EXT_REWRITE_INTERNAL_WATCHDOG_H

#include "mlir_ext/Rewrite/DriverRules.h"
#include "mlir_ext/Rewrite/internal/ProgressMonitor.h"
#include "mlir_ext/Rewrite/internal/RewriteTrace.h"

namespace mlir::ext::detail {

/// Decides when a run has failed to converge, and tells the user why. There are
/// three ways to fail: a cycle, a limit on work, and a limit on iterations.
class Watchdog {
public:
  /// `extent` follows the current run.
  Watchdog(const DriverConfig &config, const DriverRules &rules,
           const Extent &extent)
      : config(config), rules(rules), extent(extent) {}

  /// Forgets the previous run. Another run takes up a speculative one if it
  /// stops, so it gets little work, and stopping it is not reported.
  void start(bool isSpeculative);

  void noteCreated() { monitor.noteCreated(); }
  void noteErased() { monitor.noteErased(); }
  void noteRewrite(Rewrite rewrite, unsigned chainLength);

  /// Halts the run if it has passed a limit on work, and returns whether it
  /// may go on to visit `next`.
  bool checkLimits(Operation *next) {
    if (std::optional<std::string> limit =
            monitor.findPassedLimit(next, extent))
      stopAtLimit(next, *limit);
    return !halted;
  }

  /// Whether a visit is part of a cycle that has been proved. The other ops are
  /// still worth simplifying.
  bool isOnCycle(unsigned chainLength) const {
    return foundCycle && chainLength >= ProgressMonitor::kSuspiciousChain;
  }

  /// Call before each iteration, counted from 1. Returns false if there is to
  /// be no more, which it reports.
  bool startIteration(int64_t iteration);
  /// Whether `iteration` is one of the last two.
  bool isNearLastIteration(int64_t iteration) const {
    return iteration >= lastIteration - 1;
  }

  /// Records the rewrites from now on, until `finishTrace`.
  void startTrace();
  std::unique_ptr<RewriteTrace> finishTrace();
  RewriteTrace *getTrace() const { return trace.get(); }

  /// Ends the run at once; it fails.
  void halt() { halted = true; }
  bool isHalted() const { return halted; }
  bool hasFailed() const { return halted || foundCycle; }

  /// Counts rewrites, but not the placement of constants.
  uint64_t getNumRewrites() const { return monitor.getNumRewrites(); }

private:
  void stopAtLimit(Operation *next, const std::string &limit);
  void warnWithTrace(const Twine &message);

  const DriverConfig &config;
  const DriverRules &rules;
  const Extent &extent;
  ProgressMonitor monitor;
  std::unique_ptr<RewriteTrace> trace;
  /// The rewrites to trace before a proved cycle is reported.
  uint64_t stepsToTrace = 0;
  /// The last rewrite that added ops, and the growth after the last rewrite.
  std::optional<Rewrite> lastToAddOps;
  int64_t lastGrowth = 0;
  /// For a cycle that takes a new iteration for each step.
  CycleDetector iterationStates;
  int64_t lastIteration = 0;
  bool isSpeculative = false;
  bool halted = false;
  bool foundCycle = false;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_INTERNAL_WATCHDOG_H
