//===- Profiler.h - Times attempts for a profile ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_INTERNAL_PROFILER_H
#define MLIR_EXT_REWRITE_INTERNAL_PROFILER_H

#include "mlir_ext/Rewrite/RewriteProfile.h"
#include "mlir_ext/Rewrite/internal/Attempt.h"

namespace mlir::ext::detail {

class Profiler : public AttemptObserver {
public:
  explicit Profiler(RewriteProfile &profile) : profile(profile) {}

  void begin(Rewrite /*rewrite*/, Operation * /*op*/) override {
    reason.clear();
    explaining = {};
    start = Clock::now();
  }

  LogicalResult end(Rewrite rewrite, bool succeeded) override {
    Clock::duration time = Clock::now() - start - explaining;
    profile.record(rewrite.getName(), start, time, succeeded, reason);
    return success();
  }

  void notifyMatchFailure(Location location,
                          function_ref<void(Diagnostic &)> explain) override {
    // A run without a profile would not spend this time.
    Clock::time_point before = Clock::now();
    Diagnostic diagnostic(location, DiagnosticSeverity::Remark);
    explain(diagnostic);
    reason = diagnostic.str();
    explaining += Clock::now() - before;
  }

private:
  using Clock = RewriteProfile::Clock;

  RewriteProfile &profile;
  Clock::time_point start;
  Clock::duration explaining{};
  std::string reason;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_INTERNAL_PROFILER_H
