//===- ListDriver.cpp - The driver for a list of ops ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/internal/ListDriver.h"

namespace mlir::ext::detail {

static Region *getEnclosingRegion(Region *region) {
  Operation *holder = region->getParentOp();
  return holder ? holder->getParentRegion() : nullptr;
}

/// The closest region around all of `ops`, or null.
static Region *findCommonRegion(ArrayRef<Operation *> ops) {
  Region *first = ops.front()->getParentRegion();
  if (ops.size() == 1)
    return first;
  // Each region seen maps to where its way up meets that of the first op.
  SmallVector<Region *> path;
  llvm::SmallDenseMap<Region *, size_t, 16> meetings;
  for (Region *region = first; region; region = getEnclosingRegion(region)) {
    meetings[region] = path.size();
    path.push_back(region);
  }
  size_t highest = 0;
  SmallVector<Region *> climbed;
  for (Operation *op : ops) {
    Region *region = op->getParentRegion();
    for (; region && !meetings.contains(region);
         region = getEnclosingRegion(region))
      climbed.push_back(region);
    if (!region)
      return nullptr;
    size_t meeting = meetings[region];
    while (!climbed.empty())
      meetings[climbed.pop_back_val()] = meeting;
    highest = std::max(highest, meeting);
  }
  return path[highest];
}

static Extent findExtent(Engine &engine, ArrayRef<Operation *> ops,
                         ListMode mode) {
  if (Region *scope = engine.getConfig().greedy.getScope())
    return Extent::inside(*scope);
  Region *region = findCommonRegion(ops);
  if (!region) {
    Operation *top = ops.front();
    while (Operation *parent = top->getParentOp())
      top = parent;
    if (llvm::all_of(ops, [&](Operation *op) { return top->isAncestor(op); }))
      return Extent::including(top);
    return {};
  }
  // No use leads out of an isolated op, and other threads may be at work there.
  if (mode == ListMode::FollowUses)
    while (getEnclosingRegion(region) &&
           !region->getParentOp()->hasTrait<OpTrait::IsIsolatedFromAbove>())
      region = getEnclosingRegion(region);
  return Extent::inside(*region);
}

DriverOutcome runOnList(Engine &engine, ArrayRef<Operation *> ops,
                        ListMode mode) {
  if (ops.empty())
    return {};
  RunSetup setup;
  setup.extent = findExtent(engine, ops, mode);
  setup.strictness = mode == ListMode::OnlyListed
                         ? GreedyRewriteStrictness::ExistingOps
                         : engine.getConfig().greedy.getStrictness();
  setup.following =
      mode == ListMode::AsConfigured ? Following::Ancestors : Following::Uses;
  engine.start(setup);
  bool hasScope = engine.getConfig().greedy.getScope();
  for (Operation *op : ops) {
    engine.getScheduler().addMember(op);
    if (!hasScope || engine.getScheduler().isWithinExtent(op))
      engine.getScheduler().seed(op);
  }
  engine.drainWithDeferredOps();
  return engine.getOutcome();
}

DriverOutcome runOnList(ArrayRef<Operation *> ops,
                        const FrozenRewritePatternSet &patterns,
                        const DriverConfig &config, const DriverRules &rules,
                        ListMode mode) {
  if (ops.empty())
    return {};
  OpTable table(patterns, config, rules);
  Engine engine(ops.front()->getContext(), table, config);
  return runOnList(engine, ops, mode);
}

} // namespace mlir::ext::detail
