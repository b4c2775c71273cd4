//===- UnwrittenLanes.h - Masks of lanes that no one reads ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VECTOR_INTERNAL_UNWRITTENLANES_H
#define MLIR_EXT_VECTOR_INTERNAL_UNWRITTENLANES_H

#include "mlir_ext/Range/RangeProver.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace mlir::ext::detail {

/// A contraction or a reduction needs no mask along a parallel dimension if the
/// write of its result drops those lanes anyway.
///
///   %r = vector.mask (create_mask %m, %n, %k) { vector.contract }
///   vector.transfer_write %r, ..., (create_mask %m, %n)
///   ->  %r = vector.mask (create_mask %c4, %c16, %k) { vector.contract }
LogicalResult unmaskUnwrittenLanes(vector::MaskOp op, PatternRewriter &rewriter,
                                   RangeProver &prover, const RangeOptions &);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VECTOR_INTERNAL_UNWRITTENLANES_H
