//===- SplitLoops.cpp - The pass --ext-split-loops ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/SplitLoops.h"

#include "mlir_ext/Passes/Extensions.h"
#include "mlir_ext/Passes/Simplifier.h"
#include "mlir_ext/Passes/internal/PatternFilter.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::ext {
#define GEN_PASS_DEF_SPLITLOOPS
#include "mlir_ext/Passes/Passes.h.inc"

namespace {

class SplitLoopsPass : public impl::SplitLoopsBase<SplitLoopsPass> {
public:
  using Base::Base;

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect, memref::MemRefDialect, scf::SCFDialect,
                    tensor::TensorDialect>();
    ext::registerAllExtensions(registry);
  }

  LogicalResult initialize(MLIRContext *context) override {
    canonical = detail::getCanonicalPatterns(context);
    return success();
  }

  void runOnOperation() override {
    detail::SimplifierOptions options(canonical);
    options.ranges.budget = budget;
    options.ranges.assumeNoWrap = assumeNoWrap;
    options.explain = remarks;
    detail::splitAndSimplify(getOperation(), getOperation(), maxGrowth,
                             options);
  }

private:
  FrozenRewritePatternSet canonical;
};

} // namespace
} // namespace mlir::ext
