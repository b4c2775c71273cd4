//===- UpstreamContract.cpp - Our drivers on upstream's terms -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/UpstreamContract.h"

#include "mlir_ext/Rewrite/internal/Engine.h"
#include "mlir_ext/Rewrite/internal/ListDriver.h"
#include "mlir_ext/Rewrite/internal/RegionDriver.h"

namespace mlir::ext::detail {

LogicalResult
UpstreamContract::applyToRegion(Region &region,
                                const FrozenRewritePatternSet &patterns,
                                bool *changed) const {
  OpTable table(patterns, config, this);
  Engine engine(region.getContext(), table, config);
  DriverOutcome outcome = runOnRegion(engine, region);
  // For upstream, to merge or move constants is no change.
  if (changed)
    *changed = engine.getNumRewrites() != 0;
  return success(outcome.converged);
}

LogicalResult
UpstreamContract::applyToOps(ArrayRef<Operation *> ops,
                             const FrozenRewritePatternSet &patterns,
                             bool *changed, bool *allErased) const {
  DriverOutcome outcome;
  if (!ops.empty()) {
    OpTable table(patterns, config, this);
    Engine engine(ops.front()->getContext(), table, config);
    outcome = runOnList(engine, ops, ListRules::Upstream);
  }
  if (changed)
    *changed = outcome.changed;
  if (allErased)
    *allErased = outcome.allErased;
  return success(outcome.converged);
}

} // namespace mlir::ext::detail
