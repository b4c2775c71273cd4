//===- DriverPropertyTest.cpp - Our drivers against upstream's ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/Generators.h"
#include "tests/Rewrite/DriverTest.h"
#include "tests/support/Behavior.h"

#include "mlir/IR/Action.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

namespace mlir::ext::test {
using namespace ext::fuzz;
namespace {

constexpr uint64_t kNumSeeds = 200;

/// A random program, twice, with a random subset of the canonicalization
/// patterns and a random configuration.
struct Trial {
  Trial(TestContext &context, uint64_t seed) : random(seed) {
    original = context.parse(generateScalarCode(random, {2, 10}));
    ours = original->clone();
    theirs = original->clone();
    RewritePatternSet all = context.getCanonicalizationPatterns();
    int share = random.oneOf({0, 30, 70, 100});
    llvm::erase_if(all.getNativePatterns(),
                   [&](auto &) { return !random.chance(share); });
    patterns = std::move(all);
    config.setUseTopDownTraversal(random.chance(50))
        .setMaxIterations(30)
        .setRegionSimplificationLevel(
            static_cast<GreedySimplifyRegionLevel>(random.between(0, 2)));
  }

  /// The same random ops of both copies.
  std::pair<SmallVector<Operation *>, SmallVector<Operation *>> pickOps() {
    auto pick = [](Operation *root, Random sameChoices) {
      SmallVector<Operation *> ops;
      root->walk([&](Operation *op) {
        if (op->getNumResults() != 0 && sameChoices.chance(40))
          ops.push_back(op);
      });
      return ops;
    };
    return {pick(*ours, random), pick(*theirs, random)};
  }

  void expectSameBehavior() {
    ASSERT_TRUE(succeeded(verify(*ours)));
    Comparison comparison = compareBehavior(*original, *ours, /*numInputs=*/4);
    EXPECT_EQ(comparison.difference, "");
    EXPECT_GT(comparison.numRuns, 0U);
  }

  Random random;
  Module original, ours, theirs;
  FrozenRewritePatternSet patterns;
  GreedyRewriteConfig config;
};

using DriverProperty = DriverTest;

TEST_F(DriverProperty, RegionDriverReachesUpstreamsFixpoint) {
  uint64_t numIdentical = 0;
  for (uint64_t seed = 0; seed != kNumSeeds; ++seed) {
    SCOPED_TRACE(seed);
    Trial trial(context, seed);
    ASSERT_TRUE(succeeded(ext::applyPatternsAndFoldGreedily(
        *trial.ours, trial.patterns, trial.config)));
    trial.expectSameBehavior();
    (void)applyPatternsGreedily(*trial.theirs, trial.patterns, trial.config);
    std::string output = print(*trial.ours);
    numIdentical += output == print(*trial.theirs);
    (void)applyPatternsGreedily(*trial.ours, trial.patterns, trial.config);
    EXPECT_EQ(print(*trial.ours), output);
  }
  EXPECT_GE(numIdentical, kNumSeeds * 9 / 10);
}

TEST_F(DriverProperty, ListDriverLeavesNoMoreThanUpstreams) {
  size_t ourTotal = 0;
  size_t theirTotal = 0;
  for (uint64_t seed = 0; seed != kNumSeeds; ++seed) {
    SCOPED_TRACE(seed);
    Trial trial(context, seed);
    trial.config.setStrictness(static_cast<GreedyRewriteStrictness>(seed % 3));
    auto [ourOps, theirOps] = trial.pickOps();
    EXPECT_TRUE(succeeded(
        ext::applyOpPatternsAndFold(ourOps, trial.patterns, trial.config)));
    (void)applyOpPatternsGreedily(theirOps, trial.patterns, trial.config);
    trial.expectSameBehavior();
    trial.ours->walk([&](Operation *) { ++ourTotal; });
    trial.theirs->walk([&](Operation *) { ++theirTotal; });
  }
  EXPECT_LE(ourTotal, theirTotal);
}

TEST_F(DriverProperty, OneOpDriverAgreesWithUpstreams) {
  for (uint64_t seed = 0; seed != kNumSeeds; ++seed) {
    SCOPED_TRACE(seed);
    Trial trial(context, seed);
    trial.config.setStrictness(GreedyRewriteStrictness::ExistingOps);
    auto [ourOps, theirOps] = trial.pickOps();
    size_t middle = ourOps.size() / 2;
    bool weErased = false;
    bool theyErased = false;
    EXPECT_TRUE(succeeded(ext::applyOpPatternsAndFold(
        ourOps[middle], trial.patterns, &weErased)));
    (void)applyOpPatternsGreedily(theirOps[middle], trial.patterns,
                                  trial.config, nullptr, &theyErased);
    EXPECT_EQ(weErased, theyErased);
    EXPECT_EQ(print(*trial.ours), print(*trial.theirs));
  }
}

TEST_F(DriverProperty, StrictRunsAttemptNothingOnOtherOps) {
  struct Outsiders : RewriterBase::Listener {
    void notifyOperationErased(Operation *op) override { ops.erase(op); }
    DenseSet<Operation *> ops;
  };
  for (uint64_t seed = 0; seed != kNumSeeds; ++seed) {
    Trial trial(context, seed);
    SmallVector<Operation *> listed = trial.pickOps().first;
    Outsiders outsiders;
    trial.ours->walk([&](Operation *op) {
      if (!llvm::is_contained(listed, op))
        outsiders.ops.insert(op);
    });
    // Every fold, match and erasure is an action.
    size_t numAttempts = 0;
    context.registerActionHandler(
        [&](function_ref<void()> run, const tracing::Action &action) {
          ++numAttempts;
          EXPECT_FALSE(outsiders.ops.contains(
              cast<Operation *>(action.getContextIRUnits().front())))
              << seed;
          run();
        });
    trial.config.setStrictness(GreedyRewriteStrictness::ExistingAndNewOps)
        .setListener(&outsiders);
    EXPECT_TRUE(succeeded(
        ext::applyOpPatternsAndFold(listed, trial.patterns, trial.config)));
    context.registerActionHandler(nullptr);
    EXPECT_GT(numAttempts, 0U);
  }
}

} // namespace
} // namespace mlir::ext::test
