//===- RangeCanonicalize.cpp - Range canonicalization ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/RangeCanonicalize.h"

#include "mlir_ext/Func/CallerFacts.h"
#include "mlir_ext/Passes/Extensions.h"
#include "mlir_ext/Passes/internal/HoistingRisks.h"
#include "mlir_ext/Passes/internal/PatternFilter.h"
#include "mlir_ext/Passes/internal/RangeSweep.h"
#include "mlir_ext/Passes/internal/Remarks.h"
#include "mlir_ext/Support/Units.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::ext {
using namespace detail;

#define GEN_PASS_DEF_RANGECANONICALIZE
#include "mlir_ext/Passes/Passes.h.inc"

namespace {
class RangeCanonicalizePass
    : public impl::RangeCanonicalizeBase<RangeCanonicalizePass> {
public:
  using Base::Base;

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<scf::SCFDialect>();
    ext::registerAllExtensions(registry);
  }

  LogicalResult initialize(MLIRContext *context) override {
    canonical = getCanonicalPatterns(context);
    return success();
  }

  void runOnOperation() override;

private:
  friend RangeOptions detail::getRangeOptions<>(const RangeCanonicalizePass &);

  FrozenRewritePatternSet canonical;
};
} // namespace

void RangeCanonicalizePass::runOnOperation() {
  RangeOptions options = getRangeOptions(*this);
  CallerFacts callers;
  callers.update(getOperation(), options);
  options.describeArgument = std::cref(callers);
  RangeSweep sweep(&getContext(), options, populateRegisteredRangePatterns);
  bool changed = false;
  for (Operation *part : splitIntoParts(getOperation())) {
    HoistingRisks risks(part, options);
    // A fold in one round can reveal a fact to the next.
    auto runRound = [&](size_t) {
      SmallVector<Operation *> affected;
      StepProgress progress = sweep.runIn(part, &affected);
      ext::applyOpPatternsAndFold(affected, canonical, /*strict=*/false);
      return progress;
    };
    if (!runToFixpoint(part, /*numSteps=*/1, runRound))
      continue;
    changed = true;
    repairAfterPartialRun(part);
    risks.removeNewOnes();
  }
  if (remarks)
    explainWhatRemains(getOperation(), options);
  if (!changed)
    markAllAnalysesPreserved();
}

} // namespace mlir::ext
