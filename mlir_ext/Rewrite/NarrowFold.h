//===- NarrowFold.h - Folds at the width of an index ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_NARROWFOLD_H
#define MLIR_EXT_REWRITE_NARROWFOLD_H

#include "mlir/IR/OpDefinition.h"

namespace mlir::ext::detail {

/// `value` with each index in it as the sign extension of its low `width` bits.
Attribute wrapIndices(Attribute value, unsigned width);

using Folder = function_ref<LogicalResult(Operation *, ArrayRef<Attribute>,
                                          SmallVectorImpl<OpFoldResult> &)>;

/// Has `folder` fold `op` where an index has only `width` bits. An op that
/// works on integers of any width is folded as a copy on integers of that one.
LogicalResult foldAtWidth(unsigned width, Operation *op,
                          ArrayRef<Attribute> operands,
                          SmallVectorImpl<OpFoldResult> &results,
                          Folder folder);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_NARROWFOLD_H
