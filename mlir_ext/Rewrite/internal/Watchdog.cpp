//===- Watchdog.cpp - Ends and explains endless runs ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/internal/Watchdog.h"

namespace mlir::ext::detail {

/// If every function grows without end, each speculative run must not use up
/// the whole limit.
static constexpr uint64_t kSpeculativeWorkLimit = 4096;

/// Hashing the IR after each iteration pays only in a run that has had many.
static constexpr int64_t kSuspiciousIteration = 16;

void Watchdog::start(bool newIsSpeculative) {
  isSpeculative = newIsSpeculative;
  monitor.start(isSpeculative
                    ? std::min(kSpeculativeWorkLimit, config.workLimit)
                    : config.workLimit);
  if (!rules.limitsWork)
    monitor.stopChecking();
  finishTrace();
  lastToAddOps.reset();
  lastGrowth = 0;
  iterationStates = CycleDetector(kSuspiciousIteration);
  lastIteration = config.greedy.getMaxIterations();
  if (lastIteration == GreedyRewriteConfig::kNoLimit)
    lastIteration = std::numeric_limits<int64_t>::max();
  halted = foundCycle = false;
}

void Watchdog::startTrace() {
  trace = std::make_unique<RewriteTrace>(monitor.getRecentRewrites());
  stepsToTrace = 0;
}

std::unique_ptr<RewriteTrace> Watchdog::finishTrace() {
  stepsToTrace = 0;
  return std::move(trace);
}

void Watchdog::warnWithTrace(const Twine &message) {
  std::unique_ptr<RewriteTrace> finished = finishTrace();
  if (finished && finished->size() != 0)
    finished->emit(DiagnosticSeverity::Warning, message);
}

void Watchdog::noteRewrite(Rewrite rewrite, unsigned chainLength) {
  if (rewrite.kind == Rewrite::Kind::Constant || halted)
    return;
  if (monitor.getGrowth() > lastGrowth)
    lastToAddOps = rewrite;
  lastGrowth = monitor.getGrowth();

  if (uint64_t length = monitor.noteRewrite(rewrite, chainLength, extent)) {
    monitor.stopLookingForCycles();
    foundCycle = !config.explainNonConvergence;
    if (config.explainNonConvergence) {
      // One more round shows the ops.
      startTrace();
      stepsToTrace = std::min<uint64_t>(length, RewriteTrace::kMaxSteps);
    }
  } else if (stepsToTrace != 0) {
    assert(trace && "steps are counted only while they are traced");
    if (--stepsToTrace != 0)
      return;
    foundCycle = true;
    warnWithTrace("rewriting does not converge, because of a cycle");
  }
}

void Watchdog::stopAtLimit(Operation *next, const std::string &limit) {
  halt();
  if (!config.explainNonConvergence || isSpeculative)
    return;
  SmallVector<std::string> names;
  if (lastToAddOps && monitor.getGrowth() > ProgressMonitor::kSuspiciousChain)
    names.push_back(lastToAddOps->getName());
  else
    for (Rewrite rewrite : monitor.getRecentRewrites())
      if (!llvm::is_contained(names, rewrite.getName()))
        names.push_back(rewrite.getName());
  InFlightDiagnostic warning = emitWarning(next->getLoc());
  warning << "rewriting does not converge, " << limit << ": ";
  llvm::interleaveComma(names, warning);
}

bool Watchdog::startIteration(int64_t iteration) {
  assert(!halted && "a halted run has no more iterations");
  if (iteration > lastIteration) {
    warnWithTrace("rewriting does not converge in " + Twine(lastIteration) +
                  " iterations; the last rewrites");
    return false;
  }
  // After a cycle, two more iterations finish the other ops and show its steps.
  if (!isNearLastIteration(iteration) &&
      (foundCycle ||
       (rules.limitsWork && iteration > kSuspiciousIteration &&
        iterationStates.observe(extent.measure().hash, iteration))))
    lastIteration = iteration + 1;
  // A lower limit than the default is a choice, not a surprise.
  int64_t limit = config.greedy.getMaxIterations();
  bool isSurprising = limit == GreedyRewriteConfig::kNoLimit ||
                      limit >= GreedyRewriteConfig().getMaxIterations();
  if (iteration == lastIteration - 1 && config.explainNonConvergence &&
      isSurprising && !foundCycle)
    startTrace();
  return true;
}

} // namespace mlir::ext::detail
