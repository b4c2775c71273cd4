//===- LoopRange.h - The values of an induction variable --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_RANGE_LOOPRANGE_H
#define MLIR_EXT_RANGE_LOOPRANGE_H

#include "mlir_ext/Range/RangeFacts.h"

namespace mlir::ext {

/// The values from the largest of `lower`, in steps, up to but not including
/// the smallest of `upper`. The loop is undefined unless the step is positive.
struct LoopRange {
  /// For the fact sources of a loop op.
  void describeInductionVariable(ValueFacts &facts) const;
  void describeBody(GuardFacts &facts) const;

  bool neverRuns(RangeQueries &prover, Operation *loop) const;
  /// Quantities that are all non-negative exactly if the loop runs.
  SmallVector<Quantity, 4> getRunConditions(RangeQueries &prover) const;
  bool alwaysRuns(RangeQueries &prover, Operation *loop) const;
  bool runsAtMostOnce(RangeQueries &prover, Operation *loop) const;

  SmallVector<Quantity, 2> lower;
  SmallVector<Quantity, 2> upper;
  Quantity step;
};

} // namespace mlir::ext

#endif // MLIR_EXT_RANGE_LOOPRANGE_H
