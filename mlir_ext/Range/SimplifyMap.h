//===- SimplifyMap.h - Affine maps under known ranges -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_RANGE_SIMPLIFYMAP_H
#define MLIR_EXT_RANGE_SIMPLIFYMAP_H

#include "mlir_ext/Range/RangeQueries.h"

namespace mlir::ext {

// Each gives a map over the same operands, for the op `at` that evaluates it.

/// `map` without the divisions that algebra, ranges or strides decide.
AffineMap removeDivisions(RangeQueries &prover, Operation *at, AffineMap map,
                          ValueRange operands);

/// That, with only the results that are needed to give the minimum, or the
/// maximum, of all.
AffineMap simplifyExtremum(RangeQueries &prover, Operation *at, AffineMap map,
                           ValueRange operands, bool isMax);

} // namespace mlir::ext

#endif // MLIR_EXT_RANGE_SIMPLIFYMAP_H
