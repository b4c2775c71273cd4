//===- VectorRangePatterns.h - Transfers and masks --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VECTOR_VECTORRANGEPATTERNS_H
#define MLIR_EXT_VECTOR_VECTORRANGEPATTERNS_H

#include "mlir_ext/Range/RangePattern.h"

namespace mlir::ext {

/// Marks transfers `in_bounds`, removes masks that are all true, and decides
/// comparisons of vectors. Canonicalization then makes masked accesses plain.
void populateVectorRangePatterns(RewritePatternSet &patterns,
                                 const RangeOptions &options = {});

void registerVectorRangePatterns(DialectRegistry &registry);

/// Emits a remark at each mask in `root` that is computed at run time, and at
/// each transfer that is not `in_bounds`, that says why.
void explainRemainingMasks(Operation *root, const RangeOptions &options = {});

} // namespace mlir::ext

#endif // MLIR_EXT_VECTOR_VECTORRANGEPATTERNS_H
