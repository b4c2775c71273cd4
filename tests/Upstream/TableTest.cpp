//===- TableTest.cpp - Each row against upstream itself -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/CanonicalizationPatterns.h"
#include "mlir_ext/Rewrite/Features.h"
#include "mlir_ext/Rewrite/GreedyDriver.h"
#include "mlir_ext/Upstream/AllRows.h"
#include "tests/Passes/PassCheck.h"
#include "tests/support/Behavior.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"
#include "gtest/gtest.h"

namespace mlir::ext::test {
namespace {
using detail::Features;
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

const detail::DialectRows &getTable(const Row &row) {
  auto tables = detail::getAllRows();
  return **llvm::find_if(tables, [&](const detail::DialectRows *table) {
    return llvm::is_contained(llvm::make_pointer_range(table->rows), &row);
  });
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
    Dialect *dialect = check.getOrLoadDialect(hook.op.split('.').first);
    ASSERT_TRUE(dialect) << hook.op.str();
    EXPECT_TRUE(
        llvm::any_of(check.getRegisteredOperations(),
                     [&](OperationName name) { return hook.isOn(name); }))
        << hook.op.str();
  }
  if (row.pass != "canonicalize")
    return;
  check.getOrLoadDialect(getTable(row).dialect);
  RewritePatternSet patterns = check.getCanonicalizationPatterns();
  for (const Hook &hook : row.hooks)
    EXPECT_NE(hook.isFolder(), hook.isAmong(patterns)) << hook.pattern;
}

TEST_P(EachRow, AppliesToItsInput) {
  auto lacksFeatures = [&](Operation *op) {
    uint64_t features = Features::findOwn(op, Features::kOwn);
    for (Value operand : op->getOperands())
      if (Operation *producer = operand.getDefiningOp())
        features |= Features::ofProducer(producer->getName());
    return row.kind == Row::Kind::Shortcut ||
           llvm::any_of(row.needs, [&](Precondition need) {
             return !(Features::of(need) & features);
           });
  };
  detail::Condition applies = row.condition ? row.condition() : lacksFeatures;
  WalkResult search = input->walk([&](Operation *op) {
    bool isHooked = llvm::any_of(
        row.hooks, [&](const Hook &hook) { return hook.isOn(op->getName()); });
    return isHooked && applies(op) ? WalkResult::interrupt()
                                   : WalkResult::advance();
  });
  EXPECT_TRUE(search.wasInterrupted());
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
  auto run = [&](StringRef flag, StringRef destination, unsigned seconds) {
    return llvm::sys::ExecuteAndWait(
        stock, {stock, path, flag, "--mlir-disable-threading"}, std::nullopt,
        {"", destination, ""}, seconds);
  };
  // A redirection does not truncate, so only one run may write the file.
  ASSERT_EQ(run("--verify-each", "", /*seconds=*/0), 0);
  // A crash, an error and a hang all count as upstream's failing.
  if (run("--canonicalize=test-convergence", output, /*seconds=*/3) != 0)
    return;
  Module result = parseSourceFile<ModuleOp>(output, &check);
  if (!result)
    return;
  Comparison comparison = compareBehavior(*input, *result, /*numInputs=*/64);
  EXPECT_TRUE(!comparison.difference.empty() && !comparison.isUnsupported);
}

TEST_P(Correction, MakesOurPassesRight) {
  // Where the validator lacks an op or a type, upstream's fault is a crash or
  // invalid IR.
  check.allowsUnsupported = true;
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
  Comparison comparison =
      compareBehavior(*input, *check.parse(print(*output)), /*numInputs=*/64);
  EXPECT_TRUE(comparison.difference.empty() || comparison.isUnsupported)
      << comparison.difference;
}

INSTANTIATE_TEST_SUITE_P(Rows, Correction,
                         testing::ValuesIn(getRows(Row::Kind::Correction)),
                         getTestName);

struct Prediction : EachRow {};

/// The property test does the same on random programs.
TEST_P(Prediction, SkipsNothingThatWouldApply) {
  check.allowsUnsupported = true;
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
