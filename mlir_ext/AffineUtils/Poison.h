//===- Poison.h - Values that are never poison ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_AFFINEUTILS_POISON_H
#define MLIR_EXT_AFFINEUTILS_POISON_H

#include "mlir/IR/AffineMap.h"
#include "mlir/IR/Value.h"

namespace mlir::ext::detail {

/// A division by a symbol gives poison unless that is positive.
bool dividesOnlyByConstants(AffineMap map);

/// Whether a short look at its history shows that `value` is not poison. The
/// arguments of a function are taken not to be.
bool isNeverPoison(Value value);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_AFFINEUTILS_POISON_H
