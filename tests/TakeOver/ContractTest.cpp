//===- ContractTest.cpp - What upstream's callers rely on -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/Generators.h"
#include "mlir_ext/Rewrite/DriverRules.h"
#include "mlir_ext/Upstream/Tables.h"
#include "tests/support/TestContext.h"

#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"

namespace mlir::ext::test {
using namespace ext::fuzz;
namespace {

constexpr uint64_t kNumSeeds = 300;

/// What a listener hears of the rewrites that succeed.
struct Recorder : RewriterBase::Listener {
  void notifyPatternBegin(const Pattern &pattern, Operation *op) override {
    events.push_back(
        (pattern.getDebugName() + " on " + op->getName().getStringRef()).str());
  }
  void notifyPatternEnd(const Pattern &, LogicalResult result) override {
    if (failed(result))
      events.pop_back();
  }
  void notifyOperationReplaced(Operation *op, ValueRange) override {
    events.push_back(("replaced " + op->getName().getStringRef()).str());
  }

  std::vector<std::string> events;
};

/// Numbers the ops in the order in which they are visited.
struct NumberOps : RewritePattern {
  explicit NumberOps(MLIRContext *context)
      : RewritePattern(MatchAnyOpTypeTag(), 0, context) {}
  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    if (op->getDiscardableAttr("number") ||
        op->hasTrait<OpTrait::ConstantLike>())
      return failure();
    rewriter.modifyOpInPlace(op, [&] {
      op->setDiscardableAttr("number", rewriter.getI64IntegerAttr(next++));
    });
    return success();
  }
  mutable int64_t next = 0;
};

/// All that a caller can see of one call.
struct Observation {
  std::string output;
  std::vector<std::string> events;
  bool converged = false, changed = false, allErased = false;
};

Observation observe(TestContext &context, uint64_t seed, bool isOurs,
                    bool isList) {
  Random random(seed);
  Module module = context.parse(generateScalarCode(random, {1, 12, 30, 25, 0}));
  RewritePatternSet patterns = context.getCanonicalizationPatterns();
  int share = random.oneOf({0, 50, 100});
  llvm::erase_if(patterns.getNativePatterns(), [&](auto &pattern) {
    // This one edits in the order of addresses, which differs from run to run.
    return !random.chance(share) ||
           pattern->getDebugName().contains("SuccessorInputsDead");
  });
  if (random.chance(50))
    patterns.add<NumberOps>(&context);
  FrozenRewritePatternSet frozen(std::move(patterns));

  Recorder recorder;
  DriverConfig ours;
  ours.explainNonConvergence = false;
  GreedyRewriteConfig &config = ours.greedy;
  config.setUseTopDownTraversal(random.chance(50))
      .setMaxIterations(random.oneOf({1, 10, 10}))
      .setMaxNumRewrites(random.oneOf({-1, -1, -1, 3}))
      .setStrictness(static_cast<GreedyRewriteStrictness>(random.between(0, 2)))
      .setRegionSimplificationLevel(GreedySimplifyRegionLevel::Disabled)
      .setListener(random.chance(50) ? &recorder : nullptr);

  auto rules = detail::DriverRules::likeUpstream(ours);
  Observation seen;
  Region &body = findOps(*module, "func.func").back()->getRegion(0);
  if (isList) {
    SmallVector<Operation *> ops;
    body.walk([&](Operation *op) {
      if (op->getNumResults() != 0 && random.chance(40))
        ops.push_back(op);
    });
    seen.converged = succeeded(
        isOurs ? detail::applyToOps(ops, frozen, ours, rules, &seen.changed,
                                    &seen.allErased)
               : applyOpPatternsGreedily(ops, frozen, config, &seen.changed,
                                         &seen.allErased));
  } else {
    seen.converged = succeeded(
        isOurs ? detail::applyToRegion(body, frozen, ours, rules, &seen.changed)
               : applyPatternsGreedily(body, frozen, config, &seen.changed));
  }
  seen.output = print(*module);
  seen.events = std::move(recorder.events);
  return seen;
}

void expectSameAsUpstream(bool isList) {
  TestContext context;
  for (uint64_t seed = 0; seed != kNumSeeds; ++seed) {
    SCOPED_TRACE(seed);
    Observation ours = observe(context, seed, /*isOurs=*/true, isList);
    Observation theirs = observe(context, seed, /*isOurs=*/false, isList);
    ASSERT_EQ(ours.output, theirs.output);
    ASSERT_EQ(llvm::join(ours.events, "\n"), llvm::join(theirs.events, "\n"));
    ASSERT_EQ(std::tie(ours.converged, ours.changed, ours.allErased),
              std::tie(theirs.converged, theirs.changed, theirs.allErased));
  }
}

TEST(Contract, RegionDriverCannotBeToldFromUpstreams) {
  expectSameAsUpstream(/*isList=*/false);
}
TEST(Contract, ListDriverCannotBeToldFromUpstreams) {
  expectSameAsUpstream(/*isList=*/true);
}

TEST(Contract, MovingAConstantIsNoChange) {
  TestContext context;
  Module module = context.parse(
      R"(func.func @f() { "t.a"() : () -> ()  %c = arith.constant 1 : i32  "t.b"(%c) : (i32) -> ()  return })");
  bool changed = true;
  EXPECT_TRUE(succeeded(
      detail::applyToRegion(module->getRegion(), {}, {},
                            detail::DriverRules::likeUpstream({}), &changed)));
  EXPECT_FALSE(changed);
  EXPECT_EQ(findOps(*module, "arith.constant").front()->getPrevNode(), nullptr);
}

TEST(Contract, TablesCanComeWithTheCall) {
  TestContext context;
  Module module = context.parseFile("docs/examples/upstream/narrow-span.mlir");
  auto overrides = detail::getOverrideFactories();
  auto rules = detail::DriverRules::likeUpstream({});
  rules.overrides = overrides;
  Module ours = module->clone();
  FrozenRewritePatternSet patterns = context.getCanonicalizationPatterns();
  EXPECT_TRUE(succeeded(
      detail::applyToRegion(ours->getRegion(), patterns, {}, rules, nullptr)));
  EXPECT_TRUE(succeeded(applyPatternsGreedily(*module, patterns)));
  EXPECT_NE(print(*ours), print(*module));
}

} // namespace
} // namespace mlir::ext::test
