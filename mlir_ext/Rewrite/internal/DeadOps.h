//===- DeadOps.h - Whether an unused op can go ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_INTERNAL_DEADOPS_H
#define MLIR_EXT_REWRITE_INTERNAL_DEADOPS_H

#include "mlir_ext/Rewrite/DriverConfig.h"
#include "mlir_ext/Rewrite/internal/OpTable.h"

#include "llvm/ADT/DenseSet.h"

namespace mlir::ext::detail {

/// Agrees with `wouldOpBeTriviallyDead`, but remembers which ops hold an
/// effect, so that asking about every level of a nest takes linear time.
class DeadOpOracle {
public:
  DeadOpOracle(OpTable &table, const DriverConfig &config)
      : table(table), config(config) {}

  bool isRemovable(Operation *op, const OpInfo &info);

  /// Call when the contents of `op` have changed, or it is erased.
  void forget(Operation *op) { holdsEffect.erase(op); }
  void forgetAll() { holdsEffect.clear(); }

private:
  bool mustStay(Operation *op, const OpInfo &info) const;

  OpTable &table;
  const DriverConfig &config;
  DenseSet<Operation *> holdsEffect;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_INTERNAL_DEADOPS_H
