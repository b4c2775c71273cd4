//===- Registration.cpp - C API to register mlir_ext ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/CAPI/Registration.h"

#include "mlir_ext/CAPI/internal/TraitCheck.h"
#include "mlir_ext/Passes/Registration.h"
#include "mlir_ext/Transform/TransformExtension.h"

#include "mlir/CAPI/IR.h"

static void requireSharedTraits() {
  mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
  mlir::ext::detail::requireSharedTraits(&context);
}

void mlirExtRegisterAllPasses() {
  requireSharedTraits();
  mlir::ext::registerAllPasses();
}

void mlirExtRegisterAllExtensions(MlirDialectRegistry registry) {
  requireSharedTraits();
  mlir::ext::registerAllExtensions(*unwrap(registry));
  mlir::ext::registerTransformExtension(*unwrap(registry));
}
