//===- PlantedFault.cpp - A plugin with faulty patterns - -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/GreedyDriver.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

#include <thread>

using namespace mlir;

namespace planted {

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

/// Fights the folder, which moves a constant to the right.
struct ConstantFirst : OpRewritePattern<arith::AddIOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(arith::AddIOp op,
                                PatternRewriter &rewriter) const override {
    if (!op.getRhs().getDefiningOp<arith::ConstantOp>())
      return failure();
    rewriter.modifyOpInPlace(
        op, [&] { op->setOperands({op.getRhs(), op.getLhs()}); });
    return success();
  }
};

struct PlantedFaults : PassWrapper<PlantedFaults, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PlantedFaults)
  StringRef getArgument() const override { return "planted-faults"; }
  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    patterns.add<PeelFactor, ConstantFirst>(&getContext());
    (void)ext::applyPatternsAndFoldGreedily(getOperation(),
                                            std::move(patterns));
  }
};

/// Goes wrong in a way that no result shows.
struct PlantedAccident : PassWrapper<PlantedAccident, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PlantedAccident)
  PlantedAccident() = default;
  PlantedAccident(const PlantedAccident &other) : PassWrapper(other) {}
  StringRef getArgument() const override { return "planted-accident"; }
  void runOnOperation() override {
    if (kind == "crash")
      std::abort();
    if (kind == "hang")
      std::this_thread::sleep_for(std::chrono::hours(1));
    getOperation()->walk([](arith::SubIOp op) { op->eraseOperand(0); });
  }
  Option<std::string> kind{*this, "kind"};
};
} // namespace planted

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "planted-fault", "1", [] {
            PassRegistration<planted::PlantedFaults>();
            PassRegistration<planted::PlantedAccident>();
          }};
}
