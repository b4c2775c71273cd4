//===- mlir-ext-rows.cpp - Which rows does this MLIR need? ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/Registration.h"
#include "mlir_ext/Upstream/RowInputs.h"
#include "mlir_ext/Upstream/Tables.h"
#include "mlir_ext/Validate/AllSemantics.h"
#include "mlir_ext/tools/BugReport.h"
#include "mlir_ext/tools/RowCheck.h"
#include "mlir_ext/tools/ToolSetUp.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/WithColor.h"

#include <cstdlib>

using namespace mlir;
using namespace mlir::ext::detail;
namespace cl = llvm::cl;
using llvm::outs;

namespace {
/// As those of mlir-ext-check.
enum Status : uint8_t { Right = 0, Fault = 1, NotChecked = 2 };

/// Prints a line for each row, and adds them up.
class Survey {
public:
  explicit Survey(const DialectRegistry &registry) : checker(registry) {}

  void add(const Row &row) {
    row.kind == Row::Kind::Correction ? addCorrection(row)
                                      : addAccelerator(row);
  }
  Status finish() const;

private:
  void addCorrection(const Row &row);
  void addAccelerator(const Row &row);
  unsigned count(RowStatus::Kind kind) const {
    return llvm::count(outcomes, kind);
  }

  RowChecker checker;
  /// Several rows may share an input.
  llvm::StringMap<RowStatus> statuses;
  SmallVector<RowStatus::Kind> outcomes;
  unsigned numOn = 0;
  unsigned numOff = 0;
  unsigned numUnmatched = 0;
};
} // namespace

static StringRef describe(RowStatus::Kind kind) {
  switch (kind) {
  case RowStatus::Kind::Needed:
    return "needed";
  case RowStatus::Kind::NotNeeded:
    return "not needed";
  case RowStatus::Kind::NotCorrected:
    return "NOT CORRECTED";
  case RowStatus::Kind::Unchecked:
    return "unchecked";
  }
  llvm_unreachable("every kind is listed");
}

void Survey::addCorrection(const Row &row) {
  auto [it, isNew] = statuses.try_emplace(row.input);
  RowStatus &status = it->second;
  if (isNew)
    status = checker.tryInput(getRowInputs().at(row.input));
  outcomes.push_back(status.kind);
  outs() << "correction " << row.input << ": " << describe(status.kind) << ": "
         << status.explanation << "\n";
  SmallVector<const Hook *> missing = checker.findMissingHooks(row);
  numUnmatched += !missing.empty();
  for (const Hook *hook : missing)
    outs() << "  matches nothing: " << hook->describe() << "\n";
}

void Survey::addAccelerator(const Row &row) {
  for (const Hook &hook : row.hooks) {
    ++(row.isInForce(hook) ? numOn : numOff);
    outs() << (row.kind == Row::Kind::Shortcut ? "shortcut" : "prediction")
           << " for " << hook.describe() << ": "
           << (row.isInForce(hook) ? "on" : "off") << ": "
           << ext::detail::describe(hook.selfTest) << "\n";
  }
}

Status Survey::finish() const {
  outs() << "\nMLIR " LLVM_VERSION_STRING "\ncorrections needed: "
         << count(RowStatus::Kind::Needed)
         << ", not needed: " << count(RowStatus::Kind::NotNeeded)
         << ", not corrected: " << count(RowStatus::Kind::NotCorrected)
         << ", unchecked: " << count(RowStatus::Kind::Unchecked)
         << "\npredictions and shortcuts on: " << numOn << ", off: " << numOff
         << "\ncorrections with a name that matches nothing: " << numUnmatched
         << "\n";
  if (count(RowStatus::Kind::NotCorrected) != 0)
    return Fault;
  return count(RowStatus::Kind::Unchecked) != 0 ? NotChecked : Right;
}

int main(int argc, char **argv) {
  llvm::InitLLVM initialize(argc, argv);
  cl::OptionCategory category("Options of the check");
  cl::list<std::string> wanted(cl::Positional, cl::cat(category),
                               cl::desc("[<the input of a row>...]"));
  cl::opt<std::string> reported(
      "report", cl::cat(category), cl::value_desc("input"),
      cl::desc(
          "Print a report for upstream of the correction with this input"));
  cl::HideUnrelatedOptions(category);
  if (!cl::ParseCommandLineOptions(
          argc, argv,
          "Says which of our rows on upstream's rewrites match this MLIR, and "
          "which it needs\n",
          &llvm::errs()))
    return NotChecked;

  bool reports = reported.getNumOccurrences() != 0;
  if (reports && !wanted.empty()) {
    llvm::WithColor::error() << "--report takes one input\n";
    return NotChecked;
  }
  if (reports)
    wanted.push_back(reported);
  std::vector<const Row *> rows = getAllRows();
  llvm::erase_if(rows, [&](const Row *row) {
    if (reports && row->kind != Row::Kind::Correction)
      return true;
    return !wanted.empty() && !llvm::is_contained(wanted, row->input);
  });
  for (const std::string &name : wanted)
    if (llvm::none_of(rows,
                      [&](const Row *row) { return row->input == name; })) {
      llvm::WithColor::error() << (reports ? "no correction" : "no row")
                               << " has the input '" << name << "'\n";
      return NotChecked;
    }

  // A preloaded take-over would correct upstream's side too.
  setenv("MLIR_EXT_TAKEOVER", "0", /*replace=*/1);
  DialectRegistry registry;
  ext::registerUpstream(registry);
  ext::registerAllSemantics(registry);
  ext::registerAllPasses();
  if (reports)
    return failed(printBugReport(rows, RowChecker(registry), outs()))
               ? NotChecked
               : Right;
  Survey survey(registry);
  for (const Row *row : rows)
    survey.add(*row);
  return survey.finish();
}
