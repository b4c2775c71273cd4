//===- CycleDetector.h - Finds a state that recurs --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SUPPORT_CYCLEDETECTOR_H
#define MLIR_EXT_SUPPORT_CYCLEDETECTOR_H

#include <cstdint>
#include <optional>

namespace mlir::ext::detail {

/// Tells when a sequence of states returns to an earlier one, by Brent's
/// method: it keeps one state, and takes a newer one ever less often.
class CycleDetector {
public:
  /// The first state is compared with the `patience` states after it.
  explicit CycleDetector(uint64_t patience = 1) : patience(patience) {}

  /// Takes the hash of the state after `step` steps. Returns the number of
  /// steps since the same state was seen, or 0.
  uint64_t observe(uint64_t hash, uint64_t step) {
    if (keptHash == hash)
      return step - keptStep;
    if (keptHash && ++numCompared < patience)
      return 0;
    if (keptHash)
      patience *= 2;
    keptHash = hash;
    keptStep = step;
    numCompared = 0;
    return 0;
  }

private:
  std::optional<uint64_t> keptHash;
  uint64_t keptStep = 0;
  uint64_t numCompared = 0;
  uint64_t patience;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_SUPPORT_CYCLEDETECTOR_H
