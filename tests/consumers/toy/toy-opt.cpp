//===- toy-opt.cpp - A tool with a range source of its own ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Arith/ArithRangePatterns.h"
#include "mlir_ext/Range/RangeFacts.h"
#include "mlir_ext/Rewrite/GreedyDriver.h"
#include "toy/ToyDialect.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

using namespace mlir;

namespace {
struct ToySimplify : PassWrapper<ToySimplify, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ToySimplify)
  StringRef getArgument() const override { return "toy-simplify"; }
  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    patterns.add<toy::LowerDouble>(&getContext());
    ext::populateArithRangePatterns(patterns);
    if (failed(ext::applyPatternsAndFoldGreedily(getOperation(),
                                                 std::move(patterns))))
      signalPassFailure();
  }
};
} // namespace

int main(int argc, char **argv) {
  DialectRegistry registry;
  registry.insert<toy::ToyDialect, arith::ArithDialect>();
  ext::addValueRangeSource<toy::LaneIdOp>(
      registry, [](toy::LaneIdOp, Value, ext::ValueFacts &facts) {
        facts.addLowerBound(0);
        facts.addUpperBound(31);
      });
  PassRegistration<ToySimplify>();
  return asMainReturnCode(MlirOptMain(argc, argv, "toy-opt", registry));
}
