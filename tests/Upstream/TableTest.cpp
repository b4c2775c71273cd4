//===- TableTest.cpp - Each row against upstream itself -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/CanonicalizationPatterns.h"
#include "mlir_ext/Rewrite/Features.h"
#include "mlir_ext/Rewrite/GreedyDriver.h"
#include "mlir_ext/Upstream/Tables.h"
#include "mlir_ext/Upstream/internal/Provenance.h"
#include "tests/Passes/PassCheck.h"
#include "tests/support/Behavior.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "gtest/gtest.h"

#include <csignal>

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
  // Otherwise the row would take the pattern for a user's, and leave it alone.
  for (const auto &pattern : patterns.getNativePatterns())
    for (const Hook &hook : row.hooks)
      if (hook.matches(*pattern) && hook.isOn(pattern->getRootKind().value_or(
                                        OperationName(hook.op, &check))))
        EXPECT_TRUE(
            detail::isCanonicalizationOf(getTable(row).dialect, *pattern))
            << hook.pattern;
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

/// What stock `--canonicalize` does wrong on the file `path`.
std::string findSymptom(StringRef path, ModuleOp input, PassCheck &check) {
  SmallString<128> output;
  SmallString<128> errors;
  if (llvm::sys::fs::createTemporaryFile("stock", "mlir", output) ||
      llvm::sys::fs::createTemporaryFile("stock", "log", errors))
    return "no temporary file";
  llvm::FileRemover outputRemover(output);
  llvm::FileRemover errorsRemover(errors);
  // The limit is on CPU time, so that a busy machine makes nothing a hang.
  constexpr int signalled = 128;
  int status = llvm::sys::ExecuteAndWait(
      "/bin/sh",
      {"sh", "-c",
       R"(ulimit -S -t 2; "$STOCK_MLIR_OPT" "$0" --mlir-disable-threading \
          --canonicalize=test-convergence; exit $?)",
       path},
      std::nullopt, {"", output.str(), errors.str()});
  if (status > signalled)
    return status == signalled + SIGXCPU ? "a hang" : "a crash";
  uint64_t numErrorBytes = 0;
  if (status != 0 && !llvm::sys::fs::file_size(errors, numErrorBytes))
    return status != 1          ? "no run"
           : numErrorBytes == 0 ? "no fixpoint"
                                : "invalid IR";
  Module result = parseSourceFile<ModuleOp>(output, &check);
  if (!result)
    return "invalid IR";
  Comparison comparison = compareBehavior(input, *result, /*numInputs=*/64);
  return comparison.difference.empty() || comparison.isUnsupported
             ? "none"
             : "a wrong result";
}

/// If the symptom is none, upstream has mended the fault, and the row can end
/// there. A use of freed memory can show in several ways, which "or" joins.
TEST_P(Correction, IsStillNeeded) {
  auto text = llvm::MemoryBuffer::getFile(path);
  ASSERT_TRUE(text);
  StringRef stated =
      (*text)->getBuffer().split("// Symptom: ").second.split(".\n").first;
  std::string found = findSymptom(path, *input, check);
  EXPECT_TRUE(llvm::is_contained(llvm::split(stated, " or "), found))
      << "the symptom in " << path << " is " << found;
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
