//===- Profiler.h - Times attempts for a profile ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_INTERNAL_PROFILER_H
#define MLIR_EXT_REWRITE_INTERNAL_PROFILER_H

#include "mlir_ext/Rewrite/RewriteProfile.h"
#include "mlir_ext/Rewrite/internal/Attempt.h"
#include "mlir_ext/Support/CpuTime.h"

namespace mlir::ext::detail {

/// Counts CPU time. To read that takes longer than most attempts do, so it goes
/// by the wall clock, and asks only after a stretch that is long enough for the
/// thread to have been put aside.
class Profiler : public AttemptObserver {
public:
  explicit Profiler(RewriteProfile &profile) : profile(profile) {}

  void begin(Rewrite /*rewrite*/, Operation * /*op*/) override {
    reason.clear();
    explaining = {};
    if (Clock::now() - lastEnd > kLongStretch)
      takeTimeAside();
    start = Clock::now();
  }

  LogicalResult end(Rewrite rewrite, bool succeeded) override {
    lastEnd = Clock::now();
    Clock::duration time = lastEnd - start - explaining;
    if (lastEnd - start > kLongStretch)
      time -= std::clamp(takeTimeAside(), Clock::duration(), time);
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
  static constexpr std::chrono::microseconds kLongStretch{20};

  /// For how long the thread has not run since the last call.
  Clock::duration takeTimeAside() {
    Clock::duration lag = Clock::now().time_since_epoch() - getThreadCpuTime();
    return lag - std::exchange(lastLag, lag);
  }

  RewriteProfile &profile;
  Clock::time_point start;
  Clock::time_point lastEnd;
  Clock::duration explaining{};
  /// How far the thread's clock was behind the wall clock.
  Clock::duration lastLag{};
  std::string reason;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_INTERNAL_PROFILER_H
