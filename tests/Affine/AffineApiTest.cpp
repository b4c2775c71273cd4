//===- AffineApiTest.cpp - The fold and normalization from C++ ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Affine/ForFold.h"
#include "mlir_ext/Affine/LoopNormalize.h"
#include "mlir_ext/Rewrite/GreedyDriver.h"
#include "mlir_ext/Upstream/AffineFoldExtension.h"
#include "tests/support/Behavior.h"
#include "tests/support/TestContext.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "gtest/gtest.h"

namespace mlir::ext::test {
namespace {

using affine::AffineForOp;

struct AffineApi : testing::Test {
  /// Parses a loop that swaps %a and %b in each iteration.
  AffineForOp parseSwaps(const std::string &bounds) {
    module = context.parse("func.func @f(%a: index, %b: index) -> index {\n"
                           "%r:2 = affine.for %i = " +
                           bounds +
                           " iter_args(%x = %a, %y = %b) -> (index, index) {\n"
                           "affine.yield %y, %x : index, index }\n"
                           "return %r#0 : index }");
    original = module->clone();
    return cast<AffineForOp>(findOps(*module, "affine.for").front());
  }
  void expectSameBehavior() {
    Comparison comparison = compareBehavior(*original, *module);
    EXPECT_EQ(comparison.difference, "");
    EXPECT_GT(comparison.numRuns, 0U);
  }

  TestContext context{registerAffineFoldExtension};
  Module module, original;
};

TEST_F(AffineApi, FoldsThroughOperationFold) {
  AffineForOp loop = parseSwaps("0 to 9223372036854775807");
  SmallVector<OpFoldResult> results;
  ASSERT_TRUE(succeeded(loop->fold(results)));
  ASSERT_EQ(results.size(), 2U);
  EXPECT_EQ(results[0], OpFoldResult(loop.getInits()[1]));
  SmallVector<OpFoldResult> direct;
  EXPECT_TRUE(succeeded(foldAffineFor(loop, direct)) && direct == results);
}

TEST_F(AffineApi, FoldsThroughCreateOrFold) {
  AffineForOp loop = parseSwaps("0 to 1");
  OpBuilder builder(loop);
  SmallVector<Value> results;
  builder.createOrFold<AffineForOp>(
      results, loop.getLoc(), 0, 7, 1, loop.getInits(),
      [](OpBuilder &body, Location location, Value, ValueRange carried) {
        affine::AffineYieldOp::create(body, location,
                                      ValueRange{carried[1], carried[0]});
      });
  EXPECT_EQ(results.front(), loop.getInits()[1]);
  EXPECT_EQ(countOps(*module, "affine.for"), 1U);
}

TEST_F(AffineApi, FoldsInOurDriverWithoutPatterns) {
  for (int end = -1; end != 8; ++end) {
    parseSwaps("0 to " + std::to_string(end) + " step 2");
    EXPECT_TRUE(succeeded(ext::applyPatternsAndFoldGreedily(*module, {})));
    EXPECT_EQ(countOps(*module, "affine.for"), 0U);
    expectSameBehavior();
  }
}

TEST_F(AffineApi, ALoopWithoutResultsReportsNoChange) {
  module = context.parse("func.func @f() { affine.for %i = 0 to 0 { "
                         "\"t.use\"() : () -> () } return }");
  bool changed = true;
  EXPECT_TRUE(
      succeeded(ext::applyPatternsAndFoldGreedily(*module, {}, {}, &changed)));
  EXPECT_FALSE(changed);
}

TEST_F(AffineApi, NormalizationPromotesOnlyOnRequest) {
  AffineForOp loop = parseSwaps("5 to 7 step 3");
  EXPECT_TRUE(succeeded(ext::normalizeAffineFor(loop)));
  EXPECT_EQ(loop.getConstantUpperBound(), 1);
  IRRewriter rewriter(&context);
  EXPECT_TRUE(succeeded(
      ext::normalizeAffineFor(rewriter, loop, /*promoteSingleIter=*/true)));
  EXPECT_EQ(countOps(*module, "affine.for"), 0U);
  expectSameBehavior();
}

TEST_F(AffineApi, NormalizationFailsWithTheLoopIntact) {
  AffineForOp loop = parseSwaps("-9000000000000000000 to 9000000000000000000");
  EXPECT_TRUE(failed(ext::normalizeAffineFor(loop)));
  EXPECT_EQ(print(*module), print(*original));
}

TEST_F(AffineApi, PromotesAParallelLoop) {
  module = context.parse(R"(func.func @f() {
    affine.parallel (%i) = (2) to (3) { "t.use"() : () -> () } return })");
  IRRewriter rewriter(&context);
  EXPECT_TRUE(succeeded(ext::normalizeAffineParallel(
      rewriter,
      cast<affine::AffineParallelOp>(findOps(*module, "affine.parallel")[0]),
      /*promoteSingleIter=*/true)));
  EXPECT_EQ(countOps(*module, "affine.parallel"), 0U);
}

TEST_F(AffineApi, NormalizesAParallelLoop) {
  original = context.parse(R"(func.func @f(%n: index) -> i64 {
    %sum = affine.parallel (%i) = (3) to (symbol(%n)) step (2) reduce ("addi") -> i64 {
      %term = arith.index_cast %i : index to i64
      affine.yield %term : i64
    }
    return %sum : i64 })");
  module = original->clone();
  auto loop = cast<affine::AffineParallelOp>(
      findOps(*module, "affine.parallel").front());
  EXPECT_TRUE(succeeded(ext::normalizeAffineParallel(loop)));
  EXPECT_EQ(loop.getSteps().front(), 1);
  expectSameBehavior();
}

} // namespace
} // namespace mlir::ext::test
