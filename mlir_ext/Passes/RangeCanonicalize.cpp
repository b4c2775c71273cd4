//===- RangeCanonicalize.cpp - Range canonicalization ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/RangeCanonicalize.h"

#include "mlir_ext/Passes/internal/CanonicalPatterns.h"
#include "mlir_ext/Passes/internal/RangeSweep.h"
#include "mlir_ext/Range/RangePatterns.h"
#include "mlir_ext/Rewrite/GreedyDriver.h"

namespace mlir::ext {
using namespace detail;

#define GEN_PASS_DEF_RANGECANONICALIZE
#include "mlir_ext/Passes/Passes.h.inc"

/// Each round needs a fold in the one before to have revealed a new fact.
static constexpr unsigned kMaxRounds = 16;

namespace {
class RangeCanonicalizePass
    : public impl::RangeCanonicalizeBase<RangeCanonicalizePass> {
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

  void runOnOperation() override {
    RangeOptions options{budget, assumeNoWrap, promoteSingleIter,
                         convertAtMostOnce};
    RangeSweep sweep(&getContext(), options, populateRangePatterns);
    bool changed = false;
    for (Operation *part : splitIntoParts(getOperation())) {
      SmallVector<Operation *> affected;
      for (unsigned round = 0;
           round != kMaxRounds && sweep.run(part, &affected); ++round) {
        ext::applyOpPatternsAndFold(std::exchange(affected, {}), canonical,
                                    /*strict=*/false);
        changed = true;
      }
    }
    if (remarks)
      explainRemainingMinMax(getOperation(), options);
    if (!changed)
      markAllAnalysesPreserved();
  }

private:
  FrozenRewritePatternSet canonical;
};
} // namespace

} // namespace mlir::ext
