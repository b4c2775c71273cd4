//===- EqualValues.h - Finds a value that the IR has already ----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_RANGE_EQUALVALUES_H
#define MLIR_EXT_RANGE_EQUALVALUES_H

#include "mlir_ext/Range/RangeQueries.h"

namespace mlir::ext::detail {

// What these find is poison only if the value that they start from is.

/// An operand of `op`, or a value that one is summed, packed or cast from, that
/// provably equals `result`. Of a division, a shift or a delinearization, only
/// the first operand counts.
Value findEqualPart(RangeQueries &prover, Value result);

/// For a sum with a remainder in it, the dividend, if that equals the sum.
///
///   (x / 7) * 7 + x % 7  ->  x
Value findRejoined(RangeQueries &prover, Operation *sum);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_RANGE_EQUALVALUES_H
