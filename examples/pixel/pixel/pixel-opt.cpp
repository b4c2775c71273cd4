//===- pixel-opt.cpp - Runs passes over the pixel dialect -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "pixel/Passes.h"

#include "mlir/Conversion/ArithToLLVM/ArithToLLVM.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

using namespace mlir;

int main(int argc, char **argv) {
  DialectRegistry registry;
  pixel::registerCompiler(registry);
  registerPass([] { return createArithToLLVMConversionPass(); });
  return asMainReturnCode(MlirOptMain(argc, argv, "pixel-opt", registry));
}
