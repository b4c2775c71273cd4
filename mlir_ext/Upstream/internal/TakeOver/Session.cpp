//===- Session.cpp - Serves a process's calls -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/internal/TakeOver/Session.h"

#include "mlir_ext/Upstream/internal/TakeOver/Environment.h"
#include "mlir_ext/Upstream/internal/TakeOver/PassWatch.h"

#include "mlir/Pass/PassManager.h"

#include <unistd.h>

namespace mlir::ext::detail {

// The names in Symbols.h spell these parameters. If upstream changes them,
// these fail to compile, where the take-over would link and never be called.
using RegionDriverExists =
    decltype(static_cast<LogicalResult (*)(
                 Region &, const FrozenRewritePatternSet &, GreedyRewriteConfig,
                 bool *)>(&applyPatternsGreedily));
using ListDriverExists =
    decltype(static_cast<LogicalResult (*)(
                 ArrayRef<Operation *>, const FrozenRewritePatternSet &,
                 GreedyRewriteConfig, bool *, bool *)>(
        &applyOpPatternsGreedily));
using RunPassesExists =
    decltype(static_cast<LogicalResult (PassManager::*)(Operation *)>(
        &PassManager::run));

Session::Session(std::vector<BuiltinOverrideFactory> overrides)
    : overrides(std::move(overrides)),
      printsProfile(isSwitchedOn("MLIR_EXT_PROFILE")),
      profileJson(openOutput("MLIR_EXT_PROFILE_JSON", llvm::sys::fs::OF_None)) {
  defaults.corrections =
      isSwitchedOn("MLIR_EXT_CORRECTIONS", /*byDefault=*/true);
  defaults.explainNonConvergence = isSwitchedOn("MLIR_EXT_REPORT_CYCLES");
  defaults.checkPatterns = isSwitchedOn("MLIR_EXT_CHECK_PATTERNS");
  defaults.checkPredictions = isSwitchedOn("MLIR_EXT_CHECK_PREDICTIONS");
  if (printsProfile || profileJson)
    profile.emplace();
  if (RewriteLog::isWanted())
    log.emplace();
}

Session::~Session() {
  // `llvm::errs()` may be gone by now.
  llvm::raw_fd_ostream errors(STDERR_FILENO, /*shouldClose=*/false);
  if (profile && printsProfile)
    profile->printTable(errors);
  if (profile && profileJson)
    profile->printJson(*profileJson);
  if (isStatusWanted())
    errors << "mlir_ext: took over " << numCalls
           << " calls of the greedy drivers\n";
}

void Session::watch(PassManager &passes) {
  if (profile || log)
    watchPasses(passes, profile ? &*profile : nullptr);
}

LogicalResult
Session::run(const GreedyRewriteConfig &config,
             function_ref<LogicalResult(const UpstreamContract &)> driver) {
  numCalls.fetch_add(1, std::memory_order_relaxed);
  UpstreamContract contract{defaults, overrides, nullptr};
  contract.config.greedy = config;
  if (profile)
    contract.config.profile = &profile->getRewrites(getRunningPass());
  auto record = [this](function_ref<void()> attempt,
                       const RewriteAction &action) {
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access)
    log->run(getRunningPass(), attempt, action);
  };
  if (log)
    contract.handler = record;
  return driver(contract);
}

LogicalResult Session::applyToRegion(Region &region,
                                     const FrozenRewritePatternSet &patterns,
                                     const GreedyRewriteConfig &config,
                                     bool *changed) {
  return run(config, [&](const UpstreamContract &contract) {
    return contract.applyToRegion(region, patterns, changed);
  });
}

LogicalResult Session::applyToOps(ArrayRef<Operation *> ops,
                                  const FrozenRewritePatternSet &patterns,
                                  const GreedyRewriteConfig &config,
                                  bool *changed, bool *allErased) {
  return run(config, [&](const UpstreamContract &contract) {
    return contract.applyToOps(ops, patterns, changed, allErased);
  });
}

} // namespace mlir::ext::detail
