//===- Sweeper.cpp - Iterating an extent to a fixpoint --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/internal/Sweeper.h"

#include "mlir_ext/Rewrite/internal/RegionCleanup.h"
#include "mlir_ext/Support/GreedySettings.h"
#include "mlir_ext/Support/Units.h"
#include "mlir_ext/Support/Walk.h"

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
        quiet(engine.getQuietNests()) {
    // Under these options, a sweep does not visit all ops or move all
    // constants.
    const DriverConfig &config = engine.getConfig();
    mayBeQuiet =
        !hasOwnScope && !config.filter &&
        config.hoistConstants.value_or(true) &&
        config.greedy.getStrictness() == GreedyRewriteStrictness::AnyOp &&
        !(engine.getTable().getContract() && config.greedy.getListener());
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
      std::reverse(sweeper.unsuspectedOps.begin(),
                   sweeper.unsuspectedOps.end());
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
        quiet.contains(op)) {
      // What a function reads of the others is for the delegate to know.
      if (nest && op->getNumRegions() != 0)
        quiet.disturb(nest);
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
      if (++depth >= QuietNests::kMaxDepth)
        quiet.disturb(nest);
    } else if (op != sweeper.target.getOp()) {
      nest = op;
      if (visitsAll && mayBeQuiet)
        quiet.add(op);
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
        sweeper.lastSuspects.contains(op) ||
        engine.getTable().get(op).showsOrder)
      sweeper.scheduler.seed(op);
    else if (engine.getConfig().confirmingSweep)
      sweeper.unsuspectedOps.push_back(op);
  }

  void noteRegion(Region &region) {
    if (!needsCleanup(region, engine.getTable().get(region.getParentOp())))
      return;
    sweeper.regionsToCleanUp.push_back(&region);
    if (nest)
      quiet.disturb(nest);
  }

  Sweeper &sweeper;
  Engine &engine;
  bool visitsAll;
  bool isTopDown;
  bool hasOwnScope;
  QuietNests &quiet;
  bool mayBeQuiet;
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
          (!scheduler.hasWaitingOps() && engine.getQuietNests().contains(op)))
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
  scheduler.takeAll(lastSuspects);
  QuietNests &quiet = engine.getQuietNests();
  if (visitsAll)
    quiet.clear();
  else
    for (Operation *op : lastSuspects.getOps())
      if (Operation *nest = quiet.findAround(op))
        quiet.disturb(nest);
  engine.getSimplifier().forgetAll();
  engine.getReachability().clear();
  constants.clear();
  unsuspectedOps.clear();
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
      quiet.forEachProbed([&](Operation *op) { scheduler.seed(op); });
    for (Operation *op : unsuspectedOps)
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
  if (simplifiesRegions && !isClean && !engine.getGuard().isHalted() &&
      !isTargetErased()) {
    rewritesAtLastCleanUp = engine.getNumRewrites();
    cleanUpRegions(/*mayBeStale=*/engine.getNumRewrites() != rewritesBefore);
  }
  if ((config.cseBetweenIterations || asksForCSE(config.greedy)) &&
      !engine.getGuard().isHalted() && !isTargetErased())
    eliminateCommonSubexpressions(engine, target.getRoot());
  return isComplete;
}

bool Sweeper::converge(const Extent &newTarget, UnitDelegate *newUnits) {
  assert(newTarget.hasRoot() && "there is nothing to sweep");
  target = newTarget;
  units = newUnits;
  rewritesAtLastCleanUp.reset();
  ConvergenceGuard &guard = engine.getGuard();
  bool visitsAll = true;
  for (int64_t iteration = 1; guard.startIteration(iteration); ++iteration) {
    // A change that only a full sweep finds must not miss the limit.
    visitsAll |= engine.getConfig().confirmingSweep &&
                 guard.isNearLastIteration(iteration);
    uint64_t rewritesBefore = engine.getNumRewrites();
    bool isComplete = iterate(visitsAll);
    if (guard.isHalted() || isTargetErased() ||
        engine.getNumRewrites() == rewritesBefore) {
      engine.finish();
      return isComplete && !guard.hasFailed();
    }
    visitsAll = !isComplete;
  }
  engine.finish();
  return false;
}

} // namespace mlir::ext::detail
