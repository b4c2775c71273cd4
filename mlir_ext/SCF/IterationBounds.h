//===- IterationBounds.h - Bounds for all iterations ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SCF_ITERATIONBOUNDS_H
#define MLIR_EXT_SCF_ITERATIONBOUNDS_H

#include "mlir_ext/AffineUtils/BoundSearch.h"
#include "mlir_ext/Range/RangeProver.h"

namespace mlir::ext::detail {

/// Bounds an index that a loop computes by values from before the loop. The
/// bounds are safe to compute there, but mean nothing if the index is not.
class IterationBounds final : public BoundSearch {
public:
  IterationBounds(MLIRContext *context, RangeProver &prover)
      : BoundSearch(context, IfStuck::Fail), prover(prover) {}

  /// Up to `count` upper bounds of `value` over all iterations of `loop`, with
  /// a constant first if the prover has one. Each is the largest result of its
  /// map, whose operands are dimensions.
  SmallVector<AppliedMap> findUpperBounds(Operation *loop, Value value,
                                          size_t count);

private:
  bool hasToGo(Value value) override { return isInside(value, loop); }
  Ends getEnds(Value value) override;
  AffineExpr importOrFold(Value value);
  SmallVector<AffineExpr, 2> importOrFold(const AppliedMap &applied);

  RangeProver &prover;
  Operation *loop = nullptr;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_SCF_ITERATIONBOUNDS_H
