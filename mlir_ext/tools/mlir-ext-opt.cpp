//===- mlir-ext-opt.cpp - mlir-opt with our passes ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/tools/ToolSetUp.h"

#include "mlir/Support/FileUtilities.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;

int main(int argc, char **argv) {
  DialectRegistry registry;
  ext::setUpTool(registry);
  auto [input, output] = registerAndParseCLIOptions(
      argc, argv, "mlir-opt with the passes of mlir_ext\n", registry);
  MlirOptMainConfig config = MlirOptMainConfig::createFromCLOptions();
  if (output == "-" || config.shouldShowDialects() || config.shouldListPasses())
    return asMainReturnCode(MlirOptMain(argc, argv, input, output, registry));

  // Upstream would empty the output file first, and delete it on failure.
  llvm::InitLLVM initialize(argc, argv);
  std::string message;
  std::unique_ptr<llvm::MemoryBuffer> source = openInputFile(input, &message);
  if (!source) {
    llvm::WithColor::error() << message << "\n";
    return EXIT_FAILURE;
  }
  std::string result;
  llvm::raw_string_ostream buffer(result);
  if (failed(MlirOptMain(buffer, std::move(source), registry, config)))
    return EXIT_FAILURE;
  std::error_code error;
  llvm::raw_fd_ostream file(output, error);
  if (!error) {
    file << result;
    file.close();
    error = file.error();
    file.clear_error();
  }
  if (error)
    llvm::WithColor::error()
        << "cannot write '" << output << "': " << error.message() << "\n";
  return error ? EXIT_FAILURE : EXIT_SUCCESS;
}
