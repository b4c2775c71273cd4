//===- CodegenPropertyTest.cpp - Assumptions, masks and splits ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/Generators.h"
#include "tests/Passes/PassCheck.h"

#include "gtest/gtest.h"

using namespace mlir;
using namespace mlir::ext::test;

namespace {

/// --gtest_random_seed=N tries other programs.
struct Codegen : testing::Test {
  Choices choices{static_cast<uint64_t>(GTEST_FLAG_GET(random_seed))};
  PassCheck check;
};

TEST_F(Codegen, AssumptionsKeepWhatAProgramComputes) {
  for (int i = 0; i != 300; ++i)
    ASSERT_EQ(check.findFault(generateAssumptions(choices, {}),
                              i % 2 ? "ext-simplify-loops"
                                    : "ext-range-canonicalize"),
              "");
  EXPECT_GT(check.numTellingRuns, 500U);
}

TEST_F(Codegen, VectorRewritesKeepWhatAProgramComputes) {
  for (int i = 0; i != 300; ++i)
    ASSERT_EQ(
        check.findFault(generateBorders(choices, {}), "ext-simplify-loops"),
        "");
  EXPECT_GT(check.numTellingRuns, 500U);
}

TEST_F(Codegen, SplitsKeepWhatAProgramComputesAndAreFinal) {
  unsigned numSplit = 0;
  for (int i = 0; i != 500; ++i) {
    std::string program = generateBorders(choices, {});
    ASSERT_EQ(check.findFault(program, "ext-split-loops"), "");
    std::string once = print(*check.output);
    numSplit += once != print(*check.parse(program));
    ASSERT_TRUE(succeeded(check.runPasses(*check.output, "ext-split-loops")));
    ASSERT_EQ(print(*check.output), once) << program;
  }
  EXPECT_GT(numSplit, 150U);
}

} // namespace
