//===- RewriteProfile.h - Where a driver's time goes ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_REWRITEPROFILE_H
#define MLIR_EXT_REWRITE_REWRITEPROFILE_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringMap.h"

#include <chrono>
#include <mutex>
#include <vector>

namespace llvm::json {
class Array;
} // namespace llvm::json

namespace mlir::ext {
namespace detail {
class PipelineProfile;
class Profiler;
} // namespace detail

/// Attempts, successes, CPU time and reasons for failing, by pattern and by
/// folder. Point `DriverConfig::profile` at it; any number of runs and threads
/// add up.
class RewriteProfile {
public:
  /// A table for people, slowest first.
  void printTable(raw_ostream &os) const;

  /// The same as JSON.
  void printJson(raw_ostream &os) const;

  /// The first 500,000 attempts in Chrome's trace format, for Perfetto.
  void printTrace(raw_ostream &os) const;

private:
  friend class detail::PipelineProfile;
  friend class detail::Profiler;
  using Clock = std::chrono::steady_clock;

  struct Totals {
    uint64_t attempts = 0;
    uint64_t successes = 0;
    Clock::duration time{};
    llvm::StringMap<uint64_t> reasons;
  };
  using Row = llvm::StringMapEntry<Totals>;

  struct Event {
    const Row *row;
    Clock::time_point start;
    Clock::duration time;
    uint64_t thread;
    bool succeeded;
  };

  void record(StringRef name, Clock::time_point start, Clock::duration time,
              bool succeeded, StringRef reason);
  std::vector<const Row *> getSlowestFirst() const;
  llvm::json::Array listRewrites() const;

  mutable std::mutex mutex;
  llvm::StringMap<Totals> rows;
  std::vector<Event> events;
  bool keepsEvents = true;
  uint64_t numDroppedEvents = 0;
};

} // namespace mlir::ext

#endif // MLIR_EXT_REWRITE_REWRITEPROFILE_H
