//===- PlantedFault.cpp - A plugin with one wrong rewrite -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/GreedyDriver.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace mlir;

namespace {

/// Peels one off a constant factor. It forgets the addition at 1234.
struct PeelFactor : OpRewritePattern<arith::MulIOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(arith::MulIOp op,
                                PatternRewriter &rewriter) const override {
    auto factor = op.getRhs().getDefiningOp<arith::ConstantIntOp>();
    if (!factor || factor.value() < 2)
      return failure();
    Value less = arith::ConstantOp::create(
        rewriter, op.getLoc(),
        rewriter.getIntegerAttr(op.getType(), factor.value() - 1));
    Value result =
        arith::MulIOp::create(rewriter, op.getLoc(), op.getLhs(), less);
    if (factor.value() != 1234)
      result =
          arith::AddIOp::create(rewriter, op.getLoc(), result, op.getLhs());
    rewriter.replaceOp(op, result);
    return success();
  }
};

struct PeelFactors : PassWrapper<PeelFactors, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PeelFactors)
  StringRef getArgument() const override { return "peel-factors"; }
  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    patterns.add<PeelFactor>(&getContext());
    (void)ext::applyPatternsAndFoldGreedily(getOperation(),
                                            std::move(patterns));
  }
};

} // namespace

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "planted-fault", "1",
          [] { PassRegistration<PeelFactors>(); }};
}
