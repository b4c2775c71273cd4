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

/// The pieces of a split loop pass their accumulator on like this once it has
/// been hoisted. Upstream forwards it only if there is no mask.
///
///   %u = vector.transfer_write %v, %t[%i], %mask
///   vector.transfer_read %u[%i], %pad, %mask  ->  select(%mask, %v, %pad)
LogicalResult forwardMaskedWrite(vector::TransferReadOp read,
                                 PatternRewriter &rewriter, RangeProver &,
                                 const RangeOptions &);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VECTOR_INTERNAL_UNWRITTENLANES_H
