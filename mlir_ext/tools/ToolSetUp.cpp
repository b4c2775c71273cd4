//===- ToolSetUp.cpp - What our tools share -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/tools/ToolSetUp.h"

#include "mlir_ext/Passes/Registration.h"

#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"

namespace mlir::ext {

void setUpTool(DialectRegistry &registry) {
  if (auto directory = llvm::sys::Process::GetEnv("BUILD_WORKING_DIRECTORY"))
    if (std::error_code error = llvm::sys::fs::set_current_path(*directory))
      llvm::reportFatalUsageError(Twine("cannot enter ") + *directory + ": " +
                                  error.message());
  mlir::registerAllDialects(registry);
  mlir::registerAllExtensions(registry);
  mlir::registerAllPasses();
  ext::registerAllExtensions(registry);
  ext::registerAllPasses();
}

} // namespace mlir::ext
