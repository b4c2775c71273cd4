//===- Divisions.h - Divisions that ranges simplify -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_ARITH_INTERNAL_DIVISIONS_H
#define MLIR_EXT_ARITH_INTERNAL_DIVISIONS_H

#include "mlir_ext/Range/RangeProver.h"

namespace mlir::ext::detail {

/// Replaces a division or a remainder of `arith` or `index` with a constant,
/// with a value that its dividend was made from, or with a cheaper division.
///
///   divui(j, 4)          ->  0    if 0 <= j < 4
///   remui(i * 4 + j, 4)  ->  j    likewise, if the sum does not wrap
LogicalResult simplifyDivision(Operation *op, PatternRewriter &rewriter,
                               RangeProver &prover);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_ARITH_INTERNAL_DIVISIONS_H
