//===- OverrideTest.cpp - Users' overrides beside ours --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/CanonicalizationPatterns.h"
#include "mlir_ext/Passes/Extensions.h"
#include "mlir_ext/Rewrite/GreedyDriver.h"
#include "mlir_ext/Rewrite/RewriteOverride.h"
#include "tests/support/TestContext.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace mlir::ext::test {
namespace {

int numFolds = 0;
int numGuards = 0;

struct Counting : OpRewriteOverride {
  LogicalResult fold(Operation *op, ArrayRef<Attribute> operands,
                     SmallVectorImpl<OpFoldResult> &results) override {
    ++numFolds;
    return OpRewriteOverride::fold(op, operands, results);
  }
  Guard getGuard(const Pattern &) override {
    return [](Operation *) { return ++numGuards; };
  }
};

template <typename OverrideT>
void addOverride(DialectRegistry &registry, StringRef op, StringRef name) {
  addRewriteOverride(registry, op, name, [](OperationName) {
    return std::make_unique<OverrideT>();
  });
}

Module canonicalize(TestContext &context, StringRef input,
                    const DriverConfig &config = {}) {
  numFolds = numGuards = 0;
  Module module =
      context.parseFile(("docs/examples/upstream/" + input + ".mlir").str());
  RewritePatternSet patterns(&context);
  populateCanonicalizationPatterns(patterns);
  (void)ext::applyPatternsAndFoldGreedily(*module, std::move(patterns), config);
  return module;
}

/// Whether the user's overrides are registered before ours.
using EitherOrder = testing::TestWithParam<bool>;

auto inOrder(bool isFirst, void (*addOwn)(DialectRegistry &)) {
  return [=](DialectRegistry &registry) {
    (isFirst ? addOwn : ext::registerAllExtensions)(registry);
    (isFirst ? ext::registerAllExtensions : addOwn)(registry);
  };
}

TEST_P(EitherOrder, AUsersGuardAndOursAreBothAsked) {
  TestContext context(inOrder(GetParam(), [](DialectRegistry &registry) {
    addOverride<Counting>(registry, "scf.for", "counting");
  }));
  EXPECT_EQ(countOps(*canonicalize(context, "narrow-span"), "scf.for"), 1U);
  EXPECT_GT(numFolds, 0);
  EXPECT_GT(numGuards, 0);
}

TEST_P(EitherOrder, EachFoldHandsOnToOurs) {
  TestContext context(inOrder(GetParam(), [](DialectRegistry &registry) {
    for (StringRef name : {"first", "second", "first"})
      addOverride<Counting>(registry, "affine.for", name);
  }));
  Module module = canonicalize(context, "overflowing-span");
  EXPECT_THAT(print(*module), testing::HasSubstr("return %arg1"));
  EXPECT_EQ(numFolds, 2);
}

INSTANTIATE_TEST_SUITE_P(Overrides, EitherOrder, testing::Bool());

TEST(Overrides, TheCheckNamesAMistakenPrediction) {
  struct Pessimist : OpRewriteOverride {
    Guard getPrediction(const Pattern &) override {
      return [](Operation *) { return false; };
    }
  };
  TestContext context([](DialectRegistry &registry) {
    addOverride<Pessimist>(registry, "scf.if", "pessimist");
  });
  EXPECT_EQ(countOps(*canonicalize(context, "lone-ops"), "scf.if"), 3U);
  EXPECT_EQ(context.diagnostics, "");
  DriverConfig config;
  config.checkPredictions = true;
  canonicalize(context, "lone-ops", config);
  EXPECT_THAT(context.diagnostics,
              testing::HasSubstr("CombineIfs was predicted to fail"));
}

TEST(Overrides, TheCheckNamesAMistakenPredictionOfAFold) {
  struct Pessimist : OpRewriteOverride {
    Guard getFoldPrediction() override {
      return [](Operation *) { return false; };
    }
  };
  TestContext context([](DialectRegistry &registry) {
    addOverride<Pessimist>(registry, "affine.for", "pessimist");
  });
  DriverConfig config;
  config.checkPredictions = true;
  canonicalize(context, "canonical-maps", config);
  EXPECT_THAT(context.diagnostics,
              testing::HasSubstr("fold of affine.for was predicted to fail"));
}

namespace my {
int numTries = 0;
struct CombineIfs : OpRewritePattern<scf::IfOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(scf::IfOp, PatternRewriter &) const override {
    ++numTries;
    return failure();
  }
};
struct SimplifyTrivialLoops : CombineIfs {
  using CombineIfs::CombineIfs;
};
} // namespace my

TEST(Overrides, RowsLeaveANamesakeAlone) {
  TestContext context(ext::registerAllExtensions);
  Module module = context.parse(
      R"(func.func @f(%c: i1) { scf.if %c { "t.a"() : () -> () } return })");
  RewritePatternSet patterns(&context);
  patterns.add<my::CombineIfs, my::SimplifyTrivialLoops>(&context);
  ASSERT_TRUE(succeeded(
      ext::applyPatternsAndFoldGreedily(*module, std::move(patterns))));
  EXPECT_EQ(my::numTries, 2);
}

} // namespace
} // namespace mlir::ext::test
