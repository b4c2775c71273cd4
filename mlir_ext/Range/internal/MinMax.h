//===- MinMax.h - Which operands of a min can win ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_RANGE_INTERNAL_MINMAX_H
#define MLIR_EXT_RANGE_INTERNAL_MINMAX_H

#include "mlir_ext/Range/internal/Prover.h"

namespace mlir::ext::detail {

struct NeededOperands {
  /// In ascending order.
  SmallVector<unsigned, 4> positions;
  /// Whether one stays only because the prover gave up.
  bool isOutOfBudget = false;
};

/// The candidates that are enough to give the minimum, or the maximum, of all.
NeededOperands findNeededOperands(Prover &prover, Operation *at,
                                  ArrayRef<LinearForm> candidates, bool isMax);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_RANGE_INTERNAL_MINMAX_H
