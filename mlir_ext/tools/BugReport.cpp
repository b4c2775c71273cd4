//===- BugReport.cpp - A correction as a report for upstream --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/tools/BugReport.h"

#include "mlir_ext/Upstream/Corrections/Correction.h"
#include "mlir_ext/Upstream/RowInputs.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/WithColor.h"

namespace mlir::ext::detail {

static void printBlock(raw_ostream &os, StringRef language, StringRef text) {
  os << "\n```" << language << "\n" << text.trim('\n') << "\n```\n";
}

/// Without the lines that only our tests read.
static std::string dropMarkers(StringRef input) {
  std::string text;
  for (StringRef line : llvm::split(input, '\n'))
    if (!line.starts_with("// Symptom: ") && !line.starts_with("// Keeps: "))
      text += line.str() + "\n";
  return text;
}

LogicalResult printBugReport(ArrayRef<const Row *> rows,
                             const RowChecker &checker, raw_ostream &os) {
  const auto *first = cast<Correction>(rows.front());
  StringRef input = getRowInputs().at(first->input);
  RowStatus status = checker.tryInput(input);
  if (status.kind != RowStatus::Kind::Needed) {
    llvm::WithColor::error()
        << "there is nothing to report of '" << first->input
        << "' on this MLIR: " << status.explanation << "\n";
    return failure();
  }
  os << "# [mlir] `--canonicalize` " << first->reason << "\n\n"
     << "This happens with MLIR " LLVM_VERSION_STRING ".";
  if (first->report)
    os << " See also llvm/llvm-project#" << first->report << ".";
  os << " The fault is in:\n\n";
  for (const Row *row : rows)
    for (const Hook &hook : row->hooks)
      os << "- `" << hook.describe() << "`\n";
  os << "\n## Input\n";
  printBlock(os, "mlir", dropMarkers(input));
  os << "\n## Command\n";
  printBlock(os, "sh", "mlir-opt --canonicalize=test-convergence input.mlir");
  os << "\n## Wrong result\n\nThe pass"
     << StringRef(status.explanation).drop_front(StringRef("upstream").size())
     << ".\n";
  if (!status.evidence.empty())
    printBlock(os, "", status.evidence);
  if (std::string wrong = checker.getOutput(input, /*isOurs=*/false);
      !wrong.empty())
    printBlock(os, "mlir", wrong);
  os << "\n## Right result\n\nThis is one right output.\n";
  printBlock(os, "mlir", checker.getOutput(input, /*isOurs=*/true));
  return success();
}

} // namespace mlir::ext::detail
