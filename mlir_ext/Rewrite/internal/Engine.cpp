//===- Engine.cpp - Running the worklist to its end -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/internal/Engine.h"

#include "mlir_ext/Rewrite/RewriteAction.h"
#include "mlir_ext/Rewrite/internal/PatternChecker.h"
#include "mlir_ext/Rewrite/internal/Profiler.h"

namespace mlir::ext::detail {

Engine::Engine(MLIRContext *context, OpTable &table, const DriverConfig &config)
    : table(table), config(config), rewriter(context, *this),
      deadOps(table, config) {
  if (config.checkPatterns)
    observers.push_back(std::make_unique<PatternChecker>(rules.extent));
  // Last to begin and first to end, so that it times nothing else.
  if (config.profile)
    observers.push_back(std::make_unique<Profiler>(*config.profile));
  if (RewriterBase::Listener *listener = config.greedy.getListener())
    addListener(listener);
  for (const auto &observer : observers)
    addListener(observer.get());
}

Engine::~Engine() = default;

void Engine::start(const RunRules &newRules) {
  rules = newRules;
  monitor.start(rules.quietWorkLimit.value_or(config.workLimit));
  if (trace)
    finishTrace();
  updateObservers();
  for (Worklist *list :
       {&worklist, &suspects, &ancestors, &modifiedOps, &adopters})
    list->clear();
  members.clear();
  settledOps.clear();
  detachedOps.clear();
  deadOps.forgetAll();
  grower.reset();
  numOriginalMembers = cycleLength = generation = lastGrowth = 0;
  changed = halted = foundCycle = false;
}

void Engine::updateObservers() {
  isObserved =
      trace || !observers.empty() || rewriter.getContext()->hasActionHandler();
}

void Engine::startTrace() {
  finishTrace();
  trace = std::make_unique<RewriteTrace>(monitor.getRecentRewrites());
  addListener(trace.get());
  updateObservers();
}

std::unique_ptr<RewriteTrace> Engine::finishTrace() {
  std::unique_ptr<RewriteTrace> finished = std::move(trace);
  if (finished)
    llvm::erase(listeners, finished.get());
  cycleLength = 0;
  updateObservers();
  return finished;
}

bool Engine::attemptObserved(Rewrite rewrite, Operation *op,
                             function_ref<bool()> body) {
  if (halted)
    return false;
  bool succeeded = false;
  auto observeBody = [&] {
    if (trace)
      trace->begin(rewrite, op);
    for (const auto &observer : observers)
      observer->begin(rewrite, op);
    succeeded = body();
    for (const auto &observer : llvm::reverse(observers))
      halted |= failed(observer->end(rewrite, succeeded));
    if (trace && !halted)
      (void)trace->end(rewrite, succeeded);
  };
  MLIRContext *context = rewriter.getContext();
  if (context->hasActionHandler()) {
    std::string name = rewrite.getName();
    context->executeAction<RewriteAction>(observeBody, {op}, name);
  } else {
    observeBody();
  }
  return succeeded;
}

void Engine::noteSuccess(Rewrite rewrite) {
  changed = true;
  ++epoch;
  settledOps.clear();
  if (rewrite.kind == Rewrite::Kind::Constant || halted)
    return;
  if (monitor.getGrowth() > lastGrowth)
    grower = rewrite;
  lastGrowth = monitor.getGrowth();

  if (uint64_t length =
          monitor.noteRewrite(rewrite, generation, rules.extent)) {
    monitor.stopLookingForCycles();
    if (config.explainNonConvergence) {
      // One more round shows the ops.
      startTrace();
      cycleLength = std::min<uint64_t>(length, RewriteTrace::kMaxSteps);
    } else {
      foundCycle = true;
    }
  } else if (cycleLength > 1) {
    --cycleLength;
  } else if (cycleLength == 1) {
    foundCycle = true;
    if (std::unique_ptr<RewriteTrace> cycle = finishTrace(); cycle->size())
      cycle->emit(DiagnosticSeverity::Warning,
                  "rewriting does not converge, because of a cycle");
  }
}

void Engine::stopAtLimit(Operation *next, const std::string &limit) {
  halt();
  if (!config.explainNonConvergence || rules.quietWorkLimit)
    return;
  SmallVector<std::string> names;
  if (grower && monitor.getGrowth() > ProgressMonitor::kSuspiciousGeneration)
    names.push_back(grower->getName());
  else
    for (Rewrite rewrite : monitor.getRecentRewrites())
      if (!llvm::is_contained(names, rewrite.getName()))
        names.push_back(rewrite.getName());
  InFlightDiagnostic warning = emitWarning(next->getLoc());
  warning << "rewriting does not converge, " << limit << ": ";
  llvm::interleaveComma(names, warning);
}

bool Engine::mayVisit(Operation *op) const {
  return (rules.strictness == GreedyRewriteStrictness::AnyOp ||
          members.contains(op)) &&
         passesFilter(op);
}

Worklist::Entry Engine::popAncestor() {
  while (true) {
    Worklist::Entry entry = ancestors.pop();
    if (!entry.op)
      return entry;
    deadOps.forget(entry.op);
    if (rules.followsAncestors || members.contains(entry.op))
      return entry;
  }
}

/// Drops each pointer to an op that is about to be visited. Upstream's driver
/// holds none either, so there are patterns that erase their root unannounced.
void Engine::release(Operation *op) {
  if (modifiedOps.remove(op))
    for (Operation *user : op->getUsers())
      suspect(user);
  suspects.remove(op);
  if (op->getNumRegions() != 0 && ancestors.remove(op))
    deadOps.forget(op);
}

void Engine::drain(int64_t maxPatternRewrites,
                   function_ref<bool(Operation *)> delegate) {
  ++epoch;
  numPatternRewrites = 0;
  while (!halted) {
    if (!adopters.empty())
      adoptContents();
    if (numPatternRewrites == maxPatternRewrites)
      break;
    Worklist::Entry entry = worklist.pop();
    if (!entry.op)
      entry = popAncestor();
    Operation *op = entry.op;
    if (!op)
      break;
    generation = entry.generation;
    release(op);
    // The run has failed already; the other ops are still worth simplifying.
    if (foundCycle && generation >= ProgressMonitor::kSuspiciousGeneration)
      continue;
    if (auto limit = monitor.findPassedLimit(op, rules.extent))
      return stopAtLimit(op, *limit);
    if (delegate && op->getNumRegions() != 0 && delegate(op))
      ++epoch;
    else if (mayVisit(op))
      visit(op);
  }
}

void Engine::drainWithSuspects() {
  int64_t rewritesLeft = config.greedy.getMaxNumRewrites();
  while (true) {
    drain(rewritesLeft);
    if (halted || (modifiedOps.empty() && suspects.empty()))
      return;
    bool isAtLimit = numPatternRewrites == rewritesLeft;
    if (rewritesLeft != GreedyRewriteConfig::kNoLimit)
      rewritesLeft -= numPatternRewrites;
    suspectUsersOfModifiedOps();
    for (Worklist::Entry entry; (entry = suspects.pop()).op;)
      if (isWithinExtent(entry.op))
        worklist.push(entry.op, entry.generation);
    if (isAtLimit)
      return;
  }
}

void Engine::eraseDeadLeftovers() {
  for (Operation *op : suspects.getOps())
    if (op->use_empty() && isWithinExtent(op))
      worklist.push(op, 0);
  generation = 0;
  while (!halted) {
    Operation *op = worklist.pop().op;
    if (!op)
      op = popAncestor().op;
    if (!op)
      return;
    if (!eraseIfDead(op, table.get(op)))
      suspect(op);
  }
}

void Engine::demoteToSuspects() {
  suspectUsersOfModifiedOps();
  for (Worklist *list : {&worklist, &ancestors}) {
    for (Operation *op : list->getOps())
      suspect(op);
    list->clear();
  }
  deadOps.forgetAll();
  generation = 0;
}

} // namespace mlir::ext::detail
