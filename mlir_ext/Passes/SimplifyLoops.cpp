//===- SimplifyLoops.cpp - All simplifications ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/SimplifyLoops.h"

#include "mlir_ext/Affine/AffineRangePatterns.h"
#include "mlir_ext/Affine/internal/Normalization.h"
#include "mlir_ext/Passes/internal/CanonicalPatterns.h"
#include "mlir_ext/Passes/internal/RangeSweep.h"
#include "mlir_ext/Passes/internal/StepReport.h"
#include "mlir_ext/Range/RangePatterns.h"
#include "mlir_ext/Rewrite/GreedyDriver.h"

namespace mlir::ext {
using namespace detail;

#define GEN_PASS_DEF_SIMPLIFYLOOPS
#include "mlir_ext/Passes/Passes.h.inc"

/// Each round needs a fold in the one before to have revealed a new fact.
static constexpr unsigned kMaxRounds = 16;

namespace {
class SimplifyLoopsPass : public impl::SimplifyLoopsBase<SimplifyLoopsPass> {
public:
  using Base::Base;

  void getDependentDialects(DialectRegistry &registry) const override {
    registerRangeExtensions(registry);
    registerCanonicalizationExtensions(registry);
  }

  LogicalResult initialize(MLIRContext *context) override {
    canonical = getCanonicalPatterns(context);
    return success();
  }

  void runOnOperation() override;

private:
  bool canonicalize();

  FrozenRewritePatternSet canonical;
};
} // namespace

bool SimplifyLoopsPass::canonicalize() {
  DriverConfig config;
  config.greedy.setUseTopDownTraversal().setRegionSimplificationLevel(
      GreedySimplifyRegionLevel::Normal);
  config.parallel = true;
  bool changed = false;
  (void)ext::applyPatternsAndFoldGreedily(getOperation(), canonical, config,
                                          &changed);
  return changed;
}

void SimplifyLoopsPass::runOnOperation() {
  Operation *root = getOperation();
  RangeOptions options{budget, assumeNoWrap, promoteSingleIter,
                       convertAtMostOnce};
  bool hasAffine = getContext().getLoadedDialect("affine");
  std::pair<StringRef, std::function<bool()>> steps[] = {
      {"ranges",
       [&] { return sweepRanges(root, options, populateRangePatterns); }},
      {"structures",
       [&] {
         return hasAffine &&
                sweepRanges(root, options, populateAffineStructurePatterns);
       }},
      {"normalize",
       [&] {
         return hasAffine && normalizeLoops(root, /*promoteSingleIter=*/false,
                                            /*explain=*/false, options) != 0;
       }},
      {"canonicalize", [&] { return canonicalize(); }},
  };
  constexpr size_t numSteps = std::size(steps);

  std::optional<StepReport> stepReport;
  if (report)
    stepReport.emplace(root);
  // A step leaves nothing for itself, so only the others have to follow it.
  size_t numSettled = 0;
  for (size_t i = 0; numSettled != numSteps && i != kMaxRounds * numSteps;
       ++i) {
    auto &[name, step] = steps[i % numSteps];
    numSettled = step() ? 1 : numSettled + 1;
    if (stepReport)
      stepReport->record(name);
  }
  if (remarks) {
    explainRemainingMinMax(root, options);
    normalizeLoops(root, /*promoteSingleIter=*/false, /*explain=*/true,
                   options);
  }
  if (stepReport)
    stepReport->emit();
}

} // namespace mlir::ext
