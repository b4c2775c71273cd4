//===- Canonicalize.cpp - The canonicalizer -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/Canonicalize.h"

#include "mlir_ext/AffineUtils/ApplyRepair.h"
#include "mlir_ext/Passes/Extensions.h"
#include "mlir_ext/Passes/internal/ConvergenceCache.h"
#include "mlir_ext/Passes/internal/PatternFilter.h"
#include "mlir_ext/Passes/internal/ProfileOutput.h"
#include "mlir_ext/Rewrite/GreedyDriver.h"

namespace mlir::ext {
using namespace detail;

#define GEN_PASS_DEF_CANONICALIZE
#include "mlir_ext/Passes/Passes.h.inc"

namespace {
class CanonicalizePass : public impl::CanonicalizeBase<CanonicalizePass> {
public:
  using Base::Base;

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

  LogicalResult checkOptions(MLIRContext *context) const;
  DriverConfig makeConfig(MLIRContext *context) const;
  LogicalResult runWithCache(bool &changed);

  std::shared_ptr<const Shared> shared;
  std::shared_ptr<ProfileOutput> output;
};
} // namespace

LogicalResult CanonicalizePass::checkOptions(MLIRContext *context) const {
  auto reject = [&] {
    return emitError(UnknownLoc::get(context)) << getArgument() << ": ";
  };
  if (maxIterations < 1 && maxIterations != GreedyRewriteConfig::kNoLimit)
    return reject() << "max-iterations has to be positive, or -1 for no limit";
  if (maxNumRewrites < GreedyRewriteConfig::kNoLimit)
    return reject()
           << "max-num-rewrites cannot be negative, except -1 for no limit";
  for (StringRef name : skippedOps) {
    Dialect *dialect = context->getLoadedDialect(name.split('.').first);
    if (!name.contains('.') ||
        (dialect && !dialect->allowsUnknownOperations() &&
         !context->isOperationRegistered(name)))
      return reject() << "skip-ops names the unknown op '" << name << "'";
  }
  return success();
}

DriverConfig CanonicalizePass::makeConfig(MLIRContext *context) const {
  DriverConfig config;
  config.greedy.setUseTopDownTraversal(topDown)
      .setRegionSimplificationLevel(regionSimplify)
      .setMaxIterations(maxIterations)
      .setMaxNumRewrites(maxNumRewrites)
      .enableFolding(fold)
      .enableConstantCSE(cseConstants);
  config.confirmingSweep = confirmingSweep;
  config.eraseDeadOps = eraseDeadOps;
  config.hoistConstants = hoistConstants;
  config.checkPatterns = checkPatterns;
  config.checkPredictions = checkPredictions;
  config.parallel = true;
  config.profile = output ? &output->profile : nullptr;
  if (skippedOps.empty() && skipAttribute.empty())
    return config;
  DenseSet<Attribute> names;
  for (StringRef name : skippedOps)
    names.insert(StringAttr::get(context, name));
  config.filter = [names, mark = StringAttr::get(context, skipAttribute)](
                      Operation *op) {
    return !names.contains(op->getName().getIdentifier()) && !op->hasAttr(mark);
  };
  return config;
}

LogicalResult CanonicalizePass::initialize(MLIRContext *context) {
  FailureOr<FrozenRewritePatternSet> patterns =
      getCanonicalPatterns(context, disabledPatterns, enabledPatterns);
  if (failed(patterns) || failed(checkOptions(context)))
    return failure();
  if (!output && (profile || !profileJson.empty() || !profileTrace.empty())) {
    output = std::make_shared<ProfileOutput>();
    if (failed(output->open(context, profile, profileJson, profileTrace)))
      return failure();
  }
  // A dialect is never unloaded, so their number stands for the patterns.
  std::string configuration =
      std::to_string(context->getLoadedDialects().size());
  llvm::raw_string_ostream os(configuration);
  printAsTextualPipeline(os);
  shared = std::make_shared<Shared>(
      Shared{std::move(*patterns), makeConfig(context),
             ConvergenceCache::get(context, configuration)});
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
  if (failed(converged) &&
      (testConvergence || checkPatterns || checkPredictions))
    return signalPassFailure();
  // A fold can leave an affine.apply invalid until a pattern repairs it.
  bool mayHaveMissedOps = failed(converged) || !confirmingSweep ||
                          shared->config.filter || !disabledPatterns.empty() ||
                          !enabledPatterns.empty();
  if (changed && mayHaveMissedOps) {
    IRRewriter rewriter(&getContext());
    repairAffineOps(rewriter, getOperation());
  }
  if (succeeded(converged) && !changed)
    markAllAnalysesPreserved();
}

} // namespace mlir::ext
