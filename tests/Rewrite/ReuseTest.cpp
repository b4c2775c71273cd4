//===- ReuseTest.cpp - Incremental and parallel runs ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/Generators.h"
#include "tests/Rewrite/DriverTest.h"

#include "mlir/IR/SymbolTable.h"
#include "llvm/Support/Threading.h"

#include <atomic>

namespace mlir::ext::test {
using namespace ext::fuzz;
namespace {

using Incremental = DriverTest;
using Parallel = DriverTest;

TEST_F(Incremental, VisitsOnlyWhatAnEditAffects) {
  std::string body;
  for (int i = 0; i != 100; ++i)
    body += R"("t.idle"() : () -> ())";
  parseBody(body);
  int numVisits = 0;
  addPattern("Idle", "t.idle", [&](Operation *, PatternRewriter &) {
    ++numVisits;
    return failure();
  });
  addRenaming("t.a", "t.b");
  RewriteDriver driver(&context, freeze());
  IRRewriter rewriter(find("t.idle"), driver.listenTo(*module));
  createLike(rewriter, find("t.idle"), "t.a");
  EXPECT_TRUE(succeeded(driver.applyToChanges(&changed)) && changed);
  EXPECT_EQ(count("t.b"), 1U);
  EXPECT_EQ(numVisits, 0);
  EXPECT_TRUE(succeeded(driver.applyToChanges(&changed)) && !changed);
}

TEST_F(Incremental, HearsOfTheDriversOtherRuns) {
  parseBody(R"("t.idle"() : () -> ())");
  addRenaming("t.a", "t.b");
  addRenaming("t.b", "t.c");
  RewriteDriver driver(&context, freeze());
  IRRewriter rewriter(find("t.idle"), driver.listenTo(*module));
  bool erased = false;
  Operation *pending = createLike(rewriter, find("t.idle"), "t.a");
  EXPECT_TRUE(succeeded(driver.applyToOp(pending, &erased)) && erased);
  EXPECT_EQ(count("t.b"), 1U);
  EXPECT_TRUE(succeeded(driver.applyToChanges()));
  EXPECT_EQ(count("t.c"), 1U);
}

TEST_F(Incremental, CheckingModeNamesWhatWasMissed) {
  parseBody(R"("t.a"() : () -> ())");
  addRenaming("t.a", "t.b");
  config.checkIncremental = true;
  RewriteDriver driver(&context, freeze(), config);
  driver.listenTo(*module);
  EXPECT_TRUE(failed(driver.applyToChanges()));
  EXPECT_THAT(context.diagnostics, HasSubstr("pattern t.a to t.b"));
}

TEST_F(Incremental, AgreesWithAFullRunAfterRandomEdits) {
  addCanonicalizationPatterns();
  config.checkIncremental = true;
  config.greedy.setRegionSimplificationLevel(GreedySimplifyRegionLevel::Normal);
  RewriteDriver driver(&context, freeze(), config);
  for (uint64_t seed = 0; seed != 100; ++seed) {
    Random random(seed);
    module = context.parse(generateScalarCode(random, {1, 12, 10}));
    ASSERT_TRUE(succeeded(driver.applyToRegions(module->getBodyRegion())));
    IRRewriter rewriter(&context, driver.listenTo(*module));
    for (int edit = 0; edit != 4 && count("arith.muli") != 0; ++edit) {
      Operation *op = random.oneOf(findOps(*module, "arith.muli"));
      Type type = op->getResult(0).getType();
      rewriter.setInsertionPoint(op);
      Operation *constant = op->getDialect()->materializeConstant(
          rewriter, rewriter.getIntegerAttr(type, random.between(0, 2)), type,
          op->getLoc());
      if (random.chance(50))
        rewriter.replaceOp(op, constant);
      else
        rewriter.modifyOpInPlace(
            op, [&] { op->setOperand(0, constant->getResult(0)); });
      ASSERT_TRUE(succeeded(driver.applyToChanges()))
          << seed << context.diagnostics;
    }
  }
}

TEST_F(Parallel, GivesTheOutputAndDiagnosticsOfOneThread) {
  Random random(1);
  std::string text = generateScalarCode(random, {/*numFunctions=*/40});
  for (int i = 0; i != 6; ++i)
    text += "func.func @spins" + std::to_string(i) +
            "() { \"f.spin\"() : () -> () return }\n";
  context.getOrLoadDialect("memref");
  addCanonicalizationPatterns();
  config.parallel = true;
  auto run = [&] {
    module = context.parse(text);
    EXPECT_FALSE(converges());
    return print(*module) + std::exchange(context.diagnostics, "");
  };
  std::string expected = run();
  context.enableMultithreading();
  for (int i = 0; i != 3; ++i)
    EXPECT_EQ(run(), expected);
}

TEST_F(Parallel, SeesASymbolInADialectsAttribute) {
  std::string text;
  for (int i = 0; i != 40; ++i)
    text += "func.func @f" + std::to_string(i) + R"(() {
        "t.ref"() {to = #llvm.blockaddress<function = @g, tag = <id = 0>>} : () -> ()
        return })";
  module = context.parse(text);
  std::atomic<bool> leftThisThread = false;
  addPattern("Look", "t.ref",
             [&, main = llvm::get_threadid()](Operation *, PatternRewriter &) {
               if (llvm::get_threadid() != main)
                 leftThisThread = true;
               return failure();
             });
  config.parallel = true;
  context.enableMultithreading();
  EXPECT_TRUE(converges());
  EXPECT_FALSE(leftThisThread);
}

/// The function that `op` names, once that holds a `t.b`.
Operation *findReadyCallee(Operation *op) {
  Operation *callee = SymbolTable::lookupNearestSymbolFrom(
      op, cast<SymbolRefAttr>(op->getDiscardableAttr("to")));
  return countOps(callee, "t.b") != 0 ? callee : nullptr;
}

TEST_F(Parallel, AFunctionRunsAgainAfterOneThatItReadsChanges) {
  addRenaming("t.a", "t.b");
  addPattern("Follow", "t.ref", [](Operation *op, PatternRewriter &rewriter) {
    if (!findReadyCallee(op))
      return failure();
    rewriter.replaceOp(op, createLike(rewriter, op, "t.b"));
    return success();
  });
  for (bool isTopDown : {false, true}) {
    module = context.parse(R"(
      func.func @first() { "t.ref"() {to = @last} : () -> () return }
      func.func @source() { "t.a"() : () -> () return }
      func.func @last() { "t.ref"() {to = @source} : () -> () return }
      func.func @after() { "t.ref"() {to = @first} : () -> () return })");
    config.greedy.setUseTopDownTraversal(isTopDown);
    EXPECT_TRUE(converges());
    EXPECT_EQ(count("t.b"), 4U);
  }
}

TEST_F(Parallel, APatternMayReadAndAddSymbols) {
  std::string text = R"(func.func @f0() { "t.a"() : () -> () return })";
  for (int i = 1; i != 30; ++i)
    text += "func.func @f" + std::to_string(i) + "() { \"t.ref\"() {to = @f" +
            std::to_string(i / 2) + "} : () -> () return }\n";
  module = context.parse(text);
  addRenaming("t.a", "t.b");
  addPattern("Follow", "t.ref", [](Operation *op, PatternRewriter &rewriter) {
    Operation *callee = findReadyCallee(op);
    if (!callee)
      return failure();
    rewriter.replaceOp(op, createLike(rewriter, op, "t.b"));
    rewriter.setInsertionPoint(callee);
    createLike(rewriter, callee, "t.global");
    return success();
  });
  config.parallel = true;
  context.enableMultithreading();
  EXPECT_TRUE(converges());
  EXPECT_EQ(count("t.b"), 30U);
  EXPECT_EQ(count("t.global"), 29U);
}

} // namespace
} // namespace mlir::ext::test
