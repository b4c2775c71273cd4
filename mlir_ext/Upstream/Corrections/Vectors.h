//===- Vectors.h - What the rows for vectors share --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_CORRECTIONS_VECTORS_H
#define MLIR_EXT_UPSTREAM_CORRECTIONS_VECTORS_H

#include "mlir_ext/Upstream/internal/Conditions.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace mlir::ext::detail {

/// Whether an operand or a result of `op` is scalable. Many of upstream's
/// rewrites take `[4]` for 4, and `[1]` for a dimension that can be dropped.
inline bool touchesScalable(Operation *op) {
  return llvm::any_of(op->getOperandTypes(), isScalable) ||
         llvm::any_of(op->getResultTypes(), isScalable);
}

inline bool isInMask(Operation *op) {
  return isa_and_present<vector::MaskOp>(op->getParentOp());
}

} // namespace mlir::ext::detail

#endif // MLIR_EXT_UPSTREAM_CORRECTIONS_VECTORS_H
