//===- SimplifyLoops.cpp - The pass --ext-simplify-loops ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/SimplifyLoops.h"

#include "mlir_ext/Passes/Extensions.h"
#include "mlir_ext/Passes/Simplifier.h"
#include "mlir_ext/Passes/internal/DriverOptions.h"
#include "mlir_ext/Passes/internal/RangeSweep.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::ext {
#define GEN_PASS_DEF_SIMPLIFYLOOPS
#include "mlir_ext/Passes/Passes.h.inc"

using namespace detail;

namespace {

class SimplifyLoopsPass
    : public WithDriverOptions<impl::SimplifyLoopsBase<SimplifyLoopsPass>> {
public:
  using WithDriverOptions::WithDriverOptions;

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<scf::SCFDialect>();
    ext::registerAllExtensions(registry);
  }

  LogicalResult initialize(MLIRContext *context) override {
    if (failed(
            initializeDriver(context, PatternFilter::Kinds::CanonicalAndRange)))
      return failure();
    canonical = getPatternFilter().getCanonicalPatterns(context, corrections);
    return success();
  }

  void runOnOperation() override {
    SimplifierOptions options(canonical);
    options.driver = makeDriverConfig(&getContext());
    options.ranges = getRangeOptions(*this);
    PatternFilter filter = getPatternFilter();
    if (!filter.keepsAll())
      options.usesPattern = [&](const Pattern &pattern) {
        return filter.keeps(pattern);
      };
    options.normalization = normalize;
    options.explain = remarks;
    options.report = report;
    if (failed(simplifyToFixpoint(getOperation(), options)) &&
        failsWithoutFixpoint())
      signalPassFailure();
  }

private:
  friend RangeOptions detail::getRangeOptions<>(const SimplifyLoopsPass &);

  FrozenRewritePatternSet canonical;
};

} // namespace
} // namespace mlir::ext
