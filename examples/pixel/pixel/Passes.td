//===- Passes.td - The passes of the pixel dialect ---------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef PIXEL_PASSES_TD
#define PIXEL_PASSES_TD

include "mlir/Pass/PassBase.td"

def Simplify : Pass<"pixel-simplify"> {
  let summary = "Removes the clamps and comparisons that ranges decide";
  let dependentDialects = ["::mlir::arith::ArithDialect"];
}

def Lower : Pass<"pixel-lower"> {
  let summary = "Lowers the pixel dialect to arith";
  let dependentDialects = ["::mlir::arith::ArithDialect"];
}

#endif // PIXEL_PASSES_TD
