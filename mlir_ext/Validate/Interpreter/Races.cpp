//===- Races.cpp - Finds data races in one order of threads ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Interpreter/Races.h"

namespace mlir::ext::detail {

void RaceDetector::enterLoop() {
  ++clock;
  loops.push_back({clock, clock, 0});
}

void RaceDetector::startIteration(uint64_t firstPrivate) {
  loops.back().iteration = ++clock;
  loops.back().firstPrivate = firstPrivate;
}

void RaceDetector::leaveLoop() {
  loops.pop_back();
  if (loops.empty())
    histories.clear();
}

bool RaceDetector::isConcurrent(const Access &access) const {
  return llvm::any_of(loops, [&](const ParallelLoop &loop) {
    return access.time >= loop.start && access.time < loop.iteration;
  });
}

bool RaceDetector::noteAccess(const Storage &storage, int64_t offset,
                              bool isWrite) {
  History &history = histories[{storage.number, offset}];
  auto conflicts = [&](const Access &earlier) {
    return isConcurrent(earlier) && !(earlier.isAtomic && isAtomic);
  };
  bool races = conflicts(history.write) || (isWrite && conflicts(history.read));
  // Of two accesses, keep the one that more later ones conflict with.
  Access &kept = isWrite ? history.write : history.read;
  if (kept.time < loops.front().start || (kept.isAtomic && !isAtomic) ||
      (!isConcurrent(kept) && kept.isAtomic == isAtomic))
    kept = {clock, isAtomic};
  return races;
}

} // namespace mlir::ext::detail
