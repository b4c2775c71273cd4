//===- Sweeper.cpp - Iterating an extent to a fixpoint --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/internal/Sweeper.h"

#include "mlir_ext/Rewrite/internal/RegionCleanup.h"
#include "mlir_ext/Support/Compatibility.h"
#include "mlir_ext/Support/Units.h"
#include "mlir_ext/Support/Walk.h"

#include "llvm/Support/Debug.h"

#define DEBUG_TYPE "ext-driver"

namespace mlir::ext::detail {

template <typename Enter, typename Leave>
void Sweeper::walkTarget(Enter &&enter, Leave &&leave) {
  if (target.includesOp())
    walkOps(target.getOp(), enter, leave);
  else
    walkOps(target.getRegions(), enter, leave);
}

/// Fills the worklist in upstream's order, placing constants on the way.
class Sweeper::Seeder {
public:
  Seeder(Sweeper &sweeper, bool visitsAll)
      : sweeper(sweeper), engine(sweeper.engine), visitsAll(visitsAll),
        isTopDown(engine.getConfig().greedy.getUseTopDownTraversal()),
        hasOwnScope(sweeper.scheduler.getExtent().getRegion() !=
                    sweeper.target.getRegion()),
        cleanNests(engine.getCleanNests()) {
    // Under these options, a sweep does not visit all ops or move all
    // constants.
    const DriverConfig &config = engine.getConfig();
    mayBeClean =
        !hasOwnScope && !config.filter &&
        config.hoistConstants.value_or(true) &&
        config.greedy.getStrictness() == GreedyRewriteStrictness::AnyOp &&
        engine.getRules().skipsAttempts;
  }

  void run() {
    for (Region &region : sweeper.target.getRegions())
      if (!sweeper.target.includesOp())
        noteRegion(region);
    auto seedOps = [&] {
      sweeper.walkTarget([&](Operation *op) { return enter(op); },
                         [&](Operation *) { leave(); });
    };
    // With a scope, notifications have to check where an op is.
    if (visitsAll && !hasOwnScope)
      sweeper.scheduler.whileSeedingAll(seedOps);
    else
      seedOps();
    if (isTopDown) {
      sweeper.scheduler.reverseWorklist();
      std::reverse(sweeper.unaffectedOps.begin(), sweeper.unaffectedOps.end());
    }
  }

private:
  WalkResult enter(Operation *op) {
    const OpInfo &info = engine.getTable().get(op);
    if (info.isConstant)
      engine.getNarrowIndex().noteConstant(op);
    if (info.isConstant && sweeper.constants.isEnabled()) {
      Block *block = op->getBlock();
      if (!sweeper.constants.place(op))
        return WalkResult::skip();
      // Once it is hoisted, the ops that held it are not its ancestors.
      if (op->getBlock() != block) {
        add(op);
        return WalkResult::skip();
      }
    }
    if (op->getNumRegions() == 0 || (sweeper.units && isUnit(op)) ||
        cleanNests.contains(op)) {
      // What a function reads of the others is for the delegate to know.
      if (nest && op->getNumRegions() != 0)
        cleanNests.markDirty(nest);
      addWithAncestors(op);
      return WalkResult::skip();
    }
    enterRegions(op);
    for (Region &region : op->getRegions())
      noteRegion(region);
    if (isTopDown)
      add(op);
    else
      unseededAncestors.push_back(op);
    return WalkResult::advance();
  }

  void enterRegions(Operation *op) {
    if (nest) {
      if (++depth >= CleanNests::kMaxDepth)
        cleanNests.markDirty(nest);
    } else if (op != sweeper.target.getOp()) {
      nest = op;
      if (visitsAll && mayBeClean)
        cleanNests.add(op);
    }
  }

  void leave() {
    if (depth == 0)
      nest = nullptr;
    else
      --depth;
    if (!unseededAncestors.empty())
      addWithAncestors(unseededAncestors.pop_back_val());
  }

  /// Bottom-up, upstream queues an op right after the first op inside it.
  void addWithAncestors(Operation *op) {
    add(op);
    while (!unseededAncestors.empty())
      add(unseededAncestors.pop_back_val());
  }

  void add(Operation *op) {
    if (hasOwnScope && !sweeper.scheduler.isWithinExtent(op))
      return;
    // A branch depends on the predecessors of its successors too.
    if (visitsAll || op->getNumSuccessors() != 0 ||
        sweeper.lastDeferred.contains(op) ||
        engine.getTable().get(op).hasVisibleOrder)
      sweeper.scheduler.seed(op);
    else if (engine.getConfig().confirmingSweep)
      sweeper.unaffectedOps.push_back(op);
  }

  void noteRegion(Region &region) {
    if (!needsCleanup(region, engine.getTable().get(region.getParentOp())))
      return;
    sweeper.regionsToCleanUp.push_back(&region);
    if (nest)
      cleanNests.markDirty(nest);
  }

  Sweeper &sweeper;
  Engine &engine;
  bool visitsAll;
  bool isTopDown;
  bool hasOwnScope;
  CleanNests &cleanNests;
  bool mayBeClean;
  /// The nest that the walk is in, and how many ops with regions inside it.
  Operation *nest = nullptr;
  unsigned depth = 0;
  SmallVector<Operation *> unseededAncestors;
};

void Sweeper::forEachRegionToCleanUp(function_ref<void(Region &)> callback) {
  // Inner regions first: cleaning a region can erase those in it.
  for (Region *region : llvm::reverse(regionsToCleanUp))
    if (Operation *op = getFirstOpIn(*region);
        op && scheduler.isWithinExtent(op))
      callback(*region);
}

void Sweeper::cleanUpRegions(bool mayBeStale) {
  if (mayBeStale && !regionsToCleanUp.empty()) {
    regionsToCleanUp.clear();
    auto collect = [&](MutableArrayRef<Region> regions) {
      for (Region &region : regions)
        if (needsCleanup(region, engine.getTable().get(region.getParentOp())))
          regionsToCleanUp.push_back(&region);
    };
    collect(target.getRegions());
    walkOps(target.getRegions(), [&](Operation *op) {
      if (op->getNumRegions() == 0 || (units && isUnit(op)) ||
          (!scheduler.hasWaitingOps() && engine.getCleanNests().contains(op)))
        return WalkResult::skip();
      collect(op->getRegions());
      return WalkResult::advance();
    });
  }
  forEachRegionToCleanUp(
      [&](Region &region) { cleanUpRegion(engine, region); });
  engine.eraseDeadLeftovers();
}

void Sweeper::drain() {
  int64_t limit = engine.getConfig().greedy.getMaxNumRewrites();
  if (units)
    engine.drain(limit, [&](Operation *op) { return units->run(op); });
  else
    engine.drain(limit);
}

bool Sweeper::iterate(bool visitsAll) {
  const DriverConfig &config = engine.getConfig();
  bool simplifiesRegions = config.greedy.getRegionSimplificationLevel() !=
                           GreedySimplifyRegionLevel::Disabled;
  scheduler.takeAll(lastDeferred);
  CleanNests &cleanNests = engine.getCleanNests();
  if (visitsAll)
    cleanNests.clear();
  else
    for (Operation *op : lastDeferred.getOps())
      if (Operation *nest = cleanNests.findAround(op))
        cleanNests.markDirty(nest);
  engine.getSimplifier().forgetAll();
  engine.getReachability().clear();
  constants.clear();
  unaffectedOps.clear();
  regionsToCleanUp.clear();
  if (units)
    units->startIteration();
  Seeder(*this, visitsAll).run();

  uint64_t rewritesBefore = engine.getNumRewrites();
  forEachRegionToCleanUp([&](Region &region) {
    if (simplifiesRegions || config.eraseDeadOps)
      eraseUnreachable(engine, region);
    else
      engine.getReachability().search(region);
  });

  drain();
  if (engine.getNumRewrites() == rewritesBefore && !scheduler.hasWaitingOps()) {
    if (!visitsAll && config.confirmingSweep)
      cleanNests.forEachOpaqueVisit([&](Operation *op) { scheduler.seed(op); });
    for (Operation *op : unaffectedOps)
      scheduler.seed(op);
    if (!units)
      engine.skipRepeatedVisits();
    drain();
  }
  bool isComplete = !scheduler.hasWaitingOps();
  // Unless blocks are merged, constants have no say in a clean-up.
  bool isClean = rewritesAtLastCleanUp == engine.getNumRewrites() &&
                 config.greedy.getRegionSimplificationLevel() ==
                     GreedySimplifyRegionLevel::Normal;
  if (simplifiesRegions && !isClean && !engine.getWatchdog().isHalted() &&
      !isTargetErased()) {
    rewritesAtLastCleanUp = engine.getNumRewrites();
    cleanUpRegions(/*mayBeStale=*/engine.getNumRewrites() != rewritesBefore);
  }
  if ((config.cseBetweenIterations || asksForCSE(config.greedy)) &&
      !engine.getWatchdog().isHalted() && !isTargetErased())
    eliminateCommonSubexpressions(engine, target.getRoot());
  return isComplete;
}

bool Sweeper::converge(const Extent &newTarget, UnitDelegate *newUnits) {
  assert(newTarget.hasRoot() && "there is nothing to sweep");
  target = newTarget;
  units = newUnits;
  rewritesAtLastCleanUp.reset();
  Watchdog &watchdog = engine.getWatchdog();
  bool visitsAll = true;
  for (int64_t iteration = 1; watchdog.startIteration(iteration); ++iteration) {
    // A change that only a full sweep finds must not miss the limit.
    visitsAll |= engine.getConfig().confirmingSweep &&
                 watchdog.isNearLastIteration(iteration);
    uint64_t rewritesBefore = engine.getNumRewrites();
    LLVM_DEBUG(llvm::dbgs() << "iteration " << iteration << ", over "
                            << (visitsAll ? "all" : "deferred") << " ops\n");
    bool isComplete = iterate(visitsAll);
    if (watchdog.isHalted() || isTargetErased() ||
        engine.getNumRewrites() == rewritesBefore) {
      engine.finish();
      return isComplete && !watchdog.hasFailed();
    }
    visitsAll = !isComplete;
  }
  engine.finish();
  return false;
}

} // namespace mlir::ext::detail
