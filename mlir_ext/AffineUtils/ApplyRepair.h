//===- ApplyRepair.h - Keeps affine.apply valid -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_AFFINEUTILS_APPLYREPAIR_H
#define MLIR_EXT_AFFINEUTILS_APPLYREPAIR_H

#include "mlir/Dialect/Affine/IR/AffineOps.h"

namespace mlir::ext::detail {

/// An `affine.apply` accepts any index as a symbol, except a dimension. So it
/// becomes invalid when a rewrite elsewhere turns an opaque operand into one.
/// This makes such a symbol a dimension of the map. Where the map multiplies or
/// divides by it, `op` is replaced with `arith` ops. Fails if `op` is valid.
LogicalResult repairApply(RewriterBase &rewriter, affine::AffineApplyOp op);

/// Repairs every `affine.apply` in `root`.
void repairApplies(RewriterBase &rewriter, Operation *root);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_AFFINEUTILS_APPLYREPAIR_H
