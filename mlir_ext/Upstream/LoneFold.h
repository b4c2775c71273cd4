//===- LoneFold.h - Corrects a fold outside a driver ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_LONEFOLD_H
#define MLIR_EXT_UPSTREAM_LONEFOLD_H

#include "mlir_ext/Rewrite/NarrowFold.h"

namespace mlir::ext::detail {

/// Has `folder` fold `op` unless a correction would keep our drivers from it.
/// `operands` may hold more than the IR shows, as under `--sccp`. No fold of
/// ours takes the place of one that is skipped.
LogicalResult foldCorrectly(Operation *op, ArrayRef<Attribute> operands,
                            SmallVectorImpl<OpFoldResult> &results,
                            Folder folder);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_UPSTREAM_LONEFOLD_H
