//===- UnitRunner.cpp - Converges one function at a time ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/internal/UnitRunner.h"

#include "mlir_ext/Rewrite/internal/ParallelUnits.h"
#include "mlir_ext/Support/Units.h"

namespace mlir::ext::detail {

void UnitRunner::record(Operation *unit, StringAttr name,
                        const DriverOutcome &outcome) {
  if (outcome.changed)
    changedNames.push_back(name);
  total.changed |= outcome.changed;
  total.converged &= outcome.converged;
  stamps[unit] = {outer.getScheduler().getNumEdits(), changedNames.size(),
                  outcome.converged};
}

void UnitRunner::prepare() {
  const DriverConfig &config = outer.getConfig();
  if (!config.isConverged && !config.parallel)
    return;
  SmallVector<Operation *> pending;
  for (Operation *unit : collectUnits(region)) {
    if (config.isConverged && config.isConverged(unit))
      record(unit, nullptr, {});
    else
      pending.push_back(unit);
  }
  // The checks stop at the first fault, which a speculative run would only
  // repeat.
  if (!config.parallel || config.checkPatterns || config.checkPredictions ||
      pending.size() < 2)
    return;
  SmallVector<UnitOutcome> outcomes = convergeInParallel(outer, pending);
  for (const UnitOutcome &result : outcomes) {
    // A speculative run that was stopped has not failed yet, but needs another
    // run.
    record(result.unit, SymbolGraph::getName(result.unit),
           result.isFinal ? result.outcome
                          : DriverOutcome{true, /*changed=*/true});
    if (!result.isFinal)
      stamps.erase(result.unit);
  }
  // Each of them ran after all that it refers to.
  for (const UnitOutcome &result : outcomes)
    if (result.isFinal)
      stamps[result.unit].numUnitChanges = changedNames.size();
}

void UnitRunner::startIteration() {
  auto mayBeStale = [&](const Stamp &stamp) {
    return isCurrent(stamp) && stamp.converged &&
           stamp.numUnitChanges != changedNames.size();
  };
  if (llvm::none_of(llvm::make_second_range(stamps), mayBeStale))
    return;
  SymbolGraph graph;
  for (Operation *unit : collectUnits(region))
    graph.add(unit, symbols.getUsedNames(unit));
  // With the latest change first, each unit hears of the last that it may read.
  graph.forEachDependent(llvm::to_vector(llvm::reverse(changedNames)),
                         [&](Operation *unit, size_t age) {
                           auto it = stamps.find(unit);
                           if (it != stamps.end() && it->second.converged &&
                               it->second.numUnitChanges <
                                   changedNames.size() - age)
                             stamps.erase(it);
                         });
  for (Stamp &stamp : llvm::make_second_range(stamps))
    stamp.numUnitChanges = changedNames.size();
}

bool UnitRunner::run(Operation *op) {
  if (!isUnit(op))
    return false;
  if (auto it = stamps.find(op); it != stamps.end() && isCurrent(it->second))
    return false;
  if (!engine) {
    engine.emplace(outer, /*ownTable=*/nullptr);
    sweeper.emplace(*engine);
  }
  // A pattern may erase the unit itself.
  Rewrite rewrite = Rewrite::of(Rewrite::Kind::Region, op);
  StringAttr name = SymbolGraph::getName(op);
  Extent extent = Extent::including(op);
  engine->start({extent});
  bool converged = sweeper->converge(extent);
  record(op, name, {converged, engine->getOutcome().changed});
  if (engine->getWatchdog().isHalted())
    outer.getWatchdog().halt();
  else if (engine->getNumRewrites() != 0)
    outer.noteSuccess(rewrite);
  return true;
}

} // namespace mlir::ext::detail
