//===- Slices.h - What the rows for slices share ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_CORRECTIONS_SLICES_H
#define MLIR_EXT_UPSTREAM_CORRECTIONS_SLICES_H

#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/BuiltinTypes.h"

namespace mlir::ext::detail {

/// The constant among `entries`, and `kDynamic` for each other.
inline SmallVector<int64_t> getKnownValues(ArrayRef<OpFoldResult> entries) {
  return llvm::map_to_vector(entries, [](OpFoldResult entry) {
    return getConstantIntValue(entry).value_or(ShapedType::kDynamic);
  });
}

/// Whether a reshape has a size of 0, beside which the number of elements says
/// nothing of a dynamic size.
inline bool hidesSizeBehindZero(Operation *op) {
  auto type = cast<ShapedType>(op->getResult(0).getType());
  return !type.hasStaticShape() && llvm::is_contained(type.getShape(), 0);
}

} // namespace mlir::ext::detail

#endif // MLIR_EXT_UPSTREAM_CORRECTIONS_SLICES_H
