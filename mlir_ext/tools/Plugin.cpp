//===- Plugin.cpp - Our passes in stock mlir-opt --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/Registration.h"

#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "llvm/Config/llvm-config.h"

extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "mlir_ext", LLVM_VERSION_STRING,
          mlir::ext::registerAllPasses};
}

/// For `--load-dialect-plugin`, which also gives stock passes our fold.
extern "C" mlir::DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "mlir_ext", LLVM_VERSION_STRING,
          [](mlir::DialectRegistry *registry) {
            mlir::ext::registerAllExtensions(*registry);
          }};
}
