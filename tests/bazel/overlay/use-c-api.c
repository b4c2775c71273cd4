//===- use-c-api.c - A user of libraries that libMLIR.so leaves out -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir-c/ExecutionEngine.h"
#include "mlir-c/IR.h"
#include "mlir-c/RegisterEverything.h"

#include <stdint.h>

// From mlir_c_runner_utils, whose header is C++.
void printI64(int64_t value);

int main(void) {
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(registry);
  MlirContext context = mlirContextCreateWithRegistry(registry, false);
  MlirDialect tosa =
      mlirContextGetOrLoadDialect(context, mlirStringRefCreate("tosa", 4));
  printI64(!mlirDialectIsNull(tosa));

  // Making an engine takes other arguments in each release.
  mlirExecutionEngineDestroy((MlirExecutionEngine){NULL});
  mlirContextDestroy(context);
  mlirDialectRegistryDestroy(registry);
}
