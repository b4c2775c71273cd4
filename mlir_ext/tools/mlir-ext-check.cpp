//===- mlir-ext-check.cpp - Names the first wrong rewrite -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/tools/CheckMain.h"
#include "mlir_ext/tools/ToolSetUp.h"

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  mlir::ext::setUpTool(registry);
  return mlir::ext::runCheckMain(argc, argv, registry);
}
