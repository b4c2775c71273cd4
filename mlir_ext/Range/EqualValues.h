//===- EqualValues.h - Finds a value that the IR has already ----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_RANGE_EQUALVALUES_H
#define MLIR_EXT_RANGE_EQUALVALUES_H

#include "mlir_ext/Range/RangeQueries.h"

namespace mlir::ext::detail {

/// `source`, or a value that it is a sum or a product of, if that provably
/// equals `wanted` at `at`. It is poison only if `source` is.
Value findEqualPart(RangeQueries &prover, Operation *at, Value source,
                    const Quantity &wanted);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_RANGE_EQUALVALUES_H
