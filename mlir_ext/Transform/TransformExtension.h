//===- TransformExtension.h - Ops for the transform dialect -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_TRANSFORM_TRANSFORMEXTENSION_H
#define MLIR_EXT_TRANSFORM_TRANSFORMEXTENSION_H

#include "mlir/IR/DialectRegistry.h"

namespace mlir::ext {

/// Adds `transform.ext.simplify_loops`, `transform.ext.split_loops` and
/// `transform.apply_patterns.ext.range_canonicalization`, with all the
/// extensions that they use.
void registerTransformExtension(DialectRegistry &registry);

} // namespace mlir::ext

#endif // MLIR_EXT_TRANSFORM_TRANSFORMEXTENSION_H
