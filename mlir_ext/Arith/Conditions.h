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
///
///   scf.if %c {...}  ->  scf.if %true {...}
LogicalResult decideFirstOperand(Operation *op, PatternRewriter &rewriter,
                                 RangeProver &prover);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_ARITH_CONDITIONS_H
