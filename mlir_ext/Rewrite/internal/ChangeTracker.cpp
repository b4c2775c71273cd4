//===- ChangeTracker.cpp - The driver for recorded edits ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/internal/ChangeTracker.h"

#include "mlir_ext/Rewrite/internal/ConstantPool.h"
#include "mlir_ext/Rewrite/internal/RegionCleanup.h"
#include "mlir_ext/Rewrite/internal/Sweeper.h"
#include "mlir_ext/Support/Walk.h"

#include "llvm/ADT/SmallPtrSet.h"

namespace mlir::ext::detail {

ChangeTracker::ChangeTracker(Engine &main)
    : engine(main.getContext(), main.getTable(), main.getConfig()),
      scheduler(engine.getScheduler()) {
  engine.addListener(this);
  // Not `engine` itself, through which the user's listener would hear twice.
  main.addListener(this);
  main.addListener(&scheduler);
}

void ChangeTracker::restart() {
  engine.start({Extent::inside(root)});
  for (Worklist *list : {&insertedOps, &regionHolders, &editedOps})
    list->clear();
  usersOfReplaced.clear();
}

RewriterBase::Listener *ChangeTracker::listenTo(Operation *newRoot) {
  root = newRoot;
  restart();
  return &engine;
}

void ChangeTracker::noteRegionOf(Operation *op) {
  Operation *holder = op->getParentOp();
  if (holder &&
      needsCleanup(*op->getParentRegion(), engine.getTable().get(holder)) &&
      scheduler.isWithinExtent(op))
    regionHolders.push(holder);
}

void ChangeTracker::notifyOperationInserted(Operation *op,
                                            OpBuilder::InsertPoint) {
  if (!scheduler.isWithinExtent(op)) {
    insertedOps.remove(op);
    return;
  }
  noteRegionOf(op);
  // Constants may have been built inside it while it had no place.
  forEachOp(op, [&](Operation *nested) {
    if (nested == op || engine.getTable().get(nested).isConstant)
      insertedOps.push(nested);
  });
}

void ChangeTracker::notifyOperationReplaced(Operation *op, ValueRange) {
  if (!isRunning)
    usersOfReplaced.insert_range(op->getUsers());
}

void ChangeTracker::notifyOperationModified(Operation *op) {
  noteRegionOf(op);
  if (!scheduler.isWithinExtent(op))
    return;
  if (engine.getTable().get(op).isConstant)
    insertedOps.push(op);
  if (!isRunning && !usersOfReplaced.erase(op))
    editedOps.push(op);
}

void ChangeTracker::notifyOperationErased(Operation *op) {
  if (op == root)
    root = nullptr;
  noteRegionOf(op);
  for (Worklist *list : {&insertedOps, &regionHolders, &editedOps})
    list->remove(op);
  usersOfReplaced.erase(op);
}

/// A dropped operand was defined in one of the regions around the edited op,
/// and before it, if that region is a plain sequence.
void ChangeTracker::deferUnusedProducers() {
  Worklist scanned;
  SmallPtrSet<Region *, 4> scannedRegions;
  auto scan = [&](Operation &op) {
    if (llvm::any_of(op.getResults(),
                     [](Value result) { return result.use_empty(); }))
      scheduler.defer(&op);
  };
  for (Operation *op : editedOps.getOps()) {
    do {
      Region *region = op->getParentRegion();
      if (!needsCleanup(*region,
                        engine.getTable().get(region->getParentOp()))) {
        for (Operation *earlier = op->getPrevNode();
             earlier && scanned.push(earlier); earlier = earlier->getPrevNode())
          scan(*earlier);
      } else if (scannedRegions.insert(region).second) {
        llvm::for_each(region->getOps(), scan);
      }
      op = region->getParentOp();
    } while (op != root && !op->hasTrait<OpTrait::IsIsolatedFromAbove>());
  }
  editedOps.clear();
}

void ChangeTracker::placeConstants() {
  ConstantPool pool(engine);
  SmallVector<Operation *> constants;
  SmallPtrSet<Block *, 8> homes;
  for (Operation *op : insertedOps.getOps()) {
    if (!pool.isEnabled() || !engine.getTable().get(op).isConstant)
      continue;
    constants.push_back(op);
    Block *home = pool.findHome(op);
    if (!homes.insert(home).second)
      continue;
    // The old constants lead the block, but for what was inserted among them.
    for (Operation &old : *home) {
      if (insertedOps.contains(&old))
        continue;
      if (!engine.getTable().get(&old).isConstant)
        break;
      pool.markPlaced(&old);
    }
  }
  // Without hoisting, only program order would tell which constant dominates.
  if (engine.getConfig().hoistConstants.value_or(true))
    for (Operation *constant : constants)
      pool.place(constant);
  insertedOps.clear();
}

void ChangeTracker::cleanUpRegions(bool onlyUnreachable) {
  if (engine.getConfig().greedy.getRegionSimplificationLevel() ==
      GreedySimplifyRegionLevel::Disabled)
    return regionHolders.clear();
  for (Operation *holder : llvm::to_vector(regionHolders.getOps())) {
    if (!regionHolders.contains(holder))
      continue;
    uint64_t rewritesBefore = engine.getNumRewrites();
    for (Region &region : holder->getRegions()) {
      if (!needsCleanup(region, engine.getTable().get(holder)))
        continue;
      (onlyUnreachable ? eraseUnreachable : cleanUpRegion)(engine, region);
      if (onlyUnreachable || engine.getNumRewrites() != rewritesBefore)
        for (Block &block : region)
          if (block.getNumSuccessors() != 0)
            scheduler.defer(&block.back());
    }
    if (!onlyUnreachable && engine.getNumRewrites() == rewritesBefore)
      regionHolders.remove(holder);
  }
}

bool ChangeTracker::checkAgainstFullRun() {
  restart();
  engine.getWatchdog().startTrace();
  bool converged = Sweeper(engine).converge(scheduler.getExtent());
  std::unique_ptr<RewriteTrace> missed = engine.getWatchdog().finishTrace();
  if (missed && missed->size() != 0)
    missed->emit(DiagnosticSeverity::Error,
                 "a full run found rewrites that the recorded edits did not "
                 "lead to");
  return converged && engine.getNumRewrites() == 0;
}

DriverOutcome ChangeTracker::run() {
  if (!root)
    return {};
  assert(!isRunning && "a driver serves one call at a time");
  isRunning = true;
  engine.getSimplifier().forgetAll();
  engine.getReachability().clear();
  deferUnusedProducers();
  do {
    placeConstants();
    // A branch may depend on any rewrite in the blocks that it leads to.
    uint64_t rewritesBefore = 0;
    do {
      rewritesBefore = engine.getNumRewrites();
      cleanUpRegions(/*onlyUnreachable=*/true);
      engine.drainWithDeferredOps();
    } while (engine.getNumRewrites() != rewritesBefore &&
             !regionHolders.empty() && engine.getOutcome().converged);
    if (!engine.getOutcome().converged)
      break;
    cleanUpRegions(/*onlyUnreachable=*/false);
  } while (scheduler.hasWaitingOps() || scheduler.hasDeferredOps() ||
           !insertedOps.empty());
  DriverOutcome outcome = engine.getOutcome();
  if (outcome.converged && engine.getConfig().checkIncremental && root) {
    outcome.converged = checkAgainstFullRun();
    outcome.changed |= engine.getOutcome().changed;
  }
  isRunning = false;
  restart();
  return outcome;
}

} // namespace mlir::ext::detail
