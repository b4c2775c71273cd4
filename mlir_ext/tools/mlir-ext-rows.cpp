//===- mlir-ext-rows.cpp - Which rows does this MLIR need? ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/Registration.h"
#include "mlir_ext/Upstream/Tables.h"
#include "mlir_ext/Validate/AllSemantics.h"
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

  void add(const Row &row);
  Status finish() const;

private:
  void addCorrection(const Row &row);
  unsigned count(RowStatus::Kind kind) const {
    return llvm::count(outcomes, kind);
  }

  RowChecker checker;
  /// The files of docs/examples/upstream, so that the program needs no
  /// checkout.
  llvm::StringMap<StringRef> inputs = {
#include "mlir_ext/tools/RowInputs.inc"
  };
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
    status = checker.tryInput(inputs.at(row.input));
  outcomes.push_back(status.kind);
  outs() << "correction " << row.input << ": " << describe(status.kind) << ": "
         << status.explanation << "\n";
}

void Survey::add(const Row &row) {
  if (row.kind == Row::Kind::Correction) {
    addCorrection(row);
  } else {
    ++(row.isInForce() ? numOn : numOff);
    outs() << (row.kind == Row::Kind::Shortcut ? "shortcut " : "prediction ")
           << row.input << " (" << row.hooks.front().op << "): "
           << (row.isInForce() ? "on" : "off: not checked on this release")
           << "\n";
  }
  SmallVector<const Hook *> missing = checker.findMissingHooks(row);
  numUnmatched += !missing.empty();
  for (const Hook *hook : missing)
    outs() << "  matches nothing: "
           << (hook->isFolder() ? "the folder" : hook->pattern) << " on "
           << hook->op << "\n";
}

Status Survey::finish() const {
  outs() << "\nMLIR " LLVM_VERSION_STRING "\ncorrections needed: "
         << count(RowStatus::Kind::Needed)
         << ", not needed: " << count(RowStatus::Kind::NotNeeded)
         << ", not corrected: " << count(RowStatus::Kind::NotCorrected)
         << ", unchecked: " << count(RowStatus::Kind::Unchecked)
         << "\npredictions and shortcuts on: " << numOn << ", off: " << numOff
         << "\nrows with a name that matches nothing: " << numUnmatched << "\n";
  if (count(RowStatus::Kind::NotCorrected) != 0)
    return Fault;
  return count(RowStatus::Kind::Unchecked) != 0 ? NotChecked : Right;
}

int main(int argc, char **argv) {
  llvm::InitLLVM initialize(argc, argv);
  cl::OptionCategory category("Options of the check");
  cl::list<std::string> wanted(cl::Positional, cl::cat(category),
                               cl::desc("[<the input of a row>...]"));
  cl::HideUnrelatedOptions(category);
  if (!cl::ParseCommandLineOptions(
          argc, argv,
          "Says which of our rows on upstream's rewrites match this MLIR, and "
          "which it needs\n",
          &llvm::errs()))
    return NotChecked;

  std::vector<const Row *> rows = getAllRows();
  llvm::erase_if(rows, [&](const Row *row) {
    return !wanted.empty() && !llvm::is_contained(wanted, row->input);
  });
  for (const std::string &name : wanted)
    if (llvm::none_of(rows,
                      [&](const Row *row) { return row->input == name; })) {
      llvm::WithColor::error() << "no row has the input '" << name << "'\n";
      return NotChecked;
    }

  // A preloaded take-over would correct upstream's side too.
  setenv("MLIR_EXT_TAKEOVER", "0", /*replace=*/1);
  DialectRegistry registry;
  ext::registerUpstream(registry);
  ext::registerAllSemantics(registry);
  ext::registerAllPasses();
  Survey survey(registry);
  for (const Row *row : rows)
    survey.add(*row);
  return survey.finish();
}
