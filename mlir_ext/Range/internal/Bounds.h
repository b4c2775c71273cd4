//===- Bounds.h - Questions about lists of bounds ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_RANGE_INTERNAL_BOUNDS_H
#define MLIR_EXT_RANGE_INTERNAL_BOUNDS_H

#include "mlir_ext/Range/internal/Prover.h"

namespace mlir::ext::detail {

struct Contenders {
  /// In ascending order.
  SmallVector<unsigned, 4> positions;
  /// Whether one stays only because the prover gave up.
  bool isOutOfBudget = false;
};

/// The candidates that are enough to give the minimum, or the maximum, of all.
Contenders findContenders(Prover &prover, Operation *at,
                          ArrayRef<Quantity> candidates, bool isMax);

/// `map` with only those results, and without the divisions that are decided.
AffineMap simplifyExtremum(Prover &prover, Operation *at, AffineMap map,
                           ValueRange operands, bool isMax);

/// The values from the largest of `lower`, in steps, up to but not including
/// the smallest of `upper`.
struct LoopAxis {
  SmallVector<Quantity, 2> lower;
  SmallVector<Quantity, 2> upper;
  Quantity step;

  void describeInductionVariable(ValueFacts &facts) const;
  void describeBody(GuardFacts &facts) const;

  bool neverRuns(Prover &prover, Operation *loop) const;
  bool alwaysRuns(Prover &prover, Operation *loop) const;
  bool runsAtMostOnce(Prover &prover, Operation *loop) const;
  bool runsOnce(Prover &prover, Operation *loop) const {
    return runsAtMostOnce(prover, loop) && alwaysRuns(prover, loop);
  }
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_RANGE_INTERNAL_BOUNDS_H
