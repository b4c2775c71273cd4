//===- TensorRangePatterns.h - Pads that add nothing ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_TENSOR_TENSORRANGEPATTERNS_H
#define MLIR_EXT_TENSOR_TENSORRANGEPATTERNS_H

#include "mlir_ext/Range/RangePattern.h"

namespace mlir::ext {

/// Removes a `tensor.pad` that adds nothing, and makes static each amount that
/// is 0.
void populateTensorRangePatterns(RewritePatternSet &patterns,
                                 const RangeOptions &options = {});

void registerTensorRangePatterns(DialectRegistry &registry);

} // namespace mlir::ext

#endif // MLIR_EXT_TENSOR_TENSORRANGEPATTERNS_H
