//===- PassCheck.cpp - Runs a program before and after a pipeline ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tests/Passes/PassCheck.h"

#include "mlir_ext/Passes/Registration.h"
#include "tests/support/Interpreter.h"

namespace mlir::ext::test {

PassCheck::PassCheck() : TestContext(ext::registerAllExtensions) {
  ext::registerAllPasses();
}

std::string PassCheck::findFault(StringRef program, StringRef pipeline) {
  Module original = parse(program);
  output = original->clone();
  diagnostics.clear();
  std::string fault;
  if (failed(runPasses(*output, pipeline)) || !diagnostics.empty()) {
    fault = diagnostics;
  } else if (print(*output) != print(*original)) {
    Comparison comparison =
        compareBehavior(*original, *output, /*numInputs=*/10);
    numTellingRuns += comparison.numRuns;
    fault = comparison.difference;
  }
  if (fault.empty())
    return "";
  return (pipeline + ": " + fault + "\n" + program + "\nbecame\n" +
          print(*output))
      .str();
}

} // namespace mlir::ext::test
