//===- ToyTest.cpp - A user of the driver alone ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/GreedyDriver.h"
#include "toy/ToyDialect.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"
#include "gtest/gtest.h"

using namespace mlir;

TEST(Toy, LowersAndFolds) {
  MLIRContext context;
  context.loadDialect<toy::ToyDialect>();
  context.allowUnregisteredDialects();
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(R"(
    %x = arith.constant 21 : index
    %y = "toy.double"(%x) : (index) -> index
    "user.print"(%y) : (index) -> ())",
                                                             &context);
  ASSERT_TRUE(module);

  RewritePatternSet patterns(&context);
  patterns.add<toy::LowerDouble>(&context);
  LogicalResult converged =
      ext::applyPatternsAndFoldGreedily(*module, std::move(patterns));

  EXPECT_TRUE(succeeded(converged));
  EXPECT_EQ(cast<arith::ConstantIndexOp>(module->getBody()->front()).value(),
            42);
}
