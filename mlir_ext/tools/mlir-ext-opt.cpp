//===- mlir-ext-opt.cpp - mlir-opt with our passes ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Support/Files.h"
#include "mlir_ext/tools/InputFile.h"
#include "mlir_ext/tools/Nesting.h"
#include "mlir_ext/tools/ToolSetUp.h"

#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;

static int run(int argc, char **argv) {
  DialectRegistry registry;
  ext::setUpTool(registry);
  auto [input, output] = registerAndParseCLIOptions(
      argc, argv, "mlir-opt with the passes of mlir_ext\n", registry);
  MlirOptMainConfig config = MlirOptMainConfig::createFromCLOptions();
  if (config.shouldShowDialects() || config.shouldListPasses())
    return asMainReturnCode(MlirOptMain(argc, argv, input, output, registry));

  llvm::InitLLVM initialize(argc, argv);
  if (input == "-" && llvm::sys::Process::StandardInIsUserInput())
    llvm::errs() << "reading from standard input; end it with ctrl-d\n";
  std::unique_ptr<llvm::MemoryBuffer> source = ext::readInput(input, registry);
  if (!source)
    return EXIT_FAILURE;
  if (output == "-")
    return asMainReturnCode(
        MlirOptMain(llvm::outs(), std::move(source), registry, config));

  // Upstream would empty the output file first, and delete it on failure.
  std::string result;
  llvm::raw_string_ostream buffer(result);
  if (failed(MlirOptMain(buffer, std::move(source), registry, config)))
    return EXIT_FAILURE;
  llvm::Error error = ext::detail::replaceFile(output, result);
  if (!error)
    return EXIT_SUCCESS;
  llvm::WithColor::error() << "cannot write '" << output
                           << "': " << toString(std::move(error)) << "\n";
  return EXIT_FAILURE;
}

int main(int argc, char **argv) {
  return ext::runWithLargeStack([&] { return run(argc, argv); });
}
