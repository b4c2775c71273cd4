//===- NamesTest.cpp - The C++ names that the docs show -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Affine/AffineFacts.h"
#include "mlir_ext/Affine/AffineRangePatterns.h"
#include "mlir_ext/Affine/ForFold.h"
#include "mlir_ext/Affine/LoopNormalize.h"
#include "mlir_ext/Affine/MinMaxPatterns.h"
#include "mlir_ext/Arith/ArithRangePatterns.h"
#include "mlir_ext/ControlFlow/ControlFlowFacts.h"
#include "mlir_ext/ControlFlow/ControlFlowRangePatterns.h"
#include "mlir_ext/GPU/GPUFacts.h"
#include "mlir_ext/IR/LocalVerifier.h"
#include "mlir_ext/IR/Verifier.h"
#include "mlir_ext/LLVMIR/LLVMFacts.h"
#include "mlir_ext/MemRef/MemRefFacts.h"
#include "mlir_ext/Passes/AffineDataCopyGenerate.h"
#include "mlir_ext/Passes/AffineLoopNormalize.h"
#include "mlir_ext/Passes/AffineSimplifyStructures.h"
#include "mlir_ext/Passes/CanonicalizationPatterns.h"
#include "mlir_ext/Passes/Canonicalize.h"
#include "mlir_ext/Passes/Extensions.h"
#include "mlir_ext/Passes/HoistTileBuffers.h"
#include "mlir_ext/Passes/LoopNormalization.h"
#include "mlir_ext/Passes/RangeCanonicalize.h"
#include "mlir_ext/Passes/Registration.h"
#include "mlir_ext/Passes/SimplifyLoops.h"
#include "mlir_ext/Passes/SplitLoops.h"
#include "mlir_ext/Range/LoopRange.h"
#include "mlir_ext/Range/RangeFacts.h"
#include "mlir_ext/Range/RangePattern.h"
#include "mlir_ext/Range/RangeProver.h"
#include "mlir_ext/Range/RangeQueries.h"
#include "mlir_ext/Range/Remarks.h"
#include "mlir_ext/Range/SimplifyMap.h"
#include "mlir_ext/Range/SubstituteMin.h"
#include "mlir_ext/Rewrite/CSE.h"
#include "mlir_ext/Rewrite/GreedyDriver.h"
#include "mlir_ext/Rewrite/Precondition.h"
#include "mlir_ext/Rewrite/RewriteAction.h"
#include "mlir_ext/Rewrite/RewriteOverride.h"
#include "mlir_ext/Rewrite/RewriteProfile.h"
#include "mlir_ext/SCF/ControlFlowLowering.h"
#include "mlir_ext/SCF/LoopIndependentBound.h"
#include "mlir_ext/SCF/SCFFacts.h"
#include "mlir_ext/SCF/SCFRangePatterns.h"
#include "mlir_ext/Tensor/TensorRangePatterns.h"
#include "mlir_ext/Transform/TransformExtension.h"
#include "mlir_ext/Upstream/AffineFoldExtension.h"
#include "mlir_ext/Upstream/EquivalentSlices.h"
#include "mlir_ext/Validate/AllSemantics.h"
#include "mlir_ext/Validate/Compare.h"
#include "mlir_ext/Validate/Floats.h"
#include "mlir_ext/Validate/Machine.h"
#include "mlir_ext/Vector/VectorFacts.h"
#include "mlir_ext/Vector/VectorRangePatterns.h"
#include "mlir_ext/tools/CheckMain.h"
#include "tests/support/TestContext.h"

#include "gtest/gtest.h"

using namespace mlir;

// Other tests say what these do. Here they only have to exist.
// NOLINTBEGIN(misc-unused-using-decls)
namespace names {
using ext::addPrecondition, ext::addRewriteOverride, ext::OverrideFactory,
    ext::addValueRangeSource, ext::addSizeRangeSource, ext::addGuardRangeSource,
    ext::addAssumptionRangeSource, ext::addBranchRangeSource,
    ext::registerRangePattern, ext::simplifyExtremum, ext::removeDivisions,
    ext::substituteMin, ext::GetMinMaxExprFn, ext::AffineMapAndOperands,
    ext::getSCFMinMaxExpr, ext::computeLoopIndependentUpperBound,
    ext::AffineMinRangeCanonicalizationPattern,
    ext::AffineMaxRangeCanonicalizationPattern,
    ext::AffineMinSCFCanonicalizationPattern, ext::explainRemainingMinMax,
    ext::populateControlFlowRangePatterns, ext::populateVectorRangePatterns,
    ext::populateTensorRangePatterns, ext::populateSCFGuardPatterns,
    ext::populateCanonicalizationPatterns, ext::registerAffineRangeFacts,
    ext::registerControlFlowRangeFacts, ext::registerGPURangeFacts,
    ext::registerLLVMRangeFacts, ext::registerMemRefRangeFacts,
    ext::registerSCFRangeFacts, ext::registerVectorRangeFacts,
    ext::registerAffineFoldExtension, ext::registerTransformExtension,
    ext::registerAllPasses, ext::foldAffineFor, ext::normalizeAffineFor,
    ext::normalizeAffineParallel, ext::LoopNormalization, ext::RewriteAction,
    ext::addOpSemantics, ext::mapFloats, ext::FloatRules, ext::Datum,
    ext::Array, ext::registerAllSemantics, ext::compareFunctions, ext::Verdict,
    ext::CompareOptions, ext::runCheckMain, ext::Verifier,
    ext::addLocalVerifier, ext::createCSEPass,
    ext::eliminateCommonSubexpressions, ext::lowerToControlFlow,
    ext::areSurelyEquivalent;

template <typename T>
struct Members;
#define MEMBERS(Class, ...)                                                    \
  template <>                                                                  \
  struct Members<Class> : Class {                                              \
    using T = Class;                                                           \
    using __VA_ARGS__;                                                         \
  }
MEMBERS(ext::Precondition, T::constantOperand, T::operandFrom, T::dynamicShape,
        T::repeatedOperand, T::unusedResult, T::operator|);
MEMBERS(ext::OpRewriteOverride, T::fold, T::getGuard, T::getPrediction);
MEMBERS(ext::RewriteProfile, T::printTable, T::printJson, T::printTrace);
MEMBERS(ext::ValueFacts, T::get, T::addLowerBound, T::addUpperBound,
        T::setSteps, T::setOneOf, T::setChoice);
MEMBERS(ext::GuardFacts, T::assumeNonNegative, T::assumeAnyNonNegative,
        T::assumeEqual, T::assumeUnequal, T::assumeCondition);
MEMBERS(ext::RangePattern<ModuleOp>, T::proveAndRewrite);
MEMBERS(ext::RangeProver, T::getListener, T::invalidate, T::get, T::getSize,
        T::getWidth, T::getParameter, T::multiply, T::min, T::max, T::floorDiv,
        T::ceilDiv, T::mod, T::getInterval, T::getConstant, T::proveNonNegative,
        T::proveLessOrEqual, T::proveUnsignedLessOrEqual, T::proveEqual,
        T::proveMultipleOf, T::proveFits, T::findDivisor, T::decideCondition,
        T::refute, T::refuteOutcomes);
MEMBERS(ext::ConstantInterval, T::lower, T::upper);
MEMBERS(ext::LoopRange, T::describeInductionVariable, T::describeBody,
        T::neverRuns, T::alwaysRuns, T::runsAtMostOnce, T::getRunConditions);
MEMBERS(ext::Scalar, T::isPoison, T::bits, T::state);
MEMBERS(ext::Machine, T::get, T::set, T::decide, T::getInteger, T::getIntegers,
        T::setInteger, T::getArray, T::allocate, T::generate, T::load, T::store,
        T::forEachIndex, T::mapElements, T::run, T::branch, T::recordEffect,
        T::require, T::requireEqual, T::giveUp, T::isRunning, T::getWidth,
        T::getSizes);
MEMBERS(ext::CanonicalizeOptions, T::topDown, T::regionSimplify,
        T::maxIterations, T::maxNumRewrites, T::testConvergence,
        T::disabledPatterns, T::enabledPatterns, T::confirmingSweep, T::fold,
        T::eraseDeadOps, T::cseConstants, T::hoistConstants, T::skippedOps,
        T::skipAttribute, T::checkPatterns, T::profile, T::profileJson,
        T::profileTrace);
MEMBERS(ext::RangeCanonicalizeOptions, T::promoteSingleIter,
        T::convertAtMostOnce, T::assumeNoWrap, T::budget, T::remarks);
MEMBERS(ext::SimplifyLoopsOptions, T::promoteSingleIter, T::report,
        T::convertAtMostOnce, T::assumeNoWrap, T::budget, T::remarks);
} // namespace names
// NOLINTEND(misc-unused-using-decls)

namespace {

template <typename Last, typename = void>
constexpr bool kListTakes = false;
template <typename Last>
constexpr bool kListTakes<
    Last, std::void_t<decltype(ext::applyOpPatternsAndFold(
              ArrayRef<Operation *>(), FrozenRewritePatternSet(), Last()))>> =
    true;
static_assert(kListTakes<bool> && !kListTakes<bool *>);

struct Documented : testing::Test {
  /// Parses afresh, and returns the first op called `name`.
  Operation *parse(const std::string &body, StringRef name) {
    module = context.parse(R"(func.func @f(%n: index) {
      %c0 = arith.constant 0 : index
      %c4 = arith.constant 4 : index
      %c9 = arith.constant 9 : index
      )" + body + "\nreturn }");
    changed = erased = false;
    return ext::test::findOps(*module, name).front();
  }
  /// Parses a use of `value` in a loop in which %i is 0, 4 and 8.
  Operation *parseInLoop(const std::string &value) {
    return parse("scf.for %i = %c0 to %c9 step %c4 { %v = " + value +
                     R"( "t.use"(%v) : (index) -> () })",
                 StringRef(value).split(' ').first);
  }
  Operation *parseSum() { return parseInLoop("arith.addi %i, %c0 : index"); }
  Operation *parseFunction() {
    return parseSum()->getParentOp()->getParentOp();
  }
  SmallVector<Operation *> parseList() { return {parseSum()}; }
  bool folds(LogicalResult result) {
    return succeeded(result) && ext::test::countOps(*module, "arith.addi") == 0;
  }
  /// Whether the patterns, and no folder, change `op`.
  bool rewrites(Operation *op, function_ref<void(RewritePatternSet &)> fill) {
    RewritePatternSet patterns(&context);
    fill(patterns);
    ext::DriverConfig config(
        GreedyRewriteConfig().enableFolding(false).setStrictness(
            GreedyRewriteStrictness::ExistingOps));
    config.eraseDeadOps = false;
    return succeeded(ext::applyOpPatternsAndFold(
               ArrayRef(op), std::move(patterns), config, &changed)) &&
           changed;
  }

  ext::test::TestContext context{ext::registerAllExtensions};
  ext::test::Module module;
  FrozenRewritePatternSet none;
  bool changed = false, erased = false;
};

TEST_F(Documented, EachFormOfTheDriversFolds) {
  GreedyRewriteConfig upstream;
  EXPECT_TRUE(folds(ext::applyPatternsAndFoldGreedily(parseFunction(), none,
                                                      upstream, &changed)) &&
              changed);
  EXPECT_TRUE(folds(
      ext::applyPatternsAndFoldGreedily(parseFunction()->getRegions(), none)));
  EXPECT_TRUE(folds(ext::applyOpPatternsAndFold(parseSum(), none, &erased)) &&
              erased);
  EXPECT_TRUE(ext::applyOpPatternsAndFold(parseList(), none, /*strict=*/true));
  EXPECT_TRUE(folds(ext::applyOpPatternsAndFold(parseList(), none, upstream,
                                                &changed, &erased)) &&
              changed && erased);

  ext::RewriteDriver first(&context, none);
  ext::RewriteDriver driver(std::move(first));
  driver = ext::RewriteDriver(&context, none, ext::DriverConfig());
  EXPECT_TRUE(
      folds(driver.applyToRegions(parseFunction()->getRegions(), &changed)) &&
      changed);
  EXPECT_TRUE(folds(driver.applyToOp(parseSum(), &erased)) && erased);
  EXPECT_TRUE(folds(driver.applyToOps(parseList(), &changed, &erased)) &&
              changed && erased);
  Operation *sum = parseSum();
  driver.listenTo(*module)->notifyOperationModified(sum);
  EXPECT_TRUE(folds(driver.applyToChanges(&changed)) && changed);
}

TEST_F(Documented, DefaultsStay) {
  ext::DriverConfig config;
  EXPECT_TRUE(config.confirmingSweep && config.eraseDeadOps &&
              config.corrections && config.accelerators &&
              config.workLimit == uint64_t{1} << 20);
  EXPECT_FALSE(config.hoistConstants.has_value() || config.filter ||
               config.parallel || config.isConverged || config.checkPatterns ||
               config.checkPredictions || config.checkIncremental ||
               config.cseBetweenIterations || config.profile);
  ext::RangeOptions range;
  EXPECT_TRUE(range.budget == 20000 && range.reach == 1024);
  EXPECT_FALSE(range.assumeNoWrap || range.promoteSingleIter ||
               range.convertAtMostOnce);
}

// Calls with and without the options, which a function pointer could not.
#define EXPECT_REWRITES(populate, op)                                          \
  EXPECT_TRUE(rewrites(op, [](auto &set) { ext::populate(set); }));            \
  EXPECT_TRUE(rewrites(                                                        \
      op, [](auto &set) { ext::populate(set, ext::RangeOptions()); }))

TEST_F(Documented, EachSetOfPatternsRewrites) {
  auto parseLoop = [&](const std::string &header) {
    return parse(header + R"( { "t.use"() : () -> () })",
                 StringRef(header).split(' ').first);
  };
  EXPECT_REWRITES(populateAffineMinMaxRangePatterns,
                  parseInLoop("affine.min affine_map<(i) -> (i, 8)>(%i)"));
  EXPECT_REWRITES(populateAffineApplyRangePatterns,
                  parseInLoop("affine.apply affine_map<(i) -> (i mod 9)>(%i)"));
  EXPECT_REWRITES(populateArithRangePatterns,
                  parseInLoop("arith.minsi %i, %c9 : index"));
  EXPECT_REWRITES(
      populateAffineLoopBoundPatterns,
      parseLoop("affine.for %i = 0 to min affine_map<(n) -> (n, n + 1)>(%n)"));
  EXPECT_REWRITES(populateAffineTrivialLoopPatterns,
                  parseLoop("affine.for %i = %n to %n"));
  EXPECT_REWRITES(populateAffineStructurePatterns,
                  parseLoop("affine.if affine_set<(i) : (i >= 0)>(%c4)"));
  EXPECT_REWRITES(populateSCFTrivialLoopPatterns,
                  parseLoop("scf.for %i = %n to %n step %c4"));
  EXPECT_TRUE(rewrites(parseLoop("affine.for %i = 0 to 0"),
                       ext::populateAffineForFoldPatterns));

  parseInLoop("affine.min affine_map<(i) -> (i, 5)>(%i)");
  ext::explainRemainingMinMax(*module);
  EXPECT_NE(context.diagnostics, "");
}

TEST_F(Documented, EachPassHasItsFactory) {
  ext::SimplifyLoopsOptions options;
  options.budget = 7;
  std::string text;
  llvm::raw_string_ostream os(text);
  ext::createSimplifyLoops(options)->printAsTextualPipeline(os);
  EXPECT_TRUE(StringRef(text).contains("budget=7")) << text;

  std::string names;
  for (const std::unique_ptr<Pass> &pass :
       {ext::createCanonicalize(), ext::createRangeCanonicalize(),
        ext::createSimplifyLoops(), ext::createSplitLoops(),
        ext::createAffineLoopNormalize(), ext::createAffineSimplifyStructures(),
        ext::createAffineDataCopyGenerate(), ext::createHoistTileBuffers()})
    names += pass->getArgument().str() + " ";
  EXPECT_EQ(names,
            "ext-canonicalize ext-range-canonicalize ext-simplify-loops "
            "ext-split-loops ext-affine-loop-normalize "
            "ext-affine-simplify-structures ext-affine-data-copy-generate "
            "ext-hoist-tile-buffers ");
}

} // namespace
