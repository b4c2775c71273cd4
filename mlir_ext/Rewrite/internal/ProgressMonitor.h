//===- ProgressMonitor.h - Measures the work of a run -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_INTERNAL_PROGRESSMONITOR_H
#define MLIR_EXT_REWRITE_INTERNAL_PROGRESSMONITOR_H

#include "mlir_ext/Rewrite/internal/Attempt.h"
#include "mlir_ext/Rewrite/internal/Extent.h"
#include "mlir_ext/Support/CycleDetector.h"

#include <array>
#include <optional>

namespace mlir::ext::detail {

/// Recognizes cycles and endless growth. A cycle shows as an ever longer chain
/// of rewrites that each cause the next, and is proved by the IR returning to
/// an earlier state. Until such a chain appears, this only counts.
class ProgressMonitor {
public:
  /// The shortest chain that is examined.
  static constexpr unsigned kSuspiciousChain = 64;

  void start(uint64_t workLimit) {
    *this = {};
    limit = workLimit;
  }

  void noteCreated() {
    ++growth;
    ++work;
  }
  void noteErased() { --growth; }

  /// Returns the length of the cycle that this rewrite closes, or 0.
  uint64_t noteRewrite(Rewrite rewrite, unsigned chainLength,
                       const Extent &extent) {
    recent[numRewrites++ % recent.size()] = rewrite;
    ++work;
    if (LLVM_LIKELY(chainLength < shortestExamined && !watch))
      return 0;
    return examine(rewrite, chainLength, extent);
  }

  void stopChecking() {
    stopLookingForCycles();
    nextCheckpoint = std::numeric_limits<uint64_t>::max();
  }

  void stopLookingForCycles() {
    shortestExamined = std::numeric_limits<unsigned>::max();
    watch.reset();
  }

  /// Says which limit has been passed, if any. `next` is about to be visited.
  std::optional<std::string> findPassedLimit(Operation *next,
                                             const Extent &extent) {
    if (LLVM_LIKELY(work < nextCheckpoint))
      return std::nullopt;
    return checkLimits(next, extent);
  }

  uint64_t getNumRewrites() const { return numRewrites; }
  int64_t getGrowth() const { return growth; }
  ArrayRef<Rewrite> getRecentRewrites() const {
    return ArrayRef(recent).take_front(numRewrites);
  }

private:
  static constexpr uint64_t kCheckpointDistance = 256;

  /// A cycle would come back to this rewrite with the IR at this size, so only
  /// then is the IR hashed.
  struct Watch {
    Rewrite rewrite;
    int64_t growth;
    uint64_t lastStep;
    CycleDetector states{std::numeric_limits<uint64_t>::max()};
    std::optional<int64_t> hashesLeft = std::nullopt;
  };

  uint64_t examine(Rewrite rewrite, unsigned chainLength, const Extent &extent);
  std::optional<std::string> checkLimits(Operation *next, const Extent &extent);

  uint64_t limit = 0;
  uint64_t numRewrites = 0;
  uint64_t work = 0;
  uint64_t nextCheckpoint = kCheckpointDistance;
  int64_t growth = 0;
  unsigned shortestExamined = kSuspiciousChain;
  int64_t lastMeasuredSize = 0;
  std::optional<Watch> watch;
  std::optional<uint64_t> initialSize;
  std::optional<unsigned> deepestAllowed;
  std::array<Rewrite, 8> recent;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_INTERNAL_PROGRESSMONITOR_H
