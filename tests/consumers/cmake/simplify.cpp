//===- simplify.cpp - Runs a pass of ours on a file -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/SimplifyLoops.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;

int main(int argc, char **argv) {
  MLIRContext context;
  context.loadDialect<affine::AffineDialect, func::FuncDialect>();
  if (argc != 2)
    return EXIT_FAILURE;
  OwningOpRef<ModuleOp> module = parseSourceFile<ModuleOp>(argv[1], &context);

  PassManager passes(&context);
  passes.addPass(ext::createSimplifyLoops());
  passes.addPass(createCanonicalizerPass());
  if (!module || failed(passes.run(*module)))
    return EXIT_FAILURE;
  module->print(llvm::outs());
}
