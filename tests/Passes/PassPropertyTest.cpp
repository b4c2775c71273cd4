//===- PassPropertyTest.cpp - Every pass on random programs ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tests/Passes/PassCheck.h"

#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"
#include "gtest/gtest.h"

namespace mlir::ext::test {
namespace {

/// --gtest_random_seed=N tries other programs.
Random getRandom(uint64_t number) {
  return Random(number + (uint64_t{1} << 20) * GTEST_FLAG_GET(random_seed));
}

std::string getNest(uint64_t number) {
  Random random = getRandom(number);
  return generateLoopNest(random);
}

using EveryPipeline = testing::TestWithParam<const char *>;

TEST_P(EveryPipeline, KeepsWhatAProgramComputes) {
  PassCheck check;
  // Each pipeline gets programs of its own.
  StringRef pipeline = GetParam();
  Random random = getRandom(llvm::xxh3_64bits(pipeline));
  unsigned count = pipeline.contains('{') ? 150 : 300;
  // A profile prints a table each time.
  if (pipeline.contains("profile"))
    count = 40;
  for (; count != 0; --count)
    ASSERT_EQ(check.findFault(check.generateFor(pipeline, random), pipeline),
              "");
  EXPECT_GT(check.numTellingRuns, 100U);
}

INSTANTIATE_TEST_SUITE_P(Passes, EveryPipeline, testing::ValuesIn(kPipelines));

TEST(Passes, AssumptionsAndMasksKeepWhatAProgramComputes) {
  PassCheck check;
  Random random = getRandom(0);
  for (auto [generate, pipeline] :
       {std::pair<Generator, StringRef>(generateAssumptions,
                                        "ext-range-canonicalize"),
        {generateAssumptions, "ext-simplify-loops"},
        {generateBorders, "ext-simplify-loops"}})
    for (int i = 0; i != 250; ++i)
      ASSERT_EQ(check.findFault(check.generateFor(pipeline, random, generate),
                                pipeline),
                "");
  EXPECT_GT(check.numTellingRuns, 1000U);
}

TEST(Passes, SplitsKeepWhatAProgramComputesAndAreFinal) {
  PassCheck check;
  Random random = getRandom(0);
  unsigned numSplit = 0;
  for (int i = 0; i != 500; ++i) {
    std::string program = generateBorders(random, {});
    ASSERT_EQ(check.findFault(program, "ext-split-loops"), "");
    std::string once = print(*check.output);
    numSplit += once != print(*check.parse(program));
    ASSERT_TRUE(succeeded(check.runPasses(*check.output, "ext-split-loops")));
    ASSERT_EQ(print(*check.output), once) << program;
  }
  EXPECT_GT(numSplit, 150U);
}

/// The names in "pass{a=1 b}".
SmallVector<StringRef> getOptionNames(StringRef pass) {
  SmallVector<StringRef> names;
  llvm::SplitString(pass.split('{').second, names, " {}");
  for (StringRef &name : names)
    name = name.split('=').first;
  return names;
}

/// MLIR lists its registered passes only in the help of a command line.
std::vector<std::string> getOurPassNames() {
  static PassPipelineCLParser parser("", "");
  std::vector<std::string> names;
  for (const auto &[name, option] : llvm::cl::getRegisteredOptions()) {
    if (name.starts_with("ext-") && PassInfo::lookup(name))
      names.push_back(name.str());
  }
  return names;
}

TEST(Passes, EveryOptionIsInSomePipeline) {
  PassCheck check;
  std::vector<std::string> passes = getOurPassNames();
  EXPECT_GE(passes.size(), 7U);
  for (const std::string &pass : passes) {
    SmallVector<StringRef> used;
    bool isRun = false;
    for (StringRef pipeline : kPipelines) {
      StringRef last = pipeline.substr(pipeline.rfind("ext-"));
      if (last.split('{').first != pass)
        continue;
      isRun = true;
      llvm::append_range(used, getOptionNames(last));
    }
    EXPECT_TRUE(isRun) << pass;

    OpPassManager manager;
    ASSERT_TRUE(succeeded(parsePassPipeline(pass, manager)));
    std::string text;
    llvm::raw_string_ostream os(text);
    manager.begin()->printAsTextualPipeline(os);
    for (StringRef option : getOptionNames(text))
      EXPECT_TRUE(llvm::is_contained(used, option))
          << pass << ": " << option.str();
  }
}

// Our drivers skip the folders and patterns of upstream's that would fail.
TEST(Passes, UpstreamFindsNothingLeftInALinearNest) {
  PassCheck check;
  TestContext stock;
  for (uint64_t number = 0; number != 300; ++number) {
    Random random = getRandom(number);
    std::string program = generateLinearNest(random);
    Module ours = check.parse(program);
    ASSERT_TRUE(succeeded(check.runPasses(*ours, "ext-canonicalize")));
    Module module = stock.parse(print(*ours));
    std::string before = print(*module);
    PassManager passes(&stock);
    passes.addPass(createCanonicalizerPass());
    ASSERT_TRUE(succeeded(passes.run(*module)));
    ASSERT_EQ(print(*module), before) << program;
  }
}

TEST(Passes, ASecondRunChangesNothing) {
  PassCheck check;
  for (const char *pipeline :
       {"ext-affine-loop-normalize", "ext-simplify-loops"}) {
    for (uint64_t number = 0; number != 300; ++number) {
      Module module = check.parse(getNest(number));
      ASSERT_TRUE(succeeded(check.runPasses(*module, pipeline)));
      std::string once = print(*module);
      ASSERT_TRUE(succeeded(check.runPasses(*module, pipeline)));
      ASSERT_EQ(print(*module), once) << pipeline << "\n" << getNest(number);
    }
  }
}

TEST(Passes, OnlyTheClampsOfPartialTilesStay) {
  PassCheck check;
  Random random(1);
  TiledNests nests = generateTiledNests(random, 100);
  EXPECT_EQ(check.findFault(nests.text, "ext-range-canonicalize"), "");
  EXPECT_EQ(countOps(*check.output, "affine.min"), nests.numNeededClamps);
}

TEST(Passes, ADeepNestLosesEveryClamp) {
  std::string program = "func.func private @see(index)\n func.func @f() {\n"
                        "%zero = arith.constant 0 : index\n"
                        "%n0 = arith.constant 4294967296 : index\n";
  for (int level = 0; level != 30; ++level) {
    program += llvm::formatv(
        "%t{0} = arith.constant {2} : index\n"
        "scf.for %i{0} = %zero to %n{0} step %t{0} {{\n"
        "%n{1} = affine.min affine_map<(i, n) -> ({2}, n - i)>(%i{0}, %n{0})\n",
        level, level + 1, int64_t{1} << (31 - level));
  }
  program += "func.call @see(%n30) : (index) -> ()" + std::string(30, '}') +
             " return }";
  PassCheck check;
  Module module = check.parse(program);
  ASSERT_TRUE(succeeded(check.runPasses(*module, "ext-range-canonicalize")));
  EXPECT_EQ(countOps(*module, "affine.min"), 0U);
}

TEST(Passes, AChainOfDivisionsDoesNotExplode) {
  std::string program = "func.func @f(%x0: index) -> index {\n";
  for (int i = 0; i != 40; ++i)
    program +=
        "%x" + std::to_string(i + 1) +
        " = affine.apply affine_map<(x) -> (x floordiv 2 + x mod 7)>(%x" +
        std::to_string(i) + ")\n";
  PassCheck check;
  EXPECT_EQ(
      check.findFault(program + "return %x40 : index }", "ext-simplify-loops"),
      "");
  EXPECT_LT(print(*check.output).size(), 100000U);
}

TEST(Passes, AWideMinKeepsOnlyTheOperandsThatCanWin) {
  std::string operands = "n";
  for (int i = 1; i != 50; ++i)
    operands += ", i * " + std::to_string(i) + " + " + std::to_string(i);
  PassCheck check;
  EXPECT_EQ(
      check.findFault(
          "func.func private @see(index)\n func.func @f(%n: index) {\n"
          "affine.for %i = 0 to %n { %m = affine.min affine_map<(i)[n] -> (" +
              operands +
              ")>(%i)[%n] func.call @see(%m) : (index) -> () } return }",
          "ext-range-canonicalize"),
      "");
  EXPECT_EQ(countOps(*check.output, "affine.min"), 0U);
}

} // namespace
} // namespace mlir::ext::test
