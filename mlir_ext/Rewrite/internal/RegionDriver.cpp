//===- RegionDriver.cpp - The driver for whole regions --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/internal/RegionDriver.h"

#include "mlir_ext/Rewrite/internal/UnitRunner.h"
#include "mlir_ext/Support/Walk.h"

namespace mlir::ext::detail {

static Outcome runOnRegion(Engine &engine, Region &region) {
  const GreedyRewriteConfig &greedy = engine.getConfig().greedy;
  Region &scope = greedy.getScope() ? *greedy.getScope() : region;
  engine.start(
      {Extent::inside(scope), Following::Neighbours, greedy.getStrictness()});
  bool isStrict = greedy.getStrictness() != GreedyRewriteStrictness::AnyOp;
  if (isStrict)
    forEachOp(MutableArrayRef(region),
              [&](Operation *op) { engine.getScheduler().addMember(op); });

  // These options speak of the region as a whole.
  bool hasUnits = !isStrict && &scope == &region &&
                  greedy.getMaxNumRewrites() == GreedyRewriteConfig::kNoLimit;
  UnitRunner units(engine, region);
  if (hasUnits)
    units.prepare();
  bool converged = Sweeper(engine).converge(Extent::inside(region),
                                            hasUnits ? &units : nullptr);
  return {converged && units.getOutcome().converged,
          engine.getOutcome().changed || units.getOutcome().changed};
}

Outcome runOnRegions(Engine &engine, MutableArrayRef<Region> regions) {
  for (Region &region : regions) {
    Operation *holder = region.getParentOp();
    if (holder && holder->hasTrait<OpTrait::IsIsolatedFromAbove>())
      continue;
    if (holder)
      holder->emitOpError("is not isolated from above, so its regions cannot "
                          "be rewritten on their own");
    return {/*converged=*/false};
  }
  Outcome total;
  for (Region &region : regions) {
    Outcome outcome = runOnRegion(engine, region);
    total.converged &= outcome.converged;
    total.changed |= outcome.changed;
  }
  return total;
}

} // namespace mlir::ext::detail
