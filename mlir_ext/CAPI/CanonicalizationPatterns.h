//===- CanonicalizationPatterns.h - Those patterns, for C ---------*- C -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_CAPI_CANONICALIZATIONPATTERNS_H
#define MLIR_EXT_CAPI_CANONICALIZATIONPATTERNS_H

#include "mlir-c/Rewrite.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The patterns of `ext-canonicalize`, for the dialects that `context` has
/// loaded by now. Free them with `mlirFrozenRewritePatternSetDestroy`.
MLIR_CAPI_EXPORTED MlirFrozenRewritePatternSet
mlirExtCanonicalizationPatternsCreate(MlirContext context);

#ifdef __cplusplus
}
#endif

#endif // MLIR_EXT_CAPI_CANONICALIZATIONPATTERNS_H
