//===- DriverTest.cpp - A user of the driver alone ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/GreedyDriver.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"
#include "gtest/gtest.h"

using namespace mlir;

static LogicalResult lowerMax(arith::MaxSIOp op, PatternRewriter &rewriter) {
  Value isLess =
      arith::CmpIOp::create(rewriter, op.getLoc(), arith::CmpIPredicate::slt,
                            op.getLhs(), op.getRhs());
  rewriter.replaceOpWithNewOp<arith::SelectOp>(op, isLess, op.getRhs(),
                                               op.getLhs());
  return success();
}

TEST(Driver, LowersAndFolds) {
  MLIRContext context;
  context.loadDialect<arith::ArithDialect>();
  context.allowUnregisteredDialects();
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(R"(
    %x, %y = "user.read"() : () -> (i32, i32)
    %larger = arith.maxsi %x, %y : i32
    %same = arith.andi %larger, %larger : i32
    "user.print"(%same) : (i32) -> ())",
                                                             &context);
  ASSERT_TRUE(module);

  RewritePatternSet patterns(&context);
  patterns.add(lowerMax);
  LogicalResult converged =
      ext::applyPatternsAndFoldGreedily(*module, std::move(patterns));

  EXPECT_TRUE(succeeded(converged));
  Value printed = module->getBody()->back().getOperand(0);
  EXPECT_TRUE(printed.getDefiningOp<arith::SelectOp>());
}
