//===- PlantedFault.cpp - A plugin with faulty patterns - -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/RangeFacts.h"
#include "mlir_ext/Rewrite/GreedyDriver.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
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

/// Spoils one op of any dialect, as a careless lowering might.
struct PlantedSlip : PassWrapper<PlantedSlip, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PlantedSlip)
  PlantedSlip() = default;
  PlantedSlip(const PlantedSlip &other) : PassWrapper(other) {}
  StringRef getArgument() const override { return "planted-slip"; }
  void runOnOperation() override {
    SmallVector<Operation *> ops;
    getOperation()->walk([&](Operation *op) {
      if (op->getName().getStringRef() == name)
        ops.push_back(op);
    });
    if (number >= ops.size())
      return signalPassFailure();
    Operation *op = ops[number];
    if (kind == "swap") {
      Value first = op->getOperand(0);
      op->setOperand(0, op->getOperand(1));
      op->setOperand(1, first);
      return;
    }
    // It gives way to its first operand of the same type.
    for (Value result : op->getResults())
      result.replaceAllUsesWith(
          *llvm::find_if(op->getOperands(), [&](Value one) {
            return one.getType() == result.getType();
          }));
    op->erase();
  }
  Option<std::string> kind{*this, "kind"};
  Option<std::string> name{*this, "op"};
  Option<unsigned> number{*this, "number"};
};
} // namespace planted

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "planted-fault", "1", [] {
            PassRegistration<planted::PlantedFaults>();
            PassRegistration<planted::PlantedAccident>();
            PassRegistration<planted::PlantedSlip>();
          }};
}

/// A byte may have 8 bits set.
extern "C" DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "planted-fault", "1",
          [](DialectRegistry *registry) {
            ext::addValueRangeSource(
                *registry, "math.ctpop",
                [](Operation *, Value, ext::ValueFacts &facts) {
                  facts.addUpperBound(7);
                });
          }};
}
