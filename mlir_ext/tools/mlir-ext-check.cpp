//===- mlir-ext-check.cpp - Names the first wrong rewrite -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/TakeOver/SharedCounters.h"
#include "mlir_ext/Validate/Native.h"
#include "mlir_ext/tools/CheckMain.h"
#include "mlir_ext/tools/ToolSetUp.h"

int main(int argc, char **argv) {
  // The take-over is linked in so that the rewrites in upstream's passes can be
  // seen. It must leave their results alone, unless the user has preloaded it.
  if (!mlir::ext::detail::findPreloadedCounters())
    for (const char *name :
         {"MLIR_EXT_CORRECTIONS", "MLIR_EXT_ACCELERATORS", "MLIR_EXT_VERIFIER",
          "MLIR_EXT_CSE", "MLIR_EXT_CONVERSION", "MLIR_EXT_BUFFERIZATION"})
      setenv(name, "0", /*replace=*/0);
  mlir::DialectRegistry registry;
  mlir::ext::setUpTool(registry);
  return mlir::ext::runCheckMain(argc, argv, registry,
                                 mlir::ext::getNativeEngine());
}
