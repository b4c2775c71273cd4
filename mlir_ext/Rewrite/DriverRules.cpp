//===- DriverRules.cpp - What a caller expects of a driver ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/DriverRules.h"

#include "mlir_ext/Rewrite/internal/ListDriver.h"
#include "mlir_ext/Rewrite/internal/RegionDriver.h"

namespace mlir::ext::detail {

DriverRules DriverRules::likeUpstream(const DriverConfig &config) {
  DriverRules rules;
  rules.improves = rules.listVisitsDeferredOps = rules.delaysAllAncestors =
      rules.countsConstants = rules.hasFallbackPatterns = false;
  // Upstream's listener hears of every attempt, of each edit that upstream's
  // patterns make, and of the first iteration of all functions first.
  rules.skipsAttempts = !config.greedy.getListener();
  rules.limitsWork = config.explainNonConvergence;
  return rules;
}

LogicalResult applyToRegion(Region &region,
                            const FrozenRewritePatternSet &patterns,
                            const DriverConfig &config,
                            const DriverRules &rules, bool *changed) {
  OpTable table(patterns, config, rules);
  Engine engine(region.getContext(), table, config);
  return runOnRegion(engine, region).publish(changed);
}

LogicalResult applyToOps(ArrayRef<Operation *> ops,
                         const FrozenRewritePatternSet &patterns,
                         const DriverConfig &config, const DriverRules &rules,
                         bool *changed, bool *allErased) {
  return runOnList(ops, patterns, config, rules, ListMode::AsConfigured)
      .publish(changed, allErased);
}

} // namespace mlir::ext::detail
