//===- RegionDriverTest.cpp - The region driver and its configuration -----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tests/Rewrite/DriverTest.h"

namespace mlir::ext::test {
namespace {

using RegionDriver = DriverTest;

constexpr StringLiteral kFoldable = R"(
  %dead = arith.muli %a, %b : i32
  "t.region"() ({
    "t.use"() : () -> ()
  }) : () -> ()
  %flag = "t.flag"() : () -> i1
  scf.if %flag {
    %one = arith.constant 1 : i32
    %same = arith.constant 1 : i32
    %two = arith.addi %one, %same : i32
    "t.use"(%one, %same, %two) : (i32, i32, i32) -> ()
  })";

TEST_F(RegionDriver, FoldsErasesAndHoistsWithoutPatterns) {
  parseBody(kFoldable);
  EXPECT_TRUE(converges() && changed);
  EXPECT_EQ(count("arith.muli") + count("arith.addi"), 0U);
  EXPECT_EQ(count("arith.constant"), 2U);
  EXPECT_EQ(countOps(find("scf.if"), "arith.constant"), 0U);
  EXPECT_TRUE(converges() && !changed);
}

TEST_F(RegionDriver, HasASwitchForEachService) {
  auto runWith = [&](function_ref<void()> configure) {
    parseBody(kFoldable);
    config = {};
    configure();
    EXPECT_TRUE(converges());
    return std::vector{count("arith.muli"), count("arith.addi"),
                       count("arith.constant"),
                       countOps(find("scf.if"), "arith.constant")};
  };
  using testing::ElementsAre;
  EXPECT_THAT(runWith([&] { config.eraseDeadOps = false; }),
              ElementsAre(1, 0, 2, 0));
  EXPECT_THAT(runWith([&] { config.greedy.enableFolding(false); }),
              ElementsAre(0, 1, 1, 0));
  EXPECT_THAT(runWith([&] { config.hoistConstants = false; }),
              ElementsAre(0, 0, 2, 2));
  EXPECT_THAT(runWith([&] { config.greedy.enableConstantCSE(false); }),
              ElementsAre(0, 0, 3, 3));
  EXPECT_THAT(runWith([&] {
                config.greedy.enableConstantCSE(false);
                config.hoistConstants = true;
              }),
              ElementsAre(0, 0, 3, 0));
  EXPECT_THAT(runWith([&] {
                config.filter = [](Operation *op) {
                  return op->getNumOperands() != 2;
                };
              }),
              ElementsAre(1, 1, 1, 0));
}

TEST_F(RegionDriver, MergesNothingIntoAFilteredConstant) {
  parseBody(R"(%own = arith.constant {keep} 1 : i32
               %other = arith.constant 1 : i32
               "t.use"(%own, %other) : (i32, i32) -> ())");
  config.filter = [](Operation *op) { return !op->getDiscardableAttr("keep"); };
  config.greedy.setUseTopDownTraversal(true);
  EXPECT_TRUE(converges());
  EXPECT_NE(find("t.use")->getOperand(0), find("t.use")->getOperand(1));
}

TEST_F(RegionDriver, AnyResultKeepsAnOpAndItsBlockArgumentAlive) {
  parseBody(R"(cf.br ^next(%a : i32)
             ^next(%x: i32):
               %low, %high = arith.mului_extended %x, %b : i32
               "t.use"(%high) : (i32) -> ())");
  EXPECT_TRUE(converges());
  EXPECT_EQ(count("arith.mului_extended"), 1U);
}

TEST_F(RegionDriver, PrefersTheHighestBenefitThenTheFirstAdded) {
  parseBody(R"("t.a"() : () -> ())");
  addRenaming("t.a", "t.low", 1);
  addRenaming("t.a", "t.first", 2);
  addRenaming("t.a", "t.second", 2);
  EXPECT_TRUE(converges());
  EXPECT_EQ(count("t.first"), 1U);
}

TEST_F(RegionDriver, RanksPdlAmongNativePatterns) {
  parseBody(R"("t.a"() : () -> () "t.b"() : () -> ())");
  std::string pdl;
  for (std::string root : {"t.a", "t.b"})
    pdl += "pdl.pattern : benefit(2) { %op = operation \"" + root +
           "\" rewrite %op { %new = operation \"t.pdl\" replace %op with %new "
           "} }\n";
  context.getOrLoadDialect("pdl_interp");
  patterns.add(PDLPatternModule(context.parse(pdl)));
  addRenaming("t.a", "t.loser", 1);
  addRenaming("t.b", "t.winner", 3);
  EXPECT_TRUE(converges());
  EXPECT_EQ(count("t.pdl"), 1U);
  EXPECT_EQ(count("t.winner"), 1U);
}

TEST_F(RegionDriver, RejectsAnOpThatIsNotIsolated) {
  parseBody(kFoldable);
  EXPECT_TRUE(
      failed(ext::applyPatternsAndFoldGreedily(find("scf.if"), freeze())));
  EXPECT_THAT(context.diagnostics, HasSubstr("not isolated from above"));
  EXPECT_EQ(count("arith.addi"), 1U);
}

TEST_F(RegionDriver, StaysInItsScope) {
  parseBody(kFoldable);
  config.greedy.setScope(&find("scf.if")->getRegion(0));
  EXPECT_TRUE(converges());
  EXPECT_EQ(count("arith.addi"), 0U);
  EXPECT_EQ(count("arith.muli"), 1U);
}

TEST_F(RegionDriver, StrictnessDecidesAboutNewOps) {
  addRenaming("t.a", "t.b");
  addRenaming("t.b", "t.c");
  for (auto [strictness, left] :
       {std::pair(GreedyRewriteStrictness::ExistingOps, "t.b"),
        {GreedyRewriteStrictness::ExistingAndNewOps, "t.c"}}) {
    parseBody(R"("t.a"() : () -> ())");
    config.greedy.setStrictness(strictness);
    EXPECT_TRUE(converges());
    EXPECT_EQ(count(left), 1U);
  }
}

TEST_F(RegionDriver, ObeysItsLimits) {
  parseBody(R"("t.a"() : () -> () "t.a"() : () -> () "t.a"() : () -> ())");
  addRenaming("t.a", "t.b");
  config.greedy.setMaxIterations(2).setMaxNumRewrites(1);
  EXPECT_FALSE(converges());
  EXPECT_EQ(count("t.b"), 2U);
}

TEST_F(RegionDriver, ConfirmingSweepFindsWhatNoNeighbourhoodDoes) {
  addRenaming("t.a", "t.b");
  addPattern("far", "t.far", [&](Operation *op, PatternRewriter &rewriter) {
    if (count("t.b") == 0)
      return failure();
    rewriter.eraseOp(op);
    return success();
  });
  config.greedy.setUseTopDownTraversal();
  for (bool confirms : {false, true}) {
    parseBody(R"("t.far"() : () -> () "t.x"() : () -> () "t.a"() : () -> ())");
    config.confirmingSweep = confirms;
    EXPECT_TRUE(converges());
    EXPECT_EQ(count("t.far"), confirms ? 0U : 1U);
  }
}

TEST_F(RegionDriver, SurvivesAPatternThatErasesItsRootUnannounced) {
  parseBody(R"(%x = "t.a"() : () -> i32
               "t.user"(%x) : (i32) -> ())");
  addRenaming("t.a", "t.b");
  addPattern("Sloppy", "t.user", [](Operation *op, PatternRewriter &) {
    op->erase();
    return success();
  });
  config.greedy.setUseTopDownTraversal();
  EXPECT_TRUE(converges());
  EXPECT_EQ(count("t.user"), 0U);
}

TEST_F(RegionDriver, SurvivesAPatternThatClearsTheRegionOfANewOp) {
  parseBody(
      R"(scf.forall (%i, %j) in (1, 4) { "t.use"(%i, %j) : (index, index) -> () })");
  addCanonicalizationPatterns();
  EXPECT_TRUE(converges());
  EXPECT_EQ(find("scf.forall")->getRegion(0).getNumArguments(), 1U);
}

TEST_F(RegionDriver, HandlesALongChainOfUses) {
  parseBody(R"(%x = arith.muli %a, %b : i32)");
  Operation *last = find("arith.muli");
  OpBuilder builder(last->getNextNode());
  for (int i = 0; i != 200000; ++i) {
    Operation *next = builder.clone(*last);
    next->setOperand(0, last->getResult(0));
    last = next;
  }
  config.greedy.setUseTopDownTraversal();
  EXPECT_TRUE(converges());
  EXPECT_EQ(count("arith.muli"), 0U);
}

TEST_F(RegionDriver, HandlesAThousandNestedRegions) {
  std::string body = R"(%flag = "t.flag"() : () -> i1)";
  for (int i = 0; i != 1000; ++i)
    body += " scf.if %flag {";
  parseBody(body + "%x = arith.muli %a, %b : i32" + std::string(1000, '}'));
  EXPECT_TRUE(converges());
  EXPECT_EQ(count("scf.if"), 0U);
}

} // namespace
} // namespace mlir::ext::test
