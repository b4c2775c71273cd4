//===- TransformOps.td - Ops for the transform dialect -----*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

include "mlir/Dialect/Transform/IR/TransformDialect.td"
include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

// It only reads its handle, so other handles into the payload stay valid.
class InPlaceTransformOp<string mnemonic> : Op<Transform_Dialect, mnemonic, [
    DeclareOpInterfaceMethods<TransformOpInterface>,
    DeclareOpInterfaceMethods<MemoryEffectsOpInterface>,
    ReportTrackingListenerFailuresOpTrait]> {
  let cppNamespace = "::mlir::ext::detail";
  let assemblyFormat = "$target attr-dict `:` type($target)";
}

def SimplifyLoopsOp : InPlaceTransformOp<"ext.simplify_loops"> {
  let summary = "Does what --ext-simplify-loops does";
  let arguments = (ins TransformHandleTypeInterface:$target,
                       UnitAttr:$assume_no_wrap);
}

def SplitLoopsOp : InPlaceTransformOp<"ext.split_loops"> {
  let summary = "Does what --ext-split-loops does";
  let arguments = (ins TransformHandleTypeInterface:$target,
                       UnitAttr:$assume_no_wrap,
                       OptionalAttr<ConfinedAttr<I64Attr, [
                           IntNonNegative, IntMaxValue<4294967295>]>>:$max_growth);
}

def ApplyRangePatternsOp
    : Op<Transform_Dialect, "apply_patterns.ext.range_canonicalization",
         [DeclareOpInterfaceMethods<PatternDescriptorOpInterface>]> {
  let summary = "Adds the patterns of --ext-range-canonicalize";
  let cppNamespace = "::mlir::ext::detail";
  let arguments = (ins UnitAttr:$assume_no_wrap);
  let assemblyFormat = "attr-dict";
}
