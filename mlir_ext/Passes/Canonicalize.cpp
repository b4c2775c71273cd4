//===- Canonicalize.cpp - The canonicalizer -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/Canonicalize.h"

#include "mlir_ext/AffineUtils/ApplyRepair.h"
#include "mlir_ext/Passes/Extensions.h"
#include "mlir_ext/Passes/internal/ConvergenceCache.h"
#include "mlir_ext/Passes/internal/DriverOptions.h"
#include "mlir_ext/Rewrite/GreedyDriver.h"

namespace mlir::ext {
using namespace detail;

#define GEN_PASS_DEF_CANONICALIZE
#include "mlir_ext/Passes/Passes.h.inc"

namespace {
class CanonicalizePass
    : public WithDriverOptions<impl::CanonicalizeBase<CanonicalizePass>> {
public:
  using WithDriverOptions::WithDriverOptions;

  void getDependentDialects(DialectRegistry &registry) const override {
    ext::registerAllExtensions(registry);
    ConvergenceCache::registerIn(registry);
  }

  LogicalResult initialize(MLIRContext *context) override;
  void runOnOperation() override;

private:
  /// What the copies that the pass manager makes for its threads share.
  struct Shared {
    FrozenRewritePatternSet patterns;
    DriverConfig config;
    std::shared_ptr<ConvergenceCache> cache;
  };

  LogicalResult runWithCache(bool &changed);

  std::shared_ptr<const Shared> shared;
};
} // namespace

LogicalResult CanonicalizePass::initialize(MLIRContext *context) {
  if (failed(initializeDriver(context, PatternFilter::Kinds::Canonical)))
    return failure();
  DriverConfig config = makeDriverConfig(context);
  config.parallel = true;

  // A dialect is never unloaded, so their number stands for the patterns.
  std::string configuration =
      std::to_string(context->getLoadedDialects().size());
  llvm::raw_string_ostream os(configuration);
  printAsTextualPipeline(os);
  shared = std::make_shared<Shared>(
      Shared{getPatternFilter().getCanonicalPatterns(context, corrections),
             std::move(config), ConvergenceCache::get(context, configuration)});
  return success();
}

LogicalResult CanonicalizePass::runWithCache(bool &changed) {
  Operation *root = getOperation();
  DriverConfig config = shared->config;
  std::unique_ptr<Snapshot> earlier = shared->cache->take(root);
  std::unique_ptr<Snapshot> current;
  DenseSet<Operation *> unchanged;
  if (earlier) {
    current = std::make_unique<Snapshot>(root);
    unchanged = current->findUnchanged(*earlier);
    if (!unchanged.empty() && unchanged.size() == current->getNumUnits() &&
        unchanged.size() == earlier->getNumUnits()) {
      shared->cache->store(root, std::move(earlier));
      return success();
    }
    config.isConverged = [&](Operation *op) { return unchanged.contains(op); };
  }
  if (failed(ext::applyPatternsAndFoldGreedily(root, shared->patterns, config,
                                               &changed)))
    return failure();
  if (changed || !current)
    current = std::make_unique<Snapshot>(root);
  current->collectSymbolUses(earlier.get());
  shared->cache->store(root, std::move(current));
  return success();
}

void CanonicalizePass::runOnOperation() {
  // Hashing pays only if another instance will look, and a debugger that skips
  // rewrites makes a run look converged.
  bool usesCache = shared->cache.use_count() > 1 && confirmingSweep &&
                   !getContext().hasActionHandler();
  bool changed = false;
  LogicalResult converged =
      usesCache
          ? runWithCache(changed)
          : ext::applyPatternsAndFoldGreedily(getOperation(), shared->patterns,
                                              shared->config, &changed);
  if (failed(converged) && failsWithoutFixpoint())
    return signalPassFailure();
  // A fold can leave an affine.apply invalid until a pattern repairs it.
  bool mayHaveMissedOps = failed(converged) || !confirmingSweep ||
                          shared->config.filter ||
                          !getPatternFilter().keepsAll();
  if (changed && mayHaveMissedOps && corrections) {
    IRRewriter rewriter(&getContext());
    repairAffineOps(rewriter, getOperation());
  }
  if (succeeded(converged) && !changed)
    markAllAnalysesPreserved();
}

} // namespace mlir::ext
