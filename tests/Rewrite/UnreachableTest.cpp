//===- UnreachableTest.cpp - Blocks that a rewrite cuts off ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Support/Random.h"
#include "tests/Rewrite/DriverTest.h"

#include "mlir/IR/Dominance.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::ext::test {
using ext::detail::Random;
namespace {

/// Each op `t.probe` reports if it is visited in an unreachable block.
struct Unreachable : DriverTest {
  Unreachable() {
    addCanonicalizationPatterns();
    addPattern("Probe", "t.probe", [this](Operation *op, PatternRewriter &) {
      visited.insert(op);
      DominanceInfo dominance;
      for (; op->getBlock(); op = op->getParentOp())
        EXPECT_TRUE(dominance.isReachableFromEntry(op->getBlock()));
      return failure();
    });
  }

  /// Branches of which some fold, in any shape of graph. A probe after a
  /// constant is visited late, when the constant has been merged.
  void parseRandomGraph(Random &random) {
    int64_t last = random.between(2, 9);
    std::string body = R"(%yes = arith.constant true
                          %open = "t.flag"() : () -> i1
                          cf.br ^b0(%a : i32))";
    for (int64_t i = 0; i != last; ++i)
      body += llvm::formatv(R"(
          ^b{0}(%x{0}: i32):
            %y{0} = arith.addi %x{0}, %b : i32
            "t.probe"(%y{0}) : (i32) -> ()
            "t.region"() ({{ "t.probe"(%x{0}) : (i32) -> () }) : () -> ()
            cf.cond_br {1}, ^b{2}(%y{0} : i32), ^b{3}(%x{0} : i32))",
                            i, random.chance(50) ? "%yes" : "%open",
                            random.between(0, last), random.between(0, last));
    parseBody(body + llvm::formatv("\n^b{0}(%end: i32):", last).str());
  }

  DenseSet<Operation *> visited;
};

TEST_F(Unreachable, TheRegionDriverVisitsNone) {
  for (uint64_t seed = 0; seed != 400; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    parseRandomGraph(random);
    config.greedy.setUseTopDownTraversal(random.chance(50));
    config.greedy.setRegionSimplificationLevel(
        random.chance(50) ? GreedySimplifyRegionLevel::Normal
                          : GreedySimplifyRegionLevel::Disabled);
    visited.clear();
    ASSERT_TRUE(converges());
    DominanceInfo dominance;
    for (Operation *probe : findOps(*module, "t.probe"))
      if (probe->getParentOp()->getName().getStringRef() == "func.func" &&
          dominance.isReachableFromEntry(probe->getBlock()))
        EXPECT_TRUE(visited.contains(probe));
  }
}

TEST_F(Unreachable, TheListDriverVisitsNoneThatItCutOff) {
  parseBody(R"(%yes = arith.constant true
               cf.cond_br %yes, ^end, ^loop
             ^loop:
               "t.probe"() : () -> ()
               cf.br ^loop
             ^end:
               "t.probe"() : () -> ())");
  SmallVector<Operation *> probes = findOps(*module, "t.probe");
  config.greedy.setUseTopDownTraversal(true);
  EXPECT_TRUE(succeeded(ext::applyOpPatternsAndFold(
      {find("cf.cond_br"), probes[0], probes[1]}, freeze(), config)));
  EXPECT_EQ(count("cf.cond_br"), 0U);
  EXPECT_TRUE(visited.contains(probes[1]));
}

} // namespace
} // namespace mlir::ext::test
