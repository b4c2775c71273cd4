//===- WatchedOps.h - Ops that have not been edited -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SUPPORT_WATCHEDOPS_H
#define MLIR_EXT_SUPPORT_WATCHEDOPS_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/DenseSet.h"

namespace mlir::ext::detail {

/// The ops that a cache was made from. An edit of any one ends the watch on
/// all.
class WatchedOps {
public:
  void add(Operation *op) { ops.insert(op); }
  /// It changes whenever the watch ends.
  uint64_t getVersion() const { return version; }

  /// Call when `op` is modified or erased.
  void noteEdit(Operation *op) {
    if (!ops.empty() && ops.contains(op))
      clear();
  }
  void clear() {
    ops.clear();
    ++version;
  }

private:
  DenseSet<Operation *> ops;
  uint64_t version = 0;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_SUPPORT_WATCHEDOPS_H
