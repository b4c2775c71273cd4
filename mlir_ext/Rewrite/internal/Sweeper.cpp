//===- Sweeper.cpp - Iterating an extent to a fixpoint --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/internal/Sweeper.h"

#include "mlir_ext/Rewrite/internal/Fingerprint.h"
#include "mlir_ext/Rewrite/internal/RegionCleanup.h"
#include "mlir_ext/Rewrite/internal/Units.h"
#include "mlir_ext/Rewrite/internal/Walk.h"

namespace mlir::ext::detail {

template <typename Enter, typename Leave>
void Sweeper::walkTarget(Enter &&enter, Leave &&leave) {
  if (target.includesOp)
    walkOps(target.op, enter, leave);
  else
    walkOps(target.getRegions(), enter, leave);
}

/// Fills the worklist in upstream's order, placing constants on the way.
class Sweeper::Seeder {
public:
  Seeder(Sweeper &sweeper, bool visitsAll)
      : sweeper(sweeper), engine(sweeper.engine), visitsAll(visitsAll),
        isTopDown(engine.config.greedy.getUseTopDownTraversal()),
        hasOwnScope(engine.getExtent().region != sweeper.target.region) {}

  void run() {
    for (Region &region : sweeper.target.getRegions())
      if (!sweeper.target.includesOp)
        noteRegion(region);
    // With a scope, notifications have to check where an op is.
    engine.isSeedingAll = visitsAll && !hasOwnScope;
    sweeper.walkTarget([&](Operation *op) { return enter(op); },
                       [&](Operation *) { leave(); });
    engine.isSeedingAll = false;
    if (isTopDown) {
      engine.worklist.reverse();
      std::reverse(sweeper.others.begin(), sweeper.others.end());
    }
  }

private:
  WalkResult enter(Operation *op) {
    const OpInfo &info = engine.table.get(op);
    if (info.isConstant && sweeper.constants.isEnabled() &&
        !sweeper.constants.place(op))
      return WalkResult::skip();
    if (op->getNumRegions() == 0 || (sweeper.runUnit && isUnit(op))) {
      addWithAncestors(op);
      return WalkResult::skip();
    }
    for (Region &region : op->getRegions())
      noteRegion(region);
    if (isTopDown)
      add(op);
    else
      unseededAncestors.push_back(op);
    return WalkResult::advance();
  }

  void leave() {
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
    if (hasOwnScope && !engine.isWithinExtent(op))
      return;
    // A branch depends on the predecessors of its successors too.
    if (visitsAll || op->getNumSuccessors() != 0 || sweeper.chosen.contains(op))
      engine.worklist.push(op, 0);
    else if (engine.config.confirmingSweep)
      sweeper.others.push_back(op);
  }

  void noteRegion(Region &region) {
    if (needsCleanup(region, engine.table.get(region.getParentOp())))
      sweeper.regionsToCleanUp.push_back(&region);
  }

  Sweeper &sweeper;
  Engine &engine;
  bool visitsAll;
  bool isTopDown;
  bool hasOwnScope;
  SmallVector<Operation *> unseededAncestors;
};

/// Whether a pattern has erased the op that is being swept.
bool Sweeper::isGone() const { return engine.getExtent().getRegions().empty(); }

void Sweeper::cleanUpRegions(bool mayBeStale) {
  if (mayBeStale && !regionsToCleanUp.empty()) {
    regionsToCleanUp.clear();
    auto collect = [&](MutableArrayRef<Region> regions) {
      for (Region &region : regions)
        if (needsCleanup(region, engine.table.get(region.getParentOp())))
          regionsToCleanUp.push_back(&region);
    };
    collect(target.getRegions());
    walkOps(target.getRegions(), [&](Operation *op) {
      if (op->getNumRegions() == 0 || (runUnit && isUnit(op)))
        return WalkResult::skip();
      collect(op->getRegions());
      return WalkResult::advance();
    });
  }
  // Inner regions first: cleaning a region can erase those in it.
  for (Region *region : llvm::reverse(regionsToCleanUp))
    if (Operation *op = getFirstOpIn(*region); op && engine.isWithinExtent(op))
      cleanUpRegion(engine, *region);
  engine.eraseDeadLeftovers();
}

bool Sweeper::iterate(bool visitsAll) {
  const GreedyRewriteConfig &greedy = engine.config.greedy;
  bool simplifiesRegions = greedy.getRegionSimplificationLevel() !=
                           GreedySimplifyRegionLevel::Disabled;
  engine.demoteToSuspects();
  std::swap(chosen, engine.suspects);
  engine.suspects.clear();
  constants.clear();
  others.clear();
  regionsToCleanUp.clear();
  Seeder(*this, visitsAll).run();

  // Unreachable ops may use their own results, which patterns do not expect.
  uint64_t rewritesBefore = engine.getNumRewrites();
  if (simplifiesRegions || engine.config.eraseDeadOps)
    for (Region *region : llvm::reverse(regionsToCleanUp))
      if (Operation *op = getFirstOpIn(*region);
          op && engine.isWithinExtent(op))
        eraseUnreachable(engine, *region);

  engine.drain(greedy.getMaxNumRewrites(), runUnit);
  if (engine.getNumRewrites() == rewritesBefore && !engine.hasWaitingOps()) {
    engine.worklist.clear();
    for (Operation *op : others)
      engine.worklist.push(op, 0);
    if (!runUnit)
      for (Operation *op : engine.settledOps)
        engine.worklist.remove(op);
    engine.drain(greedy.getMaxNumRewrites(), runUnit);
  }
  bool isComplete = !engine.hasWaitingOps();
  if (simplifiesRegions && !engine.isHalted() && !isGone())
    cleanUpRegions(/*mayBeStale=*/engine.getNumRewrites() != rewritesBefore);
  return isComplete;
}

/// Catches a cycle that takes a new iteration for each step.
bool Sweeper::returnsToEarlierState(int64_t iteration) {
  constexpr int64_t firstSuspicious = 16;
  if (iteration < firstSuspicious)
    return false;
  uint64_t state = measureShape(target).hash;
  if (iteration > firstSuspicious && state == earlierState)
    return true;
  if (llvm::isPowerOf2_64(iteration))
    earlierState = state;
  return false;
}

bool Sweeper::converge(const Extent &newTarget,
                       function_ref<bool(Operation *)> newRunUnit) {
  target = newTarget;
  runUnit = newRunUnit;
  const DriverConfig &config = engine.config;
  int64_t last = config.greedy.getMaxIterations();
  if (last == GreedyRewriteConfig::kNoLimit)
    last = std::numeric_limits<int64_t>::max();
  // A lower limit than the default is a choice, not a surprise.
  bool explains = config.explainNonConvergence &&
                  last >= GreedyRewriteConfig().getMaxIterations();

  bool visitsAll = true;
  for (int64_t iteration = 1; iteration <= last; ++iteration) {
    // A change that only a full sweep finds must not miss the limit.
    if (iteration >= last - 1) {
      visitsAll |= config.confirmingSweep;
      if (explains && iteration == last - 1 && !engine.hasFoundCycle())
        engine.startTrace();
    }
    uint64_t rewritesBefore = engine.getNumRewrites();
    bool isComplete = iterate(visitsAll);
    if (engine.isHalted())
      return false;
    if (isGone() || engine.getNumRewrites() == rewritesBefore)
      return isComplete && !engine.hasFoundCycle();
    visitsAll = !isComplete;
    if (last - iteration > 2 &&
        (engine.hasFoundCycle() || returnsToEarlierState(iteration)))
      last = iteration + 2;
  }
  std::unique_ptr<RewriteTrace> trace = engine.finishTrace();
  if (trace && trace->size() != 0)
    trace->emit(DiagnosticSeverity::Warning,
                "rewriting does not converge in " + Twine(last) +
                    " iterations; the last rewrites");
  return false;
}

} // namespace mlir::ext::detail
