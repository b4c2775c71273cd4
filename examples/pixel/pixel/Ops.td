//===- Ops.td - The pixel dialect --------------------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef PIXEL_OPS_TD
#define PIXEL_OPS_TD

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Pixel_Dialect : Dialect {
  let name = "pixel";
  let summary = "Arithmetic on the channels of an image";
  let cppNamespace = "::pixel";
}

def Pixel_SaturateOp : Op<Pixel_Dialect, "saturate", [Pure]> {
  let summary = "Clamps a signed integer to the range from 0 to 255";
  let arguments = (ins I32:$input);
  let results = (outs I32:$result);
  let assemblyFormat = "$input attr-dict";
}

def Pixel_LinearizeOp : Op<Pixel_Dialect, "linearize", [Pure]> {
  let summary = "Undoes a gamma of 2";
  let arguments = (ins F32:$input);
  let results = (outs F32:$result);
  let assemblyFormat = "$input attr-dict";
}

#endif // PIXEL_OPS_TD
