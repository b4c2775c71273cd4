//===- RegionDriver.cpp - The driver for whole regions --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/internal/RegionDriver.h"

#include "mlir_ext/Rewrite/internal/ParallelUnits.h"
#include "mlir_ext/Rewrite/internal/Sweeper.h"
#include "mlir_ext/Rewrite/internal/Units.h"
#include "mlir_ext/Rewrite/internal/Walk.h"

namespace mlir::ext::detail {
namespace {

/// Converges each unit when the outer engine reaches it, while its ops are in
/// the cache, and again only if something that it may read has changed.
class UnitRunner {
public:
  explicit UnitRunner(Engine &outer) : outer(outer) {}

  /// Settles the units that are known to be converged or can run in parallel.
  void prepare(Region &region);

  /// Returns false if the outer engine should visit `op` itself.
  bool run(Operation *op);

  Outcome getOutcome() const { return total; }

private:
  /// The state of the rest of the IR when a unit last converged.
  struct Stamp {
    uint64_t outerRevision;
    uint64_t numUnitChanges;
  };

  bool isSettled(Operation *unit);
  void record(Operation *unit, const Outcome &outcome);

  Engine &outer;
  std::optional<Engine> engine;
  std::optional<Sweeper> sweeper;
  DenseMap<Operation *, Stamp> stamps;
  DenseSet<Operation *> failedUnits;
  uint64_t numUnitChanges = 0;
  Outcome total;
};

} // namespace

void UnitRunner::record(Operation *unit, const Outcome &outcome) {
  numUnitChanges += outcome.changed;
  total.changed |= outcome.changed;
  total.converged &= outcome.converged;
  stamps[unit] = {outer.getRevision(), numUnitChanges};
  if (!outcome.converged)
    failedUnits.insert(unit);
}

void UnitRunner::prepare(Region &region) {
  const DriverConfig &config = outer.config;
  if (!config.isConverged && !config.parallel)
    return;
  SmallVector<Operation *> pending;
  for (Operation *unit : collectUnits(region)) {
    if (config.isConverged && config.isConverged(unit))
      record(unit, {});
    else
      pending.push_back(unit);
  }
  if (!config.parallel || config.checkPatterns || pending.size() < 2)
    return;
  SmallVector<UnitOutcome> outcomes = convergeInParallel(outer, pending);
  for (const UnitOutcome &result : outcomes) {
    if (result.isFinal)
      record(result.unit, result.outcome);
    else
      total.changed = true;
  }
  // Each of them ran after all that it refers to.
  for (const UnitOutcome &result : outcomes)
    if (result.isFinal)
      stamps[result.unit].numUnitChanges = numUnitChanges;
}

bool UnitRunner::isSettled(Operation *unit) {
  auto it = stamps.find(unit);
  if (it == stamps.end() || it->second.outerRevision != outer.getRevision())
    return false;
  if (it->second.numUnitChanges == numUnitChanges || failedUnits.contains(unit))
    return true;
  bool usesSymbols = false;
  forEachSymbolUse(unit,
                   [&](Operation *, SymbolRefAttr) { usesSymbols = true; });
  return !usesSymbols;
}

bool UnitRunner::run(Operation *op) {
  if (!isUnit(op) || isSettled(op))
    return false;
  if (!engine) {
    engine.emplace(outer.rewriter.getContext(), outer.table, outer.config);
    engine->outer = &outer;
    sweeper.emplace(*engine);
  }
  Rewrite rewrite = Rewrite::of(Rewrite::Kind::Region, op);
  RunRules rules;
  rules.extent = {nullptr, op, /*includesOp=*/true};
  rules.followsNeighbours = true;
  engine->start(rules);
  failedUnits.erase(op);
  bool converged = sweeper->converge(rules.extent);
  record(op, {converged, engine->getOutcome().changed});
  if (engine->isHalted())
    outer.halt();
  else if (engine->getNumRewrites() != 0)
    outer.noteSuccess(rewrite);
  return true;
}

static Outcome runOnRegion(Engine &engine, Region &region) {
  const GreedyRewriteConfig &greedy = engine.config.greedy;
  RunRules rules;
  rules.extent.region = greedy.getScope() ? greedy.getScope() : &region;
  rules.strictness = greedy.getStrictness();
  rules.followsNeighbours = true;
  engine.start(rules);
  bool isStrict = rules.strictness != GreedyRewriteStrictness::AnyOp;
  if (isStrict)
    forEachOp(MutableArrayRef(region),
              [&](Operation *op) { engine.addMember(op); });

  // These options speak of the region as a whole.
  bool hasUnits = !isStrict && rules.extent.region == &region &&
                  greedy.getMaxNumRewrites() == GreedyRewriteConfig::kNoLimit;
  UnitRunner units(engine);
  auto runUnit = [&](Operation *op) { return units.run(op); };
  if (hasUnits)
    units.prepare(region);
  bool converged = Sweeper(engine).converge(
      {&region}, hasUnits ? function_ref<bool(Operation *)>(runUnit) : nullptr);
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
