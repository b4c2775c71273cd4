//===- GreedyDriver.cpp - Greedy rewrite drivers --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/GreedyDriver.h"

#include "mlir_ext/Rewrite/internal/ChangeTracker.h"
#include "mlir_ext/Rewrite/internal/Engine.h"
#include "mlir_ext/Rewrite/internal/ListDriver.h"
#include "mlir_ext/Rewrite/internal/RegionDriver.h"

namespace mlir::ext {
using namespace detail;

static LogicalResult publish(const DriverOutcome &outcome, bool *changed,
                             bool *allErased = nullptr) {
  if (changed)
    *changed = outcome.changed;
  if (allErased)
    *allErased = outcome.allErased;
  return success(outcome.converged);
}

LogicalResult
applyPatternsAndFoldGreedily(MutableArrayRef<Region> regions,
                             const FrozenRewritePatternSet &patterns,
                             const DriverConfig &config, bool *changed) {
  if (regions.empty())
    return publish({}, changed);
  // A region without an op has no context in which to report that.
  Operation *holder = regions.front().getParentOp();
  if (!holder)
    return publish({/*converged=*/false}, changed);
  OpTable table(patterns, config);
  Engine engine(holder->getContext(), table, config);
  return publish(runOnRegions(engine, regions), changed);
}

LogicalResult
applyPatternsAndFoldGreedily(Operation *op,
                             const FrozenRewritePatternSet &patterns,
                             const DriverConfig &config, bool *changed) {
  return ext::applyPatternsAndFoldGreedily(op->getRegions(), patterns, config,
                                           changed);
}

static DriverOutcome runOnce(ArrayRef<Operation *> ops,
                             const FrozenRewritePatternSet &patterns,
                             const DriverConfig &config, ListRules rules) {
  if (ops.empty())
    return {};
  OpTable table(patterns, config);
  Engine engine(ops.front()->getContext(), table, config);
  return runOnList(engine, ops, rules);
}

LogicalResult applyOpPatternsAndFold(Operation *op,
                                     const FrozenRewritePatternSet &patterns,
                                     bool *erased) {
  return publish(runOnce(op, patterns, {}, ListRules::OnlyListed), nullptr,
                 erased);
}

bool applyOpPatternsAndFold(ArrayRef<Operation *> ops,
                            const FrozenRewritePatternSet &patterns,
                            bool strict) {
  DriverConfig config;
  if (strict)
    config.greedy.setStrictness(GreedyRewriteStrictness::ExistingAndNewOps);
  return runOnce(ops, patterns, config, ListRules::FollowUses).changed;
}

LogicalResult applyOpPatternsAndFold(ArrayRef<Operation *> ops,
                                     const FrozenRewritePatternSet &patterns,
                                     const DriverConfig &config, bool *changed,
                                     bool *allErased) {
  return publish(runOnce(ops, patterns, config, ListRules::Upstream), changed,
                 allErased);
}

struct RewriteDriver::Impl {
  Impl(MLIRContext *context, const FrozenRewritePatternSet &patterns,
       const DriverConfig &config)
      : patterns(patterns), config(config), table(this->patterns, config),
        engine(context, table, this->config) {}

  FrozenRewritePatternSet patterns;
  DriverConfig config;
  OpTable table;
  Engine engine;
  std::unique_ptr<ChangeTracker> tracker;
};

RewriteDriver::RewriteDriver(MLIRContext *context,
                             const FrozenRewritePatternSet &patterns,
                             const DriverConfig &config)
    : impl(std::make_unique<Impl>(context, patterns, config)) {}
RewriteDriver::RewriteDriver(RewriteDriver &&) noexcept = default;
RewriteDriver &RewriteDriver::operator=(RewriteDriver &&) noexcept = default;
RewriteDriver::~RewriteDriver() = default;

LogicalResult RewriteDriver::applyToRegions(MutableArrayRef<Region> regions,
                                            bool *changed) {
  return publish(runOnRegions(impl->engine, regions), changed);
}

LogicalResult RewriteDriver::applyToOp(Operation *op, bool *erased) {
  return publish(runOnList(impl->engine, op, ListRules::OnlyListed), nullptr,
                 erased);
}

LogicalResult RewriteDriver::applyToOps(ArrayRef<Operation *> ops,
                                        bool *changed, bool *allErased) {
  return publish(runOnList(impl->engine, ops, ListRules::Upstream), changed,
                 allErased);
}

RewriterBase::Listener *RewriteDriver::listenTo(Operation *root) {
  if (!impl->tracker)
    impl->tracker = std::make_unique<ChangeTracker>(impl->engine);
  return impl->tracker->listenTo(root);
}

LogicalResult RewriteDriver::applyToChanges(bool *changed) {
  return publish(impl->tracker ? impl->tracker->run() : DriverOutcome(),
                 changed);
}

} // namespace mlir::ext
