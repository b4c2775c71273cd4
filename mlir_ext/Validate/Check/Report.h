//===- Report.h - What the check of a pipeline has found --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_CHECK_REPORT_H
#define MLIR_EXT_VALIDATE_CHECK_REPORT_H

#include "mlir_ext/Validate/Compare.h"

#include "llvm/Support/JSON.h"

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
  /// Why nothing could be checked, such as a pass that failed.
  std::string failure;
  int64_t numAgreeing = 0;
  int64_t numRuns = 0;
  std::vector<UncheckedFunction> unchecked;

  /// With `eachRewrite`: the rewrites whose result was executed and agreed.
  std::vector<std::string> validatedRewrites;
  /// The input, if the caller asked for it.
  std::string program;
};

/// Such as "input.mlir:3:8".
std::string describeLocation(Location location);

llvm::json::Value toJSON(const Report &report);
bool fromJSON(const llvm::json::Value &value, Report &report,
              llvm::json::Path path);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_CHECK_REPORT_H
