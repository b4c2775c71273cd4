//===- Promotion.h - Parallel dimensions of one point -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_AFFINE_INTERNAL_PROMOTION_H
#define MLIR_EXT_AFFINE_INTERNAL_PROMOTION_H

#include "mlir_ext/Range/RangeProver.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"

namespace mlir::ext::detail {

/// Drops the dimensions that have exactly one point. `loop` becomes what is
/// left, which may be null.
LogicalResult promoteUnitAxes(RewriterBase &rewriter, RangeProver &prover,
                              affine::AffineParallelOp &loop);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_AFFINE_INTERNAL_PROMOTION_H
