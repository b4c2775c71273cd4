//===- Conditions.h - Conditions at their uses ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_ARITH_CONDITIONS_H
#define MLIR_EXT_ARITH_CONDITIONS_H

#include "mlir_ext/Range/RangePattern.h"

namespace mlir::ext::detail {

/// Makes a constant of the first operand of `op`, an `i1`, if it is decided
/// there. More may be known there than where it was computed.
LogicalResult decideFirstOperand(Operation *op, PatternRewriter &rewriter,
                                 RangeProver &prover);

/// The same, for `addRangePattern`.
template <typename OpT>
LogicalResult decideConditionOf(OpT op, PatternRewriter &rewriter,
                                RangeProver &prover, const RangeOptions &) {
  return decideFirstOperand(op, rewriter, prover);
}

} // namespace mlir::ext::detail

#endif // MLIR_EXT_ARITH_CONDITIONS_H
