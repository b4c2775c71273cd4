//===- MapUses.h - The maps of any affine op --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_AFFINE_INTERNAL_MAPUSES_H
#define MLIR_EXT_AFFINE_INTERNAL_MAPUSES_H

#include "mlir_ext/Affine/internal/Loops.h"

namespace mlir::ext::detail {

/// The attribute of an op whose last operands are the operands of one map, or
/// null for any other op.
StringAttr getSoleMapName(OperationName name);

/// Of an op for which `name` is that attribute.
inline AffineMap getSoleMap(Operation *op, StringAttr name) {
  return cast<AffineMapAttr>(op->getAttr(name)).getValue();
}
void setSoleMap(Operation *op, StringAttr name, const AppliedMap &applied);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_AFFINE_INTERNAL_MAPUSES_H
