//===- ApplyRepair.h - Keeps affine.apply valid -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_AFFINEUTILS_APPLYREPAIR_H
#define MLIR_EXT_AFFINEUTILS_APPLYREPAIR_H

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::ext::detail {

/// An `affine.apply` accepts any index as a symbol, except a dimension. So it
/// becomes invalid when a rewrite elsewhere turns an opaque operand into one.
bool hasInvalidSymbol(affine::AffineApplyOp op);

/// Makes such a symbol a dimension of the map. Where the map multiplies or
/// divides by it, `op` is replaced with `arith` ops. Fails if `op` is valid.
///
///   apply ()[s0] -> (s0 + 1) [%i]  ->  apply (d0) -> (d0 + 1) (%i)
LogicalResult repairApply(RewriterBase &rewriter, affine::AffineApplyOp op);

/// Subscripts and parallel bounds print their operands by name, so one that is
/// both a dimension and a symbol may not parse again. This makes it a symbol
/// throughout. Fails if `op`, which may be any op, has no such operand.
///
///   %m[%n + symbol(%n)]  ->  %m[symbol(%n) * 2]
LogicalResult repairSubscripts(RewriterBase &rewriter, Operation *op);

/// Makes both repairs on every op in `root`.
void repairAffineOps(RewriterBase &rewriter, Operation *root);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_AFFINEUTILS_APPLYREPAIR_H
