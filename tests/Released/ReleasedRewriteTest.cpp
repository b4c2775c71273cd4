//===- ReleasedRewriteTest.cpp - The released API of the drivers ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/DriverConfig.h"
#include "mlir_ext/Rewrite/GreedyDriver.h"
#include "mlir_ext/Rewrite/RewriteAction.h"
#include "mlir_ext/Rewrite/RewriteOverride.h"
#include "mlir_ext/Rewrite/RewriteProfile.h"
#include "tests/support/TestContext.h"

#include "llvm/Support/JSON.h"
#include "gtest/gtest.h"

using namespace mlir;

namespace {

struct Decline : RewritePattern {
  explicit Decline(MLIRContext *context)
      : RewritePattern("func.return", 1, context) {}
  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    return rewriter.notifyMatchFailure(op, "declined");
  }
};

struct ReleasedRewrite : testing::Test {
  /// Parses afresh, and returns a sum that folds away.
  Operation *parseSum() {
    module = context.parse(R"(func.func @f(%x: i32) -> i32 {
      %zero = arith.constant 0 : i32
      %sum = arith.addi %x, %zero : i32
      return %sum : i32 })");
    changed = erased = false;
    return ext::test::findOps(*module, "arith.addi").front();
  }
  Operation *parseFunction() { return parseSum()->getParentOp(); }
  SmallVector<Operation *> parseList() { return {parseSum()}; }
  bool isFolded() { return ext::test::countOps(*module, "arith.addi") == 0; }
  bool folds(LogicalResult result) { return succeeded(result) && isFolded(); }

  ext::test::TestContext context;
  ext::test::Module module;
  FrozenRewritePatternSet none;
  bool changed = false, erased = false;
};

TEST_F(ReleasedRewrite, Functions) {
  GreedyRewriteConfig upstream;
  EXPECT_TRUE(folds(ext::applyPatternsAndFoldGreedily(parseFunction(), none)));
  EXPECT_TRUE(folds(ext::applyPatternsAndFoldGreedily(parseFunction(), none,
                                                      upstream, &changed)) &&
              changed);
  EXPECT_TRUE(folds(
      ext::applyPatternsAndFoldGreedily(parseFunction()->getRegions(), none)));
  EXPECT_TRUE(folds(ext::applyPatternsAndFoldGreedily(
                  parseFunction()->getRegions(), none, {}, &changed)) &&
              changed);
  EXPECT_TRUE(folds(ext::applyOpPatternsAndFold(parseSum(), none)));
  EXPECT_TRUE(folds(ext::applyOpPatternsAndFold(parseSum(), none, &erased)) &&
              erased);
  EXPECT_TRUE(ext::applyOpPatternsAndFold(parseList(), none, /*strict=*/true));
  EXPECT_TRUE(folds(ext::applyOpPatternsAndFold(parseList(), none)));
  EXPECT_TRUE(folds(ext::applyOpPatternsAndFold(parseList(), none, upstream,
                                                &changed, &erased)) &&
              changed && erased);
}

template <typename Last, typename = void>
constexpr bool kListTakes = false;
template <typename Last>
constexpr bool kListTakes<
    Last, std::void_t<decltype(ext::applyOpPatternsAndFold(
              ArrayRef<Operation *>(), FrozenRewritePatternSet(), Last()))>> =
    true;
static_assert(kListTakes<bool> && !kListTakes<bool *>);

TEST_F(ReleasedRewrite, Config) {
  ext::DriverConfig config;
  EXPECT_TRUE(config.confirmingSweep && config.eraseDeadOps &&
              config.explainNonConvergence);
  EXPECT_FALSE(config.hoistConstants.has_value() || config.filter ||
               config.parallel || config.isConverged || config.checkPatterns ||
               config.checkIncremental || config.profile);
  EXPECT_EQ(config.workLimit, uint64_t{1} << 20);
  config.greedy.setUseTopDownTraversal(true);
  config.hoistConstants = false;
  config.isConverged = [](Operation *) { return false; };
  config.filter = [](Operation *) { return false; };
  EXPECT_FALSE(
      folds(ext::applyPatternsAndFoldGreedily(parseFunction(), none, config)));
}

TEST_F(ReleasedRewrite, Driver) {
  parseSum();
  ext::RewriteDriver first(&context, none);
  ext::RewriteDriver driver(std::move(first));
  driver = ext::RewriteDriver(&context, none, ext::DriverConfig());
  EXPECT_TRUE(folds(driver.applyToRegions(parseFunction()->getRegions())));
  EXPECT_TRUE(
      folds(driver.applyToRegions(parseFunction()->getRegions(), &changed)) &&
      changed);
  EXPECT_TRUE(folds(driver.applyToOp(parseSum())));
  EXPECT_TRUE(folds(driver.applyToOp(parseSum(), &erased)) && erased);
  EXPECT_TRUE(folds(driver.applyToOps(parseList())));
  EXPECT_TRUE(folds(driver.applyToOps(parseList(), &changed, &erased)) &&
              changed && erased);

  Operation *sum = parseSum();
  RewriterBase::Listener *listener = driver.listenTo(*module);
  EXPECT_FALSE(folds(driver.applyToChanges()));
  listener->notifyOperationModified(sum);
  EXPECT_TRUE(folds(driver.applyToChanges(&changed)) && changed);
}

TEST_F(ReleasedRewrite, Action) {
  EXPECT_EQ(ext::RewriteAction::tag, "ext-rewrite");
  std::string text;
  llvm::raw_string_ostream os(text);
  ext::RewriteAction({}, "name").print(os);
  EXPECT_EQ(text, "`ext-rewrite` name");

  context.registerActionHandler(
      [](function_ref<void()> transform, const tracing::Action &action) {
        const auto *rewrite = dyn_cast<ext::RewriteAction>(&action);
        if (!rewrite || rewrite->getName() != "fold of arith.addi")
          transform();
      });
  EXPECT_FALSE(folds(ext::applyOpPatternsAndFold(parseSum(), none)));
}

struct Overrides : ext::DialectRewriteOverrideInterface {
  struct Counting : ext::OpRewriteOverride {
    LogicalResult fold(Operation *op, ArrayRef<Attribute> operands,
                       SmallVectorImpl<OpFoldResult> &results) override {
      ++numFolds;
      return OpRewriteOverride::fold(op, operands, results);
    }
    Guard getGuard(const Pattern &pattern) override {
      EXPECT_FALSE(OpRewriteOverride::getGuard(pattern));
      return [](Operation *) { return ++numGuards == 0; };
    }
  };
  explicit Overrides(Dialect *dialect)
      : DialectRewriteOverrideInterface(dialect) {}
  std::unique_ptr<ext::OpRewriteOverride>
  createOverride(OperationName) const override {
    return std::make_unique<Counting>();
  }
  static inline unsigned numFolds = 0, numGuards = 0;
};

TEST_F(ReleasedRewrite, Override) {
  Operation *function = parseFunction();
  for (StringRef dialect : {"arith", "func"})
    context.getLoadedDialect(dialect)->addInterfaces<Overrides>();
  RewritePatternSet patterns(&context, std::make_unique<Decline>(&context));
  EXPECT_TRUE(
      folds(ext::applyPatternsAndFoldGreedily(function, std::move(patterns))));
  EXPECT_GT(Overrides::numFolds, 0U);
  EXPECT_GT(Overrides::numGuards, 0U);
}

TEST_F(ReleasedRewrite, Profile) {
  ext::RewriteProfile profile;
  ext::DriverConfig config;
  config.profile = &profile;
  Operation *function = parseFunction();
  RewritePatternSet patterns(&context, std::make_unique<Decline>(&context));
  ASSERT_TRUE(folds(ext::applyPatternsAndFoldGreedily(
      function, std::move(patterns), config)));
  std::string table, json, trace;
  llvm::raw_string_ostream tableStream(table), jsonStream(json),
      traceStream(trace);
  std::as_const(profile).printTable(tableStream);
  std::as_const(profile).printJson(jsonStream);
  std::as_const(profile).printTrace(traceStream);
  EXPECT_TRUE(StringRef(table).contains("fold of arith.addi"));
  llvm::json::Value events = llvm::cantFail(llvm::json::parse(trace));
  EXPECT_TRUE(events.getAsObject()->getArray("traceEvents"));

  llvm::json::Value root = llvm::cantFail(llvm::json::parse(json));
  EXPECT_EQ(root.getAsObject()->getInteger("version"), 1);
  const llvm::json::Array *rewrites = root.getAsObject()->getArray("rewrites");
  ASSERT_TRUE(rewrites);
  bool hasReason = false;
  for (const llvm::json::Value &entry : *rewrites) {
    const llvm::json::Object &row = *entry.getAsObject();
    ASSERT_TRUE(row.getString("name") && row.getInteger("attempts") &&
                row.getInteger("successes") && row.getNumber("seconds") &&
                row.getArray("failures"));
    for (const llvm::json::Value &failure : *row.getArray("failures")) {
      EXPECT_GT(failure.getAsObject()->getInteger("count"), 0);
      hasReason |= failure.getAsObject()->getString("reason") == "declined";
    }
  }
  EXPECT_TRUE(hasReason);
}

} // namespace
