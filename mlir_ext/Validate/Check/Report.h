//===- Report.h - What the check of a pipeline has found --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_CHECK_REPORT_H
#define MLIR_EXT_VALIDATE_CHECK_REPORT_H

#include "mlir_ext/Validate/Compare.h"

namespace mlir::ext::detail {

/// The first thing that went wrong.
struct Finding {
  /// Such as "changes what @f computes" or "crashes".
  std::string symptom;
  /// The pass with its options, and the pattern or folder in it, if known.
  std::string pass;
  std::string rewrite;
  std::string location;
  /// The function around the fault. There is no `after` for a crash.
  std::string before;
  std::string after;
  /// The input and both results, or the verifier's message.
  std::string explanation;
  /// If the caller asked for it: the module as the pass got it, and a pipeline
  /// of that pass alone.
  std::string passInput = "";
  std::string passAlone = "";

  /// The same for any program with this fault: the rewrite or else the pass,
  /// and the kind of symptom.
  std::string getKind() const;
  void print(raw_ostream &os) const;
};

struct UncheckedFunction {
  std::string name;
  std::string location;
  std::string explanation;
  std::string unsupported;
};

/// It holds only text, so that it can be sent from one process to another.
struct Report {
  /// The `failure` that is a pass's doing, and not the validator's.
  static constexpr const char *kPipelineFailed = "the pipeline failed";

  /// Counts the functions that agree, and lists those that are unchecked.
  void addVerdicts(ArrayRef<Verdict> verdicts);

  std::optional<Finding> finding;
  /// Where two files are compared, one for each further function.
  std::vector<Finding> moreFindings;
  /// Why nothing could be checked, such as a pass that failed.
  std::string failure;
  int64_t numAgreeing = 0;
  int64_t numRuns = 0;
  std::vector<UncheckedFunction> unchecked;
  /// A line for each pass that ran, and for each function with too few runs.
  std::vector<std::string> passVerdicts;
  std::vector<std::string> shortfalls;

  /// With `eachRewrite`: the rewrites that succeeded, and those of them whose
  /// result was executed and agreed.
  std::vector<std::string> firedRewrites;
  std::vector<std::string> validatedRewrites;
  /// The input, if the caller asked for it.
  std::string program;
};

/// Without large constants.
std::string printForReport(Operation *op);

/// Such as "input.mlir:3:8".
std::string describeLocation(Location location);

std::string pack(Report report);
Report unpackReport(StringRef bytes);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_CHECK_REPORT_H
