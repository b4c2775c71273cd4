//===- same-behavior.cpp - Compares two files by running them -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// same-behavior BEFORE AFTER copies AFTER, which may be "-", to its output if
// both compute the same, so that it can stand in a pipe before FileCheck.

#include "tests/support/Behavior.h"
#include "tests/support/TestContext.h"

#include "llvm/Support/raw_ostream.h"

using namespace mlir::ext::test;

int main(int argc, char **argv) {
  if (argc != 3) {
    llvm::errs() << "usage: same-behavior BEFORE AFTER\n";
    return EXIT_FAILURE;
  }
  TestContext context;
  Module before = context.parseFile(argv[1]);
  Module after = context.parseFile(argv[2]);
  Comparison comparison = compareBehavior(*before, *after, /*numInputs=*/64);
  if (comparison.difference.empty() && !comparison.idleFunction.empty())
    comparison.difference =
        comparison.idleFunction + " is undefined on every input";
  if (!comparison.difference.empty()) {
    llvm::errs() << comparison.difference << "\n" << **after << "\n";
    return EXIT_FAILURE;
  }
  after->print(llvm::outs(), mlir::OpPrintingFlags().useLocalScope());
  return EXIT_SUCCESS;
}
