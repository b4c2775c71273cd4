//===- FoldGuards.h - Faults that any folder can have -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_FOLDGUARDS_H
#define MLIR_EXT_REWRITE_FOLDGUARDS_H

#include "mlir/IR/OpDefinition.h"

namespace mlir::ext::detail {

/// Clears those `constants` of the operands of `op` that its folder would take
/// for numbers of the operand's type, and so tells it that they are unknown:
///
///   ub.poison : i32                       unless it looks out for poison
///   llvm.mlir.undef : i32                 outside the dialect that made it
///   llvm.mlir.constant(1 : index) : i32   likewise
void screenConstants(Operation *op, MutableArrayRef<Attribute> constants);

/// Whether `results` can take the place of those of `op`. Each is a value of
/// the result's type, or a constant that is well formed and verifies with that
/// type.
bool fitsResults(Operation *op, ArrayRef<OpFoldResult> results);

/// What `Operation::fold` does, where no take-over can step in.
LogicalResult runFolders(Operation *op, ArrayRef<Attribute> operands,
                         SmallVectorImpl<OpFoldResult> &results);

struct PoisonFolding {};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_FOLDGUARDS_H
