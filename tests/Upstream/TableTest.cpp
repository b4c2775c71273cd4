//===- TableTest.cpp - Each row against upstream itself -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/CanonicalizationPatterns.h"
#include "mlir_ext/Rewrite/GreedyDriver.h"
#include "mlir_ext/Upstream/AllRows.h"
#include "tests/Passes/PassCheck.h"
#include "tests/support/Interpreter.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"
#include "gtest/gtest.h"

namespace mlir::ext::test {
namespace {
using detail::Hook;
using detail::Row;

std::vector<const Row *> getRows(std::optional<Row::Kind> kind = std::nullopt) {
  std::vector<const Row *> rows;
  for (const detail::DialectRows *table : detail::getAllRows())
    for (const Row &row : table->rows)
      if (row.releases.includeThisOne() && row.kind == kind.value_or(row.kind))
        rows.push_back(&row);
  return rows;
}

std::string getTestName(const testing::TestParamInfo<const Row *> &info) {
  std::string name = info.param->input.str() + "_" + std::to_string(info.index);
  llvm::replace(name, '-', '_');
  return name;
}

struct EachRow : testing::TestWithParam<const Row *> {
  const Row &row = *GetParam();
  std::string path = "docs/examples/upstream/" + row.input.str() + ".mlir";
  PassCheck check;
  Module input = check.parseFile(path);
};

TEST_P(EachRow, NamesHooksThatExist) {
  for (const Hook &hook : row.hooks) {
    auto name = RegisteredOperationName::lookup(hook.op, &check);
    ASSERT_TRUE(name) << hook.op.str();
    RewritePatternSet patterns(&check);
    name->getCanonicalizationPatterns(patterns, &check);
    EXPECT_EQ(llvm::count_if(patterns.getNativePatterns(),
                             [&](auto &one) { return hook.matches(*one); }),
              hook.isFolder() ? 0 : 1)
        << hook.pattern;
  }
}

TEST_P(EachRow, AppliesToItsInput) {
  detail::Condition applies = row.condition();
  EXPECT_TRUE(llvm::any_of(row.hooks, [&](const Hook &hook) {
    return llvm::any_of(findOps(*input, hook.op), applies);
  }));
}

INSTANTIATE_TEST_SUITE_P(Rows, EachRow, testing::ValuesIn(getRows()),
                         getTestName);

struct Correction : EachRow {};

/// If this fails, upstream has mended the fault, and the row can end there.
TEST_P(Correction, IsStillNeeded) {
  SmallString<128> output;
  ASSERT_FALSE(llvm::sys::fs::createTemporaryFile("stock", "mlir", output));
  llvm::FileRemover remover(output);
  const char *stock = std::getenv("STOCK_MLIR_OPT");
  ASSERT_TRUE(stock);
  auto run = [&](StringRef flag, unsigned seconds) {
    return llvm::sys::ExecuteAndWait(
        stock, {stock, path, flag, "--mlir-disable-threading"}, std::nullopt,
        {"", StringRef(output), ""}, seconds);
  };
  ASSERT_EQ(run("--verify-each", /*seconds=*/0), 0);
  // A crash, an error and a hang all count as upstream's failing.
  if (run("--canonicalize", /*seconds=*/3) != 0)
    return;
  Module result = parseSourceFile<ModuleOp>(output, &check);
  EXPECT_TRUE(!result || !compareBehavior(*input, *result).difference.empty());
}

TEST_P(Correction, MakesOurPassesRight) {
  for (StringRef pipeline :
       {"ext-canonicalize{test-convergence}", "ext-simplify-loops",
        "ext-range-canonicalize", "ext-affine-simplify-structures"})
    EXPECT_EQ(check.findFault(print(*input), pipeline), "");
}

TEST_P(Correction, HoldsInAUsersOwnCall) {
  RewritePatternSet patterns(&check);
  populateCanonicalizationPatterns(patterns);
  Module output = input->clone();
  ASSERT_TRUE(succeeded(
      ext::applyPatternsAndFoldGreedily(*output, std::move(patterns))));
  ASSERT_TRUE(succeeded(verify(*output))) << check.diagnostics;
  EXPECT_EQ(compareBehavior(*input, *check.parse(print(*output))).difference,
            "");
}

INSTANTIATE_TEST_SUITE_P(Rows, Correction,
                         testing::ValuesIn(getRows(Row::Kind::Correction)),
                         getTestName);

struct Prediction : EachRow {};

/// The property test does the same on random programs.
TEST_P(Prediction, SkipsNothingThatWouldApply) {
  EXPECT_EQ(
      check.findFault(print(*input), "ext-canonicalize{check-predictions}"),
      "");
  EXPECT_NE(print(*check.output), print(*input));
}

INSTANTIATE_TEST_SUITE_P(Rows, Prediction,
                         testing::ValuesIn(getRows(Row::Kind::Prediction)),
                         getTestName);

} // namespace
} // namespace mlir::ext::test
