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

LogicalResult
applyPatternsAndFoldGreedily(MutableArrayRef<Region> regions,
                             const FrozenRewritePatternSet &patterns,
                             const DriverConfig &config, bool *changed) {
  if (regions.empty())
    return DriverOutcome().publish(changed);
  // A region without an op has no context in which to report that.
  Operation *holder = regions.front().getParentOp();
  if (!holder)
    return DriverOutcome{/*converged=*/false}.publish(changed);
  OpTable table(patterns, config, {});
  Engine engine(holder->getContext(), table, config);
  return runOnRegions(engine, regions).publish(changed);
}

LogicalResult
applyPatternsAndFoldGreedily(Operation *op,
                             const FrozenRewritePatternSet &patterns,
                             const DriverConfig &config, bool *changed) {
  return ext::applyPatternsAndFoldGreedily(op->getRegions(), patterns, config,
                                           changed);
}

LogicalResult applyOpPatternsAndFold(Operation *op,
                                     const FrozenRewritePatternSet &patterns,
                                     bool *erased) {
  return runOnList(op, patterns, {}, {}, ListMode::OnlyListed)
      .publish(nullptr, erased);
}

bool applyOpPatternsAndFold(ArrayRef<Operation *> ops,
                            const FrozenRewritePatternSet &patterns,
                            bool strict) {
  DriverConfig config;
  if (strict)
    config.greedy.setStrictness(GreedyRewriteStrictness::ExistingAndNewOps);
  return runOnList(ops, patterns, config, {}, ListMode::FollowUses).changed;
}

LogicalResult applyOpPatternsAndFold(ArrayRef<Operation *> ops,
                                     const FrozenRewritePatternSet &patterns,
                                     const DriverConfig &config, bool *changed,
                                     bool *allErased) {
  return runOnList(ops, patterns, config, {}, ListMode::AsConfigured)
      .publish(changed, allErased);
}

struct RewriteDriver::Impl {
  Impl(MLIRContext *context, const FrozenRewritePatternSet &patterns,
       const DriverConfig &config)
      : patterns(patterns), config(config), table(this->patterns, config, {}),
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
  return runOnRegions(impl->engine, regions).publish(changed);
}

LogicalResult RewriteDriver::applyToOp(Operation *op, bool *erased) {
  return runOnList(impl->engine, op, ListMode::OnlyListed)
      .publish(nullptr, erased);
}

LogicalResult RewriteDriver::applyToOps(ArrayRef<Operation *> ops,
                                        bool *changed, bool *allErased) {
  return runOnList(impl->engine, ops, ListMode::AsConfigured)
      .publish(changed, allErased);
}

RewriterBase::Listener *RewriteDriver::listenTo(Operation *root) {
  if (!impl->tracker)
    impl->tracker = std::make_unique<ChangeTracker>(impl->engine);
  return impl->tracker->listenTo(root);
}

LogicalResult RewriteDriver::applyToChanges(bool *changed) {
  return (impl->tracker ? impl->tracker->run() : DriverOutcome())
      .publish(changed);
}

} // namespace mlir::ext
