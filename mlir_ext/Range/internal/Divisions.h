//===- Divisions.h - Removing divisions from maps ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_RANGE_INTERNAL_DIVISIONS_H
#define MLIR_EXT_RANGE_INTERNAL_DIVISIONS_H

#include "mlir_ext/Range/internal/Prover.h"

namespace mlir::ext::detail {

/// `map` without the divisions that algebra, ranges or strides decide at `at`.
AffineMap removeDivisions(Prover &prover, Operation *at, AffineMap map,
                          ValueRange operands);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_RANGE_INTERNAL_DIVISIONS_H
