//===- Engine.cpp - The loop behind every driver --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/internal/Engine.h"

#include "llvm/Support/Debug.h"

#define DEBUG_TYPE "ext-driver"

namespace mlir::ext::detail {

Engine::Engine(MLIRContext *context, OpTable &table, const DriverConfig &config,
               Scheduler *parentScheduler)
    : table(table), config(config), rewriter(context, *this),
      scheduler(parentScheduler),
      watchdog(config, getRules(), scheduler.getExtent()),
      attempts(context, config, getRules(), scheduler, watchdog),
      simplifier(*this) {
  if (!getRules().delaysAllAncestors)
    scheduler.keepUpstreamOrder(
        [&table](Operation *op) { return table.get(op).hasVisibleOrder; });
}

Engine::Engine(MLIRContext *context, OpTable &table, const DriverConfig &config)
    : Engine(context, table, config, /*parentScheduler=*/nullptr) {
  if (RewriterBase::Listener *listener = config.greedy.getListener())
    addListener(listener);
}

Engine::Engine(Engine &parent, OpTable *ownTable)
    : Engine(parent.getContext(), ownTable ? *ownTable : parent.table,
             parent.config, ownTable ? nullptr : &parent.scheduler) {
  listeners = parent.listeners;
  isPart = true;
  argumentsAtStart = parent.argumentsAtStart;
}

void Engine::start(const RunSetup &setup) {
  scheduler.start(setup.extent, setup.strictness, setup.following);
  watchdog.start(setup.isSpeculative);
  attempts.start();
  // Between the runs of a part, its parent hears of every edit.
  if (!isPart)
    table.forgetSymbols();
  table.getWatchedOps().clear();
  narrowIndex.clear();
  reachability.clear();
  cleanNests.clear();
  simplifier.forgetAll();
  visitedInVain.clear();
}

Operation *Engine::takeNext() {
  return scheduler.takeNext([&](Operation *holder) { forgetContents(holder); });
}

void Engine::visit(Operation *op) {
  assert(scheduler.mayVisit(op) && "a strict run keeps to its members");
  LLVM_DEBUG(llvm::dbgs() << "visit " << op->getName() << " at " << op->getLoc()
                          << "\n");
  Operation *nest = cleanNests.findAround(op);
  visitedInVain.push_back(op);
  bool wasOpaque = simplifier.visit(op);
  // Even a pattern that announces nothing may have freed ops of the nest.
  if (nest && visitedInVain.empty())
    cleanNests.markDirty(nest);
  else if (nest && wasOpaque && nest != op)
    cleanNests.noteOpaqueVisit(nest, op);
}

void Engine::drain(int64_t maxPatternRewrites,
                   function_ref<bool(Operation *)> delegate) {
  simplifier.forgetConstants();
  int64_t rewritesBefore = simplifier.getNumPatternRewrites();
  while (!watchdog.isHalted()) {
    narrowIndex.wrapConstants();
    scheduler.finishRewrite();
    if (simplifier.getNumPatternRewrites() - rewritesBefore ==
        maxPatternRewrites)
      return;
    Operation *op = takeNext();
    if (!op)
      return;
    if (watchdog.isOnCycle(scheduler.getChainLength()) ||
        !watchdog.checkLimits(op) || reachability.isCutOff(op))
      continue;
    if (delegate && op->getNumRegions() != 0 && delegate(op)) {
      simplifier.forgetConstants();
    } else if (scheduler.mayVisit(op) && passesFilter(op)) {
      visit(op);
    }
  }
}

void Engine::drainWithDeferredOps() {
  int64_t limit = config.greedy.getMaxNumRewrites();
  int64_t rewritesBefore = simplifier.getNumPatternRewrites();
  auto getRewritesLeft = [&] {
    return limit == GreedyRewriteConfig::kNoLimit
               ? limit
               : limit - (simplifier.getNumPatternRewrites() - rewritesBefore);
  };
  do {
    drain(getRewritesLeft());
    if (watchdog.isHalted() || !scheduler.hasDeferredOps() ||
        !getRules().listVisitsDeferredOps)
      break;
    scheduler.queueDeferredOps();
  } while (getRewritesLeft() != 0);
  finish();
}

void Engine::eraseDeadLeftovers() {
  scheduler.queueUnusedDeferredOps();
  while (!watchdog.isHalted()) {
    Operation *op = takeNext();
    if (!op)
      return;
    if (!simplifier.eraseIfDead(op))
      scheduler.defer(op);
  }
}

void Engine::skipRepeatedVisits() {
  for (Operation *op : visitedInVain)
    scheduler.unseed(op);
}

void Engine::Rewriter::startOpModification(Operation *op) {
  engine.reachability.noteEdgesMayGo(op);
  engine.scheduler.notifyModificationStarts(op);
}

void Engine::Rewriter::replaceOp(Operation *op, ValueRange values) {
  // In a graph region a pattern can arrive at the op's own result. Erasing the
  // op would leave uses of it behind.
  for (auto [result, value] : llvm::zip(op->getResults(), values))
    if (value && value.getDefiningOp() == op && !result.use_empty())
      return;
  PatternRewriter::replaceOp(op, values);
}

template <typename Callback>
void Engine::forEachListener(Callback &&callback) {
  for (RewriterBase::Listener *listener : listeners)
    callback(*listener);
  attempts.forEachObserver(
      [&](RewriterBase::Listener &observer) { callback(observer); });
}

void Engine::notifyOperationInserted(Operation *op,
                                     OpBuilder::InsertPoint previous) {
  forEachListener([&](auto &to) { to.notifyOperationInserted(op, previous); });
  simplifier.forgetConstants();
  if (!previous.isSet()) {
    watchdog.noteCreated();
    if (op->getNumOperands() == 0)
      narrowIndex.noteConstant(op);
  } else {
    if (op->getNumRegions() != 0)
      forgetContents(op);
    // It may have left a nest, which nothing else would tell.
    if (Operation *former = previous.getBlock()->getParentOp())
      if (Operation *nest = cleanNests.findAround(former))
        cleanNests.markDirty(nest);
  }
  scheduler.notifyOperationInserted(op, previous);
}

void Engine::notifyOperationModified(Operation *op) {
  forEachListener([&](auto &to) { to.notifyOperationModified(op); });
  simplifier.forgetConstants();
  table.getWatchedOps().noteEdit(op);
  if (op->getNumRegions() != 0)
    cleanNests.markDirty(op);
  scheduler.notifyOperationModified(op);
}

void Engine::notifyOperationErased(Operation *op) {
  forEachListener([&](auto &to) { to.notifyOperationErased(op); });
  simplifier.forgetConstants();
  if (op->getNumRegions() != 0)
    forgetContents(op);
  if (op->getNumResults() == 0 && op->getNumOperands() == 0 &&
      isa<SymbolOpInterface>(op))
    table.forgetSymbols();
  table.getWatchedOps().noteEdit(op);
  narrowIndex.forget(op);
  watchdog.noteErased();
  reachability.noteEdgesMayGo(op);
  scheduler.notifyOperationErased(op);
}

void Engine::notifyOperationReplaced(Operation *op, Operation *replacement) {
  forEachListener(
      [&](auto &to) { to.notifyOperationReplaced(op, replacement); });
}

void Engine::notifyOperationReplaced(Operation *op, ValueRange values) {
  forEachListener([&](auto &to) { to.notifyOperationReplaced(op, values); });
}

void Engine::notifyBlockInserted(Block *block, Region *previous,
                                 Region::iterator previousIt) {
  forEachListener(
      [&](auto &to) { to.notifyBlockInserted(block, previous, previousIt); });
  reachability.forget(block, /*isErased=*/false);
}

void Engine::notifyBlockErased(Block *block) {
  forEachListener([&](auto &to) { to.notifyBlockErased(block); });
  reachability.forget(block, /*isErased=*/true);
}

void Engine::notifyMatchFailure(Location location,
                                function_ref<void(Diagnostic &)> explain) {
  forEachListener([&](auto &to) { to.notifyMatchFailure(location, explain); });
}

} // namespace mlir::ext::detail
