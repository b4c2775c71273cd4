//===- AffineSimplifyStructures.cpp - Simpler maps and sets ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/AffineSimplifyStructures.h"

#include "mlir_ext/Affine/AffineRangePatterns.h"
#include "mlir_ext/Affine/MinMaxPatterns.h"
#include "mlir_ext/Passes/Extensions.h"
#include "mlir_ext/Passes/internal/HoistingRisks.h"
#include "mlir_ext/Passes/internal/RangeSweep.h"
#include "mlir_ext/Support/Walk.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::ext {
using namespace detail;

#define GEN_PASS_DEF_AFFINESIMPLIFYSTRUCTURES
#include "mlir_ext/Passes/Passes.h.inc"

namespace {
struct SimplifyStructuresPass
    : impl::AffineSimplifyStructuresBase<SimplifyStructuresPass> {
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<scf::SCFDialect>();
    ext::registerAllExtensions(registry);
  }

  void runOnOperation() override {
    Dialect *affine = getContext().getLoadedDialect<affine::AffineDialect>();
    SmallVector<Operation *> ops;
    forEachOp(getOperation()->getRegions(), [&](Operation *op) {
      if (affine && op->getDialect() == affine &&
          !isa<affine::AffineYieldOp>(op))
        ops.push_back(op);
    });
    if (ops.empty())
      return markAllAnalysesPreserved();
    RangeOptions options;
    HoistingRisks risks(getOperation(), options);
    RangeSweep sweep(
        &getContext(), options,
        {populateAffineLoopBoundPatterns, populateAffineStructurePatterns,
         populateAffineMinMaxRangePatterns, populateAffineApplyRangePatterns},
        RangeSweep::Extras::AffineCanonicalization);
    if (sweep.runOn(std::move(ops)) == StepProgress::Unchanged)
      return markAllAnalysesPreserved();
    repairAfterPartialRun(getOperation());
    risks.removeNewOnes();
  }
};
} // namespace

} // namespace mlir::ext
