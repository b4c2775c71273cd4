//===- Races.h - Finds data races in one order of threads -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_INTERPRETER_RACES_H
#define MLIR_EXT_VALIDATE_INTERPRETER_RACES_H

#include "mlir_ext/Validate/Interpreter/Storage.h"

namespace mlir::ext::detail {

/// Threads run one after another, and each access is stamped with the time. An
/// access is concurrent with one that was made after a loop around it began,
/// but before that loop's present iteration did.
class RaceDetector {
public:
  void enterLoop();
  /// Storages from `firstPrivate` on are the iteration's own.
  void startIteration(uint64_t firstPrivate);
  void leaveLoop();

  bool isWatching(const Storage &storage) const {
    return !loops.empty() && storage.number < loops.back().firstPrivate;
  }
  /// Returns whether this access, at an offset in the storage, races.
  bool noteAccess(const Storage &storage, int64_t offset, bool isWrite);

  bool isAtomic = false;

private:
  struct ParallelLoop {
    uint64_t start;
    uint64_t iteration;
    uint64_t firstPrivate;
  };
  struct Access {
    uint64_t time = 0;
    bool isAtomic = false;
  };
  struct History {
    Access write, read;
  };

  bool isConcurrent(const Access &access) const;

  SmallVector<ParallelLoop> loops;
  uint64_t clock = 0;
  DenseMap<std::pair<uint64_t, int64_t>, History> histories;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_INTERPRETER_RACES_H
