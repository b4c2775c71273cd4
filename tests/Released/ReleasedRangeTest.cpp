//===- ReleasedRangeTest.cpp - The released API of facts and loops --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Affine/AffineFacts.h"
#include "mlir_ext/Affine/AffineForFold.h"
#include "mlir_ext/Affine/AffineRangePatterns.h"
#include "mlir_ext/Affine/LoopNormalize.h"
#include "mlir_ext/GPU/GPUFacts.h"
#include "mlir_ext/Linalg/LoopIndependentBound.h"
#include "mlir_ext/Range/RangeFacts.h"
#include "mlir_ext/Range/RangePatterns.h"
#include "mlir_ext/Range/RangeProver.h"
#include "mlir_ext/Range/SubstituteMin.h"
#include "mlir_ext/Rewrite/GreedyDriver.h"
#include "mlir_ext/SCF/SCFFacts.h"
#include "mlir_ext/SCF/TrivialLoops.h"
#include "tests/support/TestContext.h"

#include "mlir/IR/Matchers.h"
#include "gtest/gtest.h"

using namespace mlir;
using ext::Quantity;

namespace {

/// An op of a user's dialect, with a source of each kind.
struct UserOp : Op<UserOp> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(UserOp)
  using Op::Op;
  static StringRef getOperationName() { return "user.op"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }
};

struct UserDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(UserDialect)
  explicit UserDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<UserDialect>()) {
    addOperations<UserOp>();
  }
  static StringRef getDialectNamespace() { return "user"; }
};

void describeValue(UserOp op, Value value, ext::ValueFacts &facts) {
  ext::RangeFacts &maker = facts;
  Quantity three = int64_t{3};
  Builder builder(op->getContext());
  if (value == op->getResult(0)) {
    SmallVector<Quantity, 2> five =
        maker.get(builder.getConstantAffineMap(5), ValueRange());
    Quantity six = maker.multiply(three, maker.get(builder.getIndexAttr(2)));
    Quantity lanes = maker.getParameter("lanes");
    // 3 + 5 * 2 - 6
    facts.setValue(maker.floorDiv(six, 2) + maker.min({five[0], six}) * 2 -
                   maker.max({three, six}) + lanes -
                   maker.getParameter("lanes"));
  } else {
    facts.addLowerBound(2);
    facts.addUpperBound(6);
    facts.setSteps(1, three);
  }
}

void describeGuard(UserOp op, Region &, ext::GuardFacts &facts) {
  Quantity n = facts.get(op->getOperand(0));
  facts.assumeNonNegative(n - 3);
  facts.assumeAnyNonNegative({n - 9, Quantity(-1) - n});
  facts.assumeCondition(op->getOperand(1), /*isTrue=*/false);
}

struct ReleasedRange : testing::Test {
  static void extend(DialectRegistry &registry) {
    registry.insert<UserDialect>();
    ext::registerAffineRangeFacts(registry);
    ext::registerGPURangeFacts(registry);
    ext::registerSCFRangeFacts(registry);
    ext::addValueRangeSource<UserOp>(registry, describeValue);
    ext::addGuardRangeSource<UserOp>(registry, describeGuard);
  }
  /// Returns the first op called `name`.
  Operation *parse(const std::string &body, StringRef name) {
    module = context.parse(R"(func.func @f(%n: index) {
      %c0 = arith.constant 0 : index
      %c4 = arith.constant 4 : index
      %c9 = arith.constant 9 : index
      )" + body + "\nreturn }");
    return ext::test::findOps(*module, name).front();
  }
  /// Parses a use of `value` in a loop in which %i is 0, 4 and 8.
  Operation *parseInLoop(const std::string &value, StringRef name) {
    return parse("scf.for %i = %c0 to %c9 step %c4 { %v = " + value +
                     R"( "t.use"(%v) : (index) -> () })",
                 name);
  }
  /// Whether the patterns, and no folder, change `op`.
  bool rewrites(Operation *op, function_ref<void(RewritePatternSet &)> fill) {
    RewritePatternSet patterns(&context);
    fill(patterns);
    bool changed = false;
    ext::DriverConfig config(
        GreedyRewriteConfig()
            .enableFolding(false)
            .enableConstantCSE(false)
            .setStrictness(GreedyRewriteStrictness::ExistingOps));
    config.eraseDeadOps = false;
    return succeeded(ext::applyOpPatternsAndFold(
               ArrayRef(op), std::move(patterns), config, &changed)) &&
           changed;
  }

  ext::test::TestContext context{extend};
  ext::test::Module module;
  const std::string min = "affine.min affine_map<(i) -> (i, 8)>(%i)";
  const std::string use = R"( { "t.use"() : () -> () })";
};

TEST_F(ReleasedRange, Options) {
  ext::RangeOptions defaults;
  EXPECT_EQ(defaults.budget, 20000U);
  EXPECT_FALSE(defaults.assumeNoWrap || defaults.promoteSingleIter ||
               defaults.convertAtMostOnce || defaults.prover);
  ext::RangeProver prover(defaults);
  ext::RangeOptions first{7, true, false, false, &prover};
  EXPECT_TRUE(first.budget == 7 && first.assumeNoWrap &&
              first.prover == &prover);
  ext::RangeOptions second{7, false, true};
  EXPECT_TRUE(second.promoteSingleIter && !second.convertAtMostOnce);
}

TEST_F(ReleasedRange, SourcesAndProver) {
  Operation *op = parse(R"(%above = arith.cmpi sgt, %n, %c9 : index
    %r:2 = "user.op"(%n, %above) ({ "t.end"() : () -> () }) : (index, i1) -> (index, index)
    %id = gpu.thread_id x upper_bound 1)",
                        "user.op");
  Operation *id = op->getNextNode();
  ext::RangeProver prover;
  EXPECT_EQ(prover.getConstant(id, op->getResult(0)), 7);
  EXPECT_EQ(prover.getConstant(id, op->getResult(1)), 4);
  EXPECT_EQ(prover.getConstant(id->getNextNode(), id->getResult(0)), 0);
  Operation *inside = &op->getRegion(0).front().front();
  Attribute nine = Builder(&context).getIndexAttr(9);
  EXPECT_TRUE(prover.proveLessOrEqual(inside, op->getOperand(0), nine));
  EXPECT_TRUE(prover.proveLessOrEqual(inside, nine, op->getOperand(0)));
  EXPECT_FALSE(prover.proveLessOrEqual(id, nine, op->getOperand(0)));
  RewriterBase::Listener *listener = prover.getListener();
  EXPECT_TRUE(listener);
}

// Calls with and without the options, which a function pointer could not.
#define EXPECT_REWRITES(populate, op)                                          \
  EXPECT_TRUE(rewrites(op, [](auto &set) { ext::populate(set); }));            \
  EXPECT_TRUE(rewrites(                                                        \
      op, [](auto &set) { ext::populate(set, ext::RangeOptions()); }))

TEST_F(ReleasedRange, PatternSets) {
  EXPECT_REWRITES(populateAffineMinMaxRangePatterns,
                  parseInLoop(min, "affine.min"));
  EXPECT_REWRITES(populateAffineApplyRangePatterns,
                  parse("affine.for %i = 0 to 4 { %v = affine.apply "
                        "affine_map<(i) -> (i mod 8)>(%i) }",
                        "affine.apply"));
  EXPECT_REWRITES(populateArithRangePatterns,
                  parseInLoop("arith.minsi %i, %c9 : index", "arith.minsi"));
  EXPECT_REWRITES(
      populateAffineLoopBoundPatterns,
      parse("affine.for %i = 0 to min affine_map<()[n] -> (n, n + 1)>()[%n]" +
                use,
            "affine.for"));
  EXPECT_REWRITES(populateAffineTrivialLoopPatterns,
                  parse("affine.for %i = %n to %n" + use, "affine.for"));
  EXPECT_REWRITES(
      populateAffineStructurePatterns,
      parse(
          "affine.for %i = 0 to 4 { affine.if affine_set<(i) : (i >= 0)>(%i)" +
              use + "}",
          "affine.if"));
  EXPECT_REWRITES(populateSCFTrivialLoopPatterns,
                  parse("scf.for %i = %n to %n step %c4" + use, "scf.for"));
  EXPECT_TRUE(
      rewrites(parse("affine.for %i = 0 to 0" + use, "affine.for"),
               [](auto &set) { ext::populateAffineForFoldPatterns(set); }));

  parseInLoop("affine.min affine_map<(i) -> (i, 5)>(%i)", "affine.min");
  ext::explainRemainingMinMax(*module);
  ext::explainRemainingMinMax(*module, ext::RangeOptions());
  EXPECT_NE(context.diagnostics, "");
}

TEST_F(ReleasedRange, Callbacks) {
  ext::GetMinMaxExprFn bounds = [](Value value, SmallVectorImpl<Value> &dims,
                                   SmallVectorImpl<Value> &symbols) {
    return ext::getSCFMinMaxExpr(value, dims, symbols);
  };
  auto op = cast<affine::AffineMinOp>(parseInLoop(min, "affine.min"));
  ext::AffineMapAndOperands bound = ext::substituteMin(op, bounds);
  auto &[map, dims, symbols] = bound;
  EXPECT_EQ(map.getConstantResults(), SmallVector<int64_t>({0, 8}));
  EXPECT_TRUE(bound.map && bound.dims.empty() && bound.symbols.empty());
  EXPECT_FALSE(ext::getSCFMinMaxExpr(op->getOperand(0), dims, symbols,
                                     [](Operation *) { return false; }));

  using Min = ext::AffineMinRangeCanonicalizationPattern;
  using Max = ext::AffineMaxRangeCanonicalizationPattern;
  using MinOfSCF = ext::AffineMinSCFCanonicalizationPattern;
  static_assert(std::is_base_of_v<Min, MinOfSCF> &&
                std::is_base_of_v<OpRewritePattern<affine::AffineMinOp>, Min>);
  EXPECT_EQ(Min(&context, bounds, 2).getBenefit(), 2);
  EXPECT_EQ(Max(&context, bounds, 2).getBenefit(), 2);
  EXPECT_EQ(MinOfSCF(&context, 2).getBenefit(), 2);
  EXPECT_TRUE(rewrites(
      op, [&](RewritePatternSet &set) { set.add<Min>(&context, bounds); }));
  EXPECT_TRUE(
      rewrites(parseInLoop(min, "affine.min"),
               [&](RewritePatternSet &set) { set.add<MinOfSCF>(&context); }));
  EXPECT_TRUE(rewrites(
      parseInLoop("affine.max affine_map<(i) -> (i, 8)>(%i)", "affine.max"),
      [&](RewritePatternSet &set) { set.add<Max>(&context, bounds); }));
}

TEST_F(ReleasedRange, LoopIndependentBound) {
  Operation *op = parseInLoop(min, "affine.min");
  OpBuilder builder(&context);
  FailureOr<Value> bound = ext::computeLoopIndependentUpperBound(
      builder, op->getParentOp(), op->getResult(0));
  APInt constant;
  ASSERT_TRUE(succeeded(bound) &&
              matchPattern(*bound, m_ConstantInt(&constant)));
  EXPECT_EQ(constant.getSExtValue(), 8);
}

TEST_F(ReleasedRange, Fold) {
  DialectRegistry registry;
  ext::registerAffineFoldExtension(registry);
  context.appendDialectRegistry(registry);
  auto loop = cast<affine::AffineForOp>(parse(R"(
    %r:2 = affine.for %i = 0 to 3 iter_args(%x = %n, %y = %c4) -> (index, index) {
      affine.yield %y, %x : index, index })",
                                              "affine.for"));
  SmallVector<OpFoldResult> direct, attached;
  ASSERT_TRUE(succeeded(ext::foldAffineFor(loop, direct)));
  EXPECT_EQ(direct[1], OpFoldResult(loop.getInits()[0]));
  EXPECT_TRUE(succeeded(loop->fold(attached)) && attached == direct);
}

TEST_F(ReleasedRange, Normalization) {
  auto loop = [&] {
    return cast<affine::AffineForOp>(
        parse("affine.for %i = 2 to 3" + use, "affine.for"));
  };
  auto parallel = [&] {
    return cast<affine::AffineParallelOp>(
        parse("affine.parallel (%i) = (2) to (3)" + use, "affine.parallel"));
  };
  auto leaves = [&](LogicalResult result, StringRef text) {
    return succeeded(result) &&
           StringRef(ext::test::print(*module)).contains(text);
  };
  StringRef inlined = "\n    \"t.use\"";
  IRRewriter rewriter(&context);
  EXPECT_TRUE(leaves(ext::normalizeAffineFor(loop()), "0 to 1"));
  EXPECT_TRUE(leaves(ext::normalizeAffineFor(loop(), true), inlined));
  EXPECT_TRUE(leaves(ext::normalizeAffineFor(rewriter, loop()), "0 to 1"));
  EXPECT_TRUE(leaves(ext::normalizeAffineFor(rewriter, loop(), true), inlined));
  EXPECT_TRUE(leaves(ext::normalizeAffineParallel(parallel()), "(0) to (1)"));
  EXPECT_TRUE(leaves(ext::normalizeAffineParallel(parallel(), true), inlined));
  EXPECT_TRUE(
      leaves(ext::normalizeAffineParallel(rewriter, parallel()), "(0) to (1)"));
  EXPECT_TRUE(leaves(ext::normalizeAffineParallel(rewriter, parallel(), true),
                     inlined));
}

} // namespace
