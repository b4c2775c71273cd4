//===- AttemptRunner.cpp - Runs attempts under observers ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/internal/AttemptRunner.h"

#include "mlir_ext/Rewrite/RewriteAction.h"
#include "mlir_ext/Rewrite/internal/PatternChecker.h"
#include "mlir_ext/Rewrite/internal/Profiler.h"

namespace mlir::ext::detail {

AttemptRunner::AttemptRunner(MLIRContext *context, const DriverConfig &config,
                             const DriverRules &rules,
                             const Scheduler &scheduler, Watchdog &watchdog)
    : context(context), rules(rules), scheduler(scheduler), watchdog(watchdog) {
  if (config.checkPatterns)
    observers.push_back(std::make_unique<PatternChecker>(scheduler.getExtent(),
                                                         rules.noteOffender));
  // Last to begin and first to end, so that it times nothing else.
  if (config.profile)
    observers.push_back(std::make_unique<Profiler>(*config.profile));
}

void AttemptRunner::start() {
  numSuccesses = 0;
  isHandled = context->hasActionHandler();
  isObserved = isHandled || !observers.empty() || rules.handler;
}

void AttemptRunner::finish() {
  for (const auto &observer : observers)
    if (failed(observer->finish(watchdog.isHalted())))
      watchdog.halt();
}

bool AttemptRunner::runObserved(Rewrite rewrite, Operation *op,
                                function_ref<bool()> body) {
  if (watchdog.isHalted())
    return false;
  bool succeeded = false;
  auto observeBody = [&] {
    RewriteTrace *trace = watchdog.getTrace();
    if (trace)
      trace->begin(rewrite, op);
    for (const auto &observer : observers)
      observer->begin(rewrite, op);
    succeeded = body();
    assert(trace == watchdog.getTrace() && "attempts do not nest");
    for (const auto &observer : llvm::reverse(observers))
      if (failed(observer->end(rewrite, succeeded)))
        watchdog.halt();
    if (trace && !watchdog.isHalted())
      (void)trace->end(rewrite, succeeded);
  };
  if (rules.handler) {
    std::string name = rewrite.getName();
    IRUnit unit = op;
    rules.handler(observeBody, RewriteAction(unit, name, &succeeded));
  } else if (isHandled) {
    std::string name = rewrite.getName();
    context->executeAction<RewriteAction>(observeBody, {op}, name, &succeeded);
  } else {
    observeBody();
  }
  return succeeded;
}

} // namespace mlir::ext::detail
