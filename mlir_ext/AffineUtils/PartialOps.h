//===- PartialOps.h - Ops that upstream hoists too freely -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_AFFINEUTILS_PARTIALOPS_H
#define MLIR_EXT_AFFINEUTILS_PARTIALOPS_H

#include "mlir/IR/Operation.h"

namespace mlir::ext::detail {

/// The ops in `root` that upstream takes to be safe to run anywhere, although
/// some operands make them undefined: divisions, and accesses of a tensor.
SmallVector<Operation *> findPartialOps(Operation *root);

/// The loops out of which upstream may hoist `op`, alone or in an op around it,
/// from the inside out. Without `ifUnsure`, a search that is cut short finds
/// none.
SmallVector<Operation *> findLoopsLeft(Operation *op, bool ifUnsure = true);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_AFFINEUTILS_PARTIALOPS_H
