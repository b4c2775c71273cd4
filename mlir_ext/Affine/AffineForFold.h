//===- AffineForFold.h - The affine.for fold --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_AFFINE_AFFINEFORFOLD_H
#define MLIR_EXT_AFFINE_AFFINEFORFOLD_H

#include "mlir/Dialect/Affine/IR/AffineOps.h"

namespace mlir::ext {

/// Gives the results of a loop that never runs, or of an empty loop whose
/// results all are existing values or constants. It changes no IR, and fails
/// for a loop without results.
LogicalResult foldAffineFor(affine::AffineForOp loop,
                            SmallVectorImpl<OpFoldResult> &results);

/// Attaches that fold. Our drivers run it before upstream's; elsewhere it runs
/// where upstream's declines. In our drivers this also keeps upstream's affine
/// folders and patterns off the input that they get wrong.
void registerAffineFoldExtension(DialectRegistry &registry);

/// What a fold cannot do: erase a loop without results that never runs, compute
/// the last value of an induction variable, and drop invariant `iter_args`.
void populateAffineForFoldPatterns(RewritePatternSet &patterns);

} // namespace mlir::ext

#endif // MLIR_EXT_AFFINE_AFFINEFORFOLD_H
