//===- Compiler.cpp - Knows nothing of mlir_ext ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A small mlir-opt with a pass whose patterns have faults.

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "mlir/Transforms/Passes.h"

#if __has_include("mlir/Dialect/Affine/Transforms/Passes.h")
#include "mlir/Dialect/Affine/Transforms/Passes.h"
#else
#include "mlir/Dialect/Affine/Passes.h"
#endif

using namespace mlir;

namespace compiler {

/// Wrong for the third product that it meets.
struct ProductToSum : OpRewritePattern<arith::MulIOp> {
  ProductToSum(MLIRContext *context, bool dies)
      : OpRewritePattern(context), dies(dies) {}
  LogicalResult matchAndRewrite(arith::MulIOp op,
                                PatternRewriter &rewriter) const override {
    if (++count != 3)
      rewriter.replaceOpWithNewOp<arith::AddIOp>(op, op.getLhs(), op.getLhs());
    else if (dies)
      std::_Exit(EXIT_FAILURE);
    else
      rewriter.replaceOp(op, op.getLhs());
    return success();
  }
  bool dies;
  mutable int count = 0;
};

struct SwapOperands : OpRewritePattern<arith::SubIOp> {
  SwapOperands(MLIRContext *context, bool tells)
      : OpRewritePattern(context), tells(tells) {}
  LogicalResult matchAndRewrite(arith::SubIOp op,
                                PatternRewriter &rewriter) const override {
    op->setOperands({op.getRhs(), op.getLhs()});
    if (tells)
      rewriter.modifyOpInPlace(op, [] {});
    return success();
  }
  bool tells;
};

template <typename OpT>
struct MarkSilently : OpRewritePattern<OpT> {
  using OpRewritePattern<OpT>::OpRewritePattern;
  LogicalResult matchAndRewrite(OpT op,
                                PatternRewriter &rewriter) const override {
    op->setAttr("marked", rewriter.getUnitAttr());
    return failure();
  }
};

struct Faulty : PassWrapper<Faulty, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Faulty)
  Faulty() = default;
  Faulty(const Faulty &other) : PassWrapper(other) {}
  StringRef getArgument() const override { return "faulty"; }
  void runOnOperation() override {
    if (kind == "invalid")
      return getOperation()->walk(
          [](arith::SubIOp op) { op->moveBefore(&op->getBlock()->front()); });
    RewritePatternSet patterns(&getContext());
    if (kind == "wrong" || kind == "dies")
      patterns.add<ProductToSum>(&getContext(), kind == "dies");
    else if (kind == "sloppy")
      patterns.add<MarkSilently<arith::SubIOp>, MarkSilently<arith::MulIOp>>(
          &getContext());
    else
      patterns.add<SwapOperands>(&getContext(), kind == "cycle");
    if (failed(applyPatternsGreedily(
            getOperation(), std::move(patterns),
            GreedyRewriteConfig().setUseTopDownTraversal())))
      signalPassFailure();
  }
  Option<std::string> kind{*this, "kind"};
};

} // namespace compiler

int main(int argc, char **argv) {
  DialectRegistry registry;
  registry
      .insert<affine::AffineDialect, arith::ArithDialect, func::FuncDialect>();
  registerPass([] { return createCanonicalizerPass(); });
  registerPass([] { return affine::createSimplifyAffineStructuresPass(); });
  registerPass([] { return createCSEPass(); });
  PassRegistration<compiler::Faulty>();
  return asMainReturnCode(MlirOptMain(argc, argv, "A compiler", registry));
}
