//===- RewriteTrace.cpp - Rewrites, kept for a diagnostic -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/internal/RewriteTrace.h"

#include "mlir_ext/Support/Printing.h"

#include "llvm/ADT/StringExtras.h"

namespace mlir::ext::detail {

void RewriteTrace::begin(Rewrite rewrite, Operation *op) {
  subject = op;
  current = {rewrite, op->getLoc(), "", "(erased)"};
  if (printsLeft == 0 || steps.size() == kMaxSteps ||
      !llvm::is_contained(expected, rewrite))
    return;
  --printsLeft;
  current.before = printBriefly(op);
}

LogicalResult RewriteTrace::end(Rewrite rewrite, bool succeeded) {
  if (!succeeded || steps.size() == kMaxSteps ||
      rewrite.kind == Rewrite::Kind::Constant)
    return success();
  if (subject)
    current.after = printBriefly(subject);
  steps.push_back(std::move(current));
  return success();
}

void RewriteTrace::notifyOperationReplaced(Operation *op, ValueRange values) {
  if (op != subject || values.empty() || !values.front())
    return;
  subject = values.front().getDefiningOp();
  current.after = "(replaced by a block argument)";
}

void RewriteTrace::notifyOperationErased(Operation *op) {
  if (op == subject)
    subject = nullptr;
}

void RewriteTrace::emit(DiagnosticSeverity severity,
                        const Twine &message) const {
  assert(!steps.empty() && "there is no op to report at");
  SmallVector<std::string> names;
  for (const Step &step : steps)
    if (std::string name = step.rewrite.getName();
        !llvm::is_contained(names, name))
      names.push_back(std::move(name));
  Location location = steps.front().location;
  InFlightDiagnostic diagnostic = severity == DiagnosticSeverity::Error
                                      ? emitError(location)
                                      : emitWarning(location);
  diagnostic << message << ": " << llvm::join(names, ", ");
  for (const Step &step : steps) {
    Diagnostic &note = diagnostic.attachNote(Location(step.location));
    note << step.rewrite.getName();
    if (!step.before.empty())
      note << "\n  before: " << step.before;
    note << "\n  after:  " << step.after;
  }
}

} // namespace mlir::ext::detail
