//===- RewriteTrace.h - Rewrites, kept for a diagnostic ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_INTERNAL_REWRITETRACE_H
#define MLIR_EXT_REWRITE_INTERNAL_REWRITETRACE_H

#include "mlir_ext/Rewrite/internal/Attempt.h"

#include "mlir/IR/Diagnostics.h"

namespace mlir::ext::detail {

/// Records the first few successful rewrites, with the op before and after.
class RewriteTrace : public AttemptObserver {
public:
  static constexpr unsigned kMaxSteps = 16;

  /// An op has to be printed before it is known whether the attempt succeeds,
  /// at a cost that follows the size of its function. So that is done only for
  /// the `expected` rewrites, and a limited number of times.
  explicit RewriteTrace(ArrayRef<Rewrite> expected) : expected(expected) {}

  void begin(Rewrite rewrite, Operation *op) override;
  LogicalResult end(Rewrite rewrite, bool succeeded) override;

  using AttemptObserver::notifyOperationReplaced;
  void notifyOperationReplaced(Operation *op, ValueRange values) override;
  void notifyOperationErased(Operation *op) override;

  size_t size() const { return steps.size(); }

  /// Emits `message` and the rewrites' names at the first rewritten op, with a
  /// note for each step. The trace must not be empty.
  void emit(DiagnosticSeverity severity, const Twine &message) const;

private:
  struct Step {
    Rewrite rewrite;
    LocationAttr location;
    std::string before;
    std::string after;
  };

  SmallVector<Rewrite> expected;
  unsigned printsLeft = 128;
  SmallVector<Step, 0> steps;
  Step current;
  /// The op being rewritten, or what has replaced it.
  Operation *subject = nullptr;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_INTERNAL_REWRITETRACE_H
