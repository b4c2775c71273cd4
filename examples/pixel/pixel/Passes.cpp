//===- Passes.cpp - The passes of the pixel dialect -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "pixel/Passes.h"

#include "mlir_ext/Arith/ArithRangePatterns.h"
#include "mlir_ext/Range/RangeFacts.h"
#include "mlir_ext/Range/RangePattern.h"
#include "mlir_ext/Rewrite/GreedyDriver.h"
#include "pixel/Dialect.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Pass/Pass.h"

using namespace mlir;

namespace pixel {
#define GEN_PASS_DECL
#define GEN_PASS_DEF_LOWER
#define GEN_PASS_DEF_SIMPLIFY
#define GEN_PASS_REGISTRATION
#include "pixel/Passes.h.inc"

namespace {
struct DropSaturate : ext::RangePattern<SaturateOp> {
  using RangePattern::RangePattern;

  LogicalResult proveAndRewrite(SaturateOp op, PatternRewriter &rewriter,
                                ext::RangeProver &prover) const override {
    ext::Quantity input = prover.get(op.getInput());
    if (!prover.proveNonNegative(op, input) ||
        !prover.proveLessOrEqual(op, input, 255))
      return rewriter.notifyMatchFailure(op, "the input may be out of range");
    rewriter.replaceOp(op, op.getInput());
    return success();
  }
};

struct SimplifyPass : impl::SimplifyBase<SimplifyPass> {
  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    patterns.add<DropSaturate>(&getContext());
    ext::populateArithRangePatterns(patterns);
    if (failed(ext::applyPatternsAndFoldGreedily(getOperation(),
                                                 std::move(patterns))))
      signalPassFailure();
  }
};

struct LowerPass : impl::LowerBase<LowerPass> {
  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    getOperation()->walk([&](SaturateOp op) {
      rewriter.setInsertionPoint(op);
      Location loc = op.getLoc();
      Value low = arith::ConstantOp::create(rewriter, loc,
                                            rewriter.getI32IntegerAttr(0));
      Value high = arith::ConstantOp::create(rewriter, loc,
                                             rewriter.getI32IntegerAttr(255));
      Value raised = arith::MaxSIOp::create(rewriter, loc, op.getInput(), low);
      rewriter.replaceOpWithNewOp<arith::MinSIOp>(op, raised, high);
    });
    getOperation()->walk([&](LinearizeOp op) {
      rewriter.setInsertionPoint(op);
      rewriter.replaceOpWithNewOp<arith::MulFOp>(op, op.getInput(),
                                                 op.getInput());
    });
  }
};
} // namespace

void registerCompiler(DialectRegistry &registry) {
  registerPixelPasses();
  registry.insert<PixelDialect, arith::ArithDialect, func::FuncDialect>();
  ext::addValueRangeSource<SaturateOp>(
      registry, [](SaturateOp, Value, ext::ValueFacts &facts) {
        facts.addLowerBound(0);
        facts.addUpperBound(255);
      });
}
} // namespace pixel
