//===- ToolSetUp.cpp - What our tools share -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/tools/ToolSetUp.h"

#include "mlir_ext/Passes/Registration.h"
#include "mlir_ext/Transform/TransformExtension.h"
#include "mlir_ext/tools/InputFile.h"

#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Debug.h"

namespace mlir::ext {

void registerUpstream(DialectRegistry &registry) {
  mlir::registerAllDialects(registry);
  mlir::registerAllExtensions(registry);
  mlir::registerAllPasses();
}

void setUpTool(DialectRegistry &registry) {
  enterWorkingDirectory();
  registerUpstream(registry);
  ext::registerAllExtensions(registry);
  ext::registerTransformExtension(registry);
  ext::registerAllPasses();
#ifndef NDEBUG
  // An LLVM without assertions has all that our traces need but the option.
  if (llvm::cl::getRegisteredOptions().count("debug-only") == 0)
    static llvm::cl::opt<std::string> debugOnly(
        "debug-only", llvm::cl::callback([](const std::string &type) {
          llvm::DebugFlag = true;
          llvm::setCurrentDebugType(type.c_str());
        }));
#endif
}

} // namespace mlir::ext
