//===- RegionDriver.cpp - The driver for whole regions --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/internal/RegionDriver.h"

#include "mlir_ext/Rewrite/internal/UnitRunner.h"
#include "mlir_ext/Support/Compatibility.h"
#include "mlir_ext/Support/Walk.h"

#include "llvm/Support/SaveAndRestore.h"

namespace mlir::ext::detail {

DriverOutcome runOnRegion(Engine &engine, Region &region) {
  const GreedyRewriteConfig &greedy = engine.getConfig().greedy;
  Region &scope = greedy.getScope() ? *greedy.getScope() : region;
  engine.start(
      {Extent::inside(scope), Following::Neighbours, greedy.getStrictness()});
  bool isStrict = greedy.getStrictness() != GreedyRewriteStrictness::AnyOp;
  const DriverConfig &config = engine.getConfig();
  bool sparesOps = config.filter || !config.eraseDeadOps;
  // Upstream's own CSE pays no heed to upstream's strictness and scope.
  if ((asksForCSE(greedy) && sparesOps) ||
      (config.cseBetweenIterations &&
       (sparesOps || isStrict || &scope != &region))) {
    emitError(region.getLoc(), "CSE between iterations cannot spare the ops "
                               "that this run has to leave alone");
    return {/*converged=*/false};
  }
  if (isStrict)
    forEachOp(MutableArrayRef(region),
              [&](Operation *op) { engine.getScheduler().addMember(op); });

  // These options speak of the region as a whole.
  bool hasUnits = !isStrict && &scope == &region &&
                  greedy.getMaxNumRewrites() == GreedyRewriteConfig::kNoLimit;
  hasUnits &= engine.getRules().skipsAttempts;
  DenseSet<Value> arguments;
  llvm::SaveAndRestore known(engine.argumentsAtStart, &arguments);
  if (greedy.getListener() && greedy.getRegionSimplificationLevel() ==
                                  GreedySimplifyRegionLevel::Aggressive)
    forEachArgument(region,
                    [&](Value argument) { arguments.insert(argument); });
  UnitRunner units(engine, region);
  if (hasUnits)
    units.prepare();
  bool converged = Sweeper(engine).converge(Extent::inside(region),
                                            hasUnits ? &units : nullptr);
  bool changed = engine.getRules().countsConstants
                     ? engine.getOutcome().changed || units.getOutcome().changed
                     : engine.getNumRewrites() != 0;
  return {converged && units.getOutcome().converged, changed};
}

DriverOutcome runOnRegions(Engine &engine, MutableArrayRef<Region> regions) {
  for (Region &region : regions) {
    Operation *holder = region.getParentOp();
    if (holder && holder->hasTrait<OpTrait::IsIsolatedFromAbove>())
      continue;
    if (holder)
      holder->emitOpError("is not isolated from above, so its regions cannot "
                          "be rewritten on their own");
    return {/*converged=*/false};
  }
  DriverOutcome total;
  for (Region &region : regions) {
    DriverOutcome outcome = runOnRegion(engine, region);
    total.converged &= outcome.converged;
    total.changed |= outcome.changed;
  }
  return total;
}

} // namespace mlir::ext::detail
