//===- Registration.h - C API to register mlir_ext ----------------*- C -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_CAPI_REGISTRATION_H
#define MLIR_EXT_CAPI_REGISTRATION_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Makes every `ext-...` pass available to `mlirParsePassPipeline`.
MLIR_CAPI_EXPORTED void mlirExtRegisterAllPasses(void);

/// Attaches every fact source, range pattern, fold, correction and transform op
/// to the dialects that a context will load from `registry`.
MLIR_CAPI_EXPORTED void
mlirExtRegisterAllExtensions(MlirDialectRegistry registry);

#ifdef __cplusplus
}
#endif

#endif // MLIR_EXT_CAPI_REGISTRATION_H
