//===- Plugin.cpp - Our passes in stock mlir-opt --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/Registration.h"
#include "mlir_ext/Transform/TransformExtension.h"

#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "llvm/Config/llvm-config.h"

#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>

/// In a tool of another release we would bring a second MLIR, and crash.
static void refuseOtherRelease() {
  auto *getVersion =
      reinterpret_cast<void (*)(unsigned *, unsigned *, unsigned *)>(
          dlsym(RTLD_DEFAULT, "LLVMGetVersion"));
  if (!getVersion)
    return;
  unsigned major = 0, minor = 0;
  getVersion(&major, &minor, nullptr);
  if (major == LLVM_VERSION_MAJOR && minor == LLVM_VERSION_MINOR)
    return;
  std::fprintf(stderr,
               "mlir_ext: error: the plugin was built for MLIR %s, but this "
               "program has MLIR %u.%u\n",
               LLVM_VERSION_STRING, major, minor);
  std::_Exit(EXIT_FAILURE);
}

extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  refuseOtherRelease();
  return {MLIR_PLUGIN_API_VERSION, "mlir_ext", LLVM_VERSION_STRING,
          mlir::ext::registerAllPasses};
}

/// For `--load-dialect-plugin`, which also gives stock passes our fold.
extern "C" mlir::DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  refuseOtherRelease();
  return {MLIR_PLUGIN_API_VERSION, "mlir_ext", LLVM_VERSION_STRING,
          [](mlir::DialectRegistry *registry) {
            mlir::ext::registerAllExtensions(*registry);
            mlir::ext::registerTransformExtension(*registry);
          }};
}
