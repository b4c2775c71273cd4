//===- ShapeFlow.h - Whether a loop keeps a shape ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SCF_SHAPEFLOW_H
#define MLIR_EXT_SCF_SHAPEFLOW_H

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::ext::detail {

/// Whether each iteration is seen to yield, at `position`, a value with the
/// shape of the one that it got there, or one that is cast from `orCastFrom`.
bool keepsShape(scf::ForOp loop, unsigned position, Type orCastFrom = {});

} // namespace mlir::ext::detail

#endif // MLIR_EXT_SCF_SHAPEFLOW_H
