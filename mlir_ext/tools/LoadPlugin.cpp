//===- LoadPlugin.cpp - Loads passes and dialects -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/tools/LoadPlugin.h"

#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;

LogicalResult ext::loadPlugins(ArrayRef<std::string> paths,
                               DialectRegistry &registry) {
  for (const std::string &path : paths) {
    llvm::Expected<PassPlugin> passes = PassPlugin::load(path);
    llvm::Expected<DialectPlugin> dialects = DialectPlugin::load(path);
    bool isLoaded = passes || dialects;
    if (passes)
      passes->registerPassRegistryCallbacks();
    if (dialects)
      dialects->registerDialectRegistryCallbacks(registry);
    std::string errors = llvm::toString(passes.takeError());
    llvm::consumeError(dialects.takeError());
    if (!isLoaded) {
      llvm::WithColor::error() << errors << "\n";
      return failure();
    }
  }
  return success();
}
