//===- toy-check.cpp - A checker that knows an op of its own --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Machine.h"
#include "mlir_ext/tools/CheckMain.h"
#include "toy/ToyDialect.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Pass/Pass.h"

using namespace mlir;

namespace {
struct ToyLower : PassWrapper<ToyLower, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ToyLower)
  StringRef getArgument() const override { return "toy-lower"; }
  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    getOperation()->walk([&](toy::DoubleOp op) {
      rewriter.setInsertionPoint(op);
      rewriter.replaceOpWithNewOp<arith::AddIOp>(op, op.getOperand(),
                                                 op.getOperand());
    });
  }
};
} // namespace

int main(int argc, char **argv) {
  DialectRegistry registry;
  registry.insert<toy::ToyDialect, arith::ArithDialect, func::FuncDialect>();
  ext::addOpSemantics(
      registry, "toy.double", [](Operation *op, ext::Machine &machine) {
        machine.mapElements(op->getResult(0), [](ArrayRef<ext::Scalar> x) {
          return x[0].isPoison() ? x[0]
                                 : ext::Scalar(x[0].bits * 2, x[0].state);
        });
      });
  PassRegistration<ToyLower>();
  return ext::runCheckMain(argc, argv, registry);
}
