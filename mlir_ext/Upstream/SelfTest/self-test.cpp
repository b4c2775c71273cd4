//===- self-test.cpp - Prints which accelerators may be on ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The build runs this, and compiles what it prints into Tables.cpp.

#include "mlir_ext/Upstream/SelfTest/SelfTest.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::ext::detail;

int main() {
  DialectRegistry registry;
  setUpSelfTest(registry);
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  Tables tables = makeTables();
  std::vector<HookEvidence> all = runSelfTest(tables, context);
  for (auto [subject, evidence] :
       llvm::zip_equal(getAcceleratedHooks(tables), all)) {
    llvm::outs() << "SelfTestResult{" << static_cast<int>(evidence.result)
                 << "}, // " << subject.hook->describe() << ": "
                 << describe(evidence.result) << ", after " << evidence.numUses
                 << " uses\n";
    // The bar keeps a backslash from joining the next line to the comment.
    if (!evidence.counterexample.empty())
      for (StringRef line : llvm::split(evidence.counterexample, '\n'))
        llvm::outs() << "//   " << line << " |\n";
  }
  return EXIT_SUCCESS;
}
