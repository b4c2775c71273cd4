//===- ForFold.h - The affine.for fold --------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_AFFINE_FORFOLD_H
#define MLIR_EXT_AFFINE_FORFOLD_H

#include "mlir/Dialect/Affine/IR/AffineOps.h"

namespace mlir::ext {

/// Gives the results of a loop that never runs, or of an empty loop whose
/// results all are existing values or constants. It changes no IR, and fails
/// for a loop without results.
///
///   %r = affine.for %i = 0 to 8 iter_args(%a = %x) { affine.yield %i }  ->  7
LogicalResult foldAffineFor(affine::AffineForOp loop,
                            SmallVectorImpl<OpFoldResult> &results);

/// What a fold cannot do: erase a loop without results that never runs, compute
/// the last value of an induction variable, and drop invariant `iter_args`.
void populateAffineForFoldPatterns(RewritePatternSet &patterns);

} // namespace mlir::ext

#endif // MLIR_EXT_AFFINE_FORFOLD_H
