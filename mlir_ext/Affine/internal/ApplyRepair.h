//===- ApplyRepair.h - Keeps affine.apply valid -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_AFFINE_INTERNAL_APPLYREPAIR_H
#define MLIR_EXT_AFFINE_INTERNAL_APPLYREPAIR_H

#include "mlir/IR/PatternMatch.h"

namespace mlir::ext::detail {

/// Any fold can turn an opaque operand into an induction variable. Where an
/// `affine.apply` then multiplies or divides by a dimension, this computes it
/// with `arith` ops.
void populateApplyRepairPatterns(RewritePatternSet &patterns);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_AFFINE_INTERNAL_APPLYREPAIR_H
