//===- ReleasedPassTest.cpp - The released API of the passes --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Affine/DataCopy.h"
#include "mlir_ext/Affine/LoopNormalize.h"
#include "mlir_ext/Affine/SimplifyStructures.h"
#include "mlir_ext/Linalg/HoistTileBuffers.h"
#include "mlir_ext/Passes/Canonicalize.h"
#include "mlir_ext/Passes/RangeCanonicalize.h"
#include "mlir_ext/Passes/Registration.h"
#include "mlir_ext/Passes/SimplifyLoops.h"
#include "tests/support/TestContext.h"

#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"

using namespace mlir;

namespace {

/// Expects the pass to have that name, and those values among its options.
void expectPass(const std::unique_ptr<Pass> &pass, StringRef name,
                StringRef options = "") {
  EXPECT_EQ(pass->getArgument(), name);
  std::string text;
  llvm::raw_string_ostream os(text);
  pass->printAsTextualPipeline(os);
  SmallVector<StringRef> actual, expected;
  llvm::SplitString(text, actual, " {}");
  llvm::SplitString(options, expected);
  for (StringRef option : expected)
    EXPECT_TRUE(llvm::is_contained(actual, option))
        << option.str() << " in " << text;
}

TEST(ReleasedPass, Canonicalize) {
  StringRef defaults =
      "top-down=true region-simplify=normal max-iterations=10 "
      "max-num-rewrites=-1 "
      "test-convergence=false confirming-sweep=true fold=true "
      "erase-dead-ops=true cse-constants=true "
      "hoist-constants=true skip-attribute= check-patterns=false profile=false "
      "profile-json= profile-trace=";
  expectPass(ext::createCanonicalize(), "ext-canonicalize", defaults);
  expectPass(ext::createCanonicalize(ext::CanonicalizeOptions()),
             "ext-canonicalize", defaults);
  ext::CanonicalizeOptions options{false, GreedySimplifyRegionLevel::Disabled,
                                   3,     4,
                                   true,  {"a"},
                                   {"b"}, false,
                                   true,  false,
                                   true,  false,
                                   {"c"}, "d",
                                   true,  false,
                                   "e",   "f"};
  EXPECT_TRUE(options.testConvergence && options.fold && options.cseConstants &&
              options.checkPatterns);
  EXPECT_FALSE(options.topDown || options.confirmingSweep ||
               options.eraseDeadOps || options.hoistConstants ||
               options.profile);
  EXPECT_EQ(options.regionSimplify, GreedySimplifyRegionLevel::Disabled);
  EXPECT_TRUE(options.maxIterations == 3 && options.maxNumRewrites == 4);
  EXPECT_EQ(options.disabledPatterns[0] + options.enabledPatterns[0] +
                options.skippedOps[0] + options.skipAttribute +
                options.profileJson + options.profileTrace,
            "abcdef");
  expectPass(ext::createCanonicalize(options), "ext-canonicalize",
             "top-down=false max-iterations=3 skip-attribute=d");
}

constexpr StringLiteral kProverDefaults =
    "at-most-once-to-if=false assume-no-wrap=false budget=20000 remarks=false";

TEST(ReleasedPass, RangeCanonicalize) {
  StringRef name = "ext-range-canonicalize";
  expectPass(ext::createRangeCanonicalize(), name, kProverDefaults);
  expectPass(ext::createRangeCanonicalize(), name, "promote-single-iter=false");
  ext::RangeCanonicalizeOptions options{true, false, true, 7, false};
  EXPECT_TRUE(options.promoteSingleIter && !options.convertAtMostOnce &&
              options.assumeNoWrap && options.budget == 7 && !options.remarks);
  expectPass(ext::createRangeCanonicalize(options), name,
             "promote-single-iter=true assume-no-wrap=true budget=7");
}

TEST(ReleasedPass, SimplifyLoops) {
  StringRef name = "ext-simplify-loops";
  expectPass(ext::createSimplifyLoops(), name, kProverDefaults);
  expectPass(ext::createSimplifyLoops(), name,
             "promote-single-iter=true report=false");
  ext::SimplifyLoopsOptions options{false, true, false, true, 7, false};
  EXPECT_TRUE(!options.promoteSingleIter && options.report &&
              !options.convertAtMostOnce && options.assumeNoWrap &&
              options.budget == 7 && !options.remarks);
  expectPass(ext::createSimplifyLoops(options), name,
             "promote-single-iter=false report=true budget=7");
}

TEST(ReleasedPass, Others) {
  expectPass(ext::createAffineLoopNormalizePass(), "ext-affine-loop-normalize",
             "promote-single-iter=false remarks=false");
  expectPass(ext::createAffineLoopNormalizePass(true),
             "ext-affine-loop-normalize", "promote-single-iter=true");
  expectPass(ext::createAffineSimplifyStructuresPass(),
             "ext-affine-simplify-structures");
  expectPass(ext::createHoistTileBuffersPass(), "ext-hoist-tile-buffers");
  expectPass(
      ext::createAffineDataCopyGeneratePass(), "ext-affine-data-copy-generate",
      "fast-mem-capacity=18446744073709551615 fast-mem-space=1 "
      "generate-dma=false min-dma-transfer=1024 "
      "slow-mem-space=0 skip-non-unit-stride-loops=false tag-mem-space=0");
}

TEST(ReleasedPass, Registration) {
  ext::registerAllPasses();
  ext::test::TestContext context(
      [](DialectRegistry &registry) { ext::registerAllExtensions(registry); });
  ext::test::Module module = context.parse(R"(func.func @f(%n: index) -> index {
    %r = affine.min affine_map<()[n] -> (n, n + 1)>()[%n]
    return %r : index })");
  EXPECT_TRUE(succeeded(context.runPasses(*module, "ext-simplify-loops")));
  EXPECT_EQ(ext::test::countOps(*module, "affine.min"), 0U);
}

} // namespace
