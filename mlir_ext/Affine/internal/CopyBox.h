//===- CopyBox.h - The part of a memref that a nest uses --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_AFFINE_INTERNAL_COPYBOX_H
#define MLIR_EXT_AFFINE_INTERNAL_COPYBOX_H

#include "mlir_ext/Affine/CopyGeneration.h"
#include "mlir_ext/Affine/internal/CopySafety.h"
#include "mlir_ext/AffineUtils/AppliedMap.h"

namespace mlir::ext::detail {

struct CopyBox {
  CopyCandidate candidate;
  /// The first index in each dimension, over values from outside the nest.
  AppliedMap origin;
  SmallVector<int64_t> shape;
  bool isWritten = false;
  /// Whether the nest is sure to access every element, and to store to it.
  bool isAllAccessed = false;
  bool isAllStored = false;
  /// Whether the nest stores every element and loads none.
  bool isOverwritten = false;
  /// Whether the box provably lies inside the memref.
  bool isInside = false;
};

/// A box of constant shape that holds every element that the accesses reach.
std::optional<CopyBox> findBox(RangeProver &prover, affine::AffineForOp nest,
                               const CopyCandidate &candidate);

/// Makes the nest work on a copy of the box. `rewriter` creates every new op.
void emitCopies(RewriterBase &rewriter, affine::AffineForOp nest,
                const CopyBox &box, const CopyOptions &options);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_AFFINE_INTERNAL_COPYBOX_H
