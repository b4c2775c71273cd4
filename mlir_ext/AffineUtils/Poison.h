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

/// A loop over poison is undefined, so its variable never is poison.
bool isInductionVariable(Value value);

/// Whether a short look at its history shows that `value` is not poison. A
/// caller may pass poison for any argument that is not `llvm.noundef`.
///
/// With `at`, it has to hold only where that op runs. So it also does if poison
/// would be undefined at that op, or at one that has run before.
bool isNeverPoison(Value value, Operation *at = nullptr);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_AFFINEUTILS_POISON_H
