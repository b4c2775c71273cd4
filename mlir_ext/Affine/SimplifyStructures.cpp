//===- SimplifyStructures.cpp - Simpler maps and sets ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Affine/SimplifyStructures.h"

#include "mlir_ext/Affine/AffineFacts.h"
#include "mlir_ext/Affine/AffineForFold.h"
#include "mlir_ext/Affine/AffineRangePatterns.h"
#include "mlir_ext/Affine/internal/CleanUp.h"
#include "mlir_ext/Range/RangePatterns.h"
#include "mlir_ext/Rewrite/internal/Walk.h"

namespace mlir::ext {
namespace detail {
#define GEN_PASS_DECL_AFFINESIMPLIFYSTRUCTURES
#define GEN_PASS_DEF_AFFINESIMPLIFYSTRUCTURES
#include "mlir_ext/Affine/Passes.h.inc"
} // namespace detail

namespace {
struct SimplifyStructuresPass
    : detail::impl::AffineSimplifyStructuresBase<SimplifyStructuresPass> {
  void getDependentDialects(DialectRegistry &registry) const override {
    registerAffineRangeFacts(registry);
    registerAffineFoldExtension(registry);
  }

  void runOnOperation() override {
    Dialect *affine = getContext().getLoadedDialect<affine::AffineDialect>();
    SmallVector<Operation *> ops;
    detail::forEachOp(getOperation()->getRegions(), [&](Operation *op) {
      if (affine && op->getDialect() == affine &&
          !isa<affine::AffineYieldOp>(op))
        ops.push_back(op);
    });
    auto addPatterns = [](RewritePatternSet &patterns,
                          const RangeOptions &options) {
      populateAffineLoopBoundPatterns(patterns, options);
      populateAffineStructurePatterns(patterns, options);
      populateAffineMinMaxRangePatterns(patterns, options);
      populateAffineApplyRangePatterns(patterns, options);
    };
    if (!detail::cleanUpAffineOps(std::move(ops), addPatterns))
      markAllAnalysesPreserved();
  }
};
} // namespace

std::unique_ptr<Pass> createAffineSimplifyStructuresPass() {
  return detail::createAffineSimplifyStructures();
}

} // namespace mlir::ext
