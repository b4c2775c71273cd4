"""The public libraries. This list makes them visible, and has them installed."""

visibility("//...")

# The target @mlir_ext//mlir_ext/PACKAGE:NAME has the header mlir_ext/PACKAGE/NAME.h.
_NAMES = {
    "IR": "LocalVerifier Verifier",
    "Rewrite": "CSE GreedyDriver Precondition RewriteAction RewriteOverride RewriteProfile",
    "Range": "LoopRange RangeFacts RangePattern RangeProver RangeQueries Remarks SimplifyMap SubstituteMin",
    "Arith": "ArithRangePatterns",
    "ControlFlow": "ControlFlowFacts ControlFlowRangePatterns",
    "GPU": "GPUFacts",
    "LLVMIR": "LLVMFacts",
    "MemRef": "MemRefFacts",
    "Tensor": "TensorRangePatterns",
    "Vector": "VectorFacts VectorRangePatterns",
    "Affine": "AffineFacts AffineRangePatterns ForFold LoopNormalize MinMaxPatterns",
    "SCF": "ControlFlowLowering LoopIndependentBound SCFFacts SCFRangePatterns",
    "Upstream": "AffineFoldExtension EquivalentSlices",
    "Passes": "AffineDataCopyGenerate AffineLoopNormalize AffineSimplifyStructures CanonicalizationPatterns " +
              "Canonicalize Extensions HoistTileBuffers LoopNormalization RangeCanonicalize Registration " +
              "SimplifyLoops SplitLoops",
    "Transform": "TransformExtension",
    "Validate": "AllSemantics Compare Machine Native",
    "CAPI": "CanonicalizationPatterns GreedyDriver Registration",
    "tools": "CheckMain",
}

PUBLIC_LIBRARIES = ["//mlir_ext/%s:%s" % (package, name) for package, names in _NAMES.items() for name in names.split(" ")]

# It has no header, and must reach only the programs that ask for it.
TAKE_OVER = "//mlir_ext/Upstream:TakeOver"

# What such a program gives its linker.
TAKE_OVER_LINKOPTS = ["-Wl,--wrap=_ZN4mlir" + symbol for symbol in [
    "11PassManager3runEPNS_9OperationE",
    "13createCSEPassEv",
    "24ValueBoundsConstraintSet19areEquivalentSlicesEPNS_11MLIRContextERKNS_21HyperrectangularSliceES5_",
    "6detail17verifySymbolTableEPNS_9OperationE",
    "6verifyEPNS_9OperationEb",
    "9Operation4foldEN4llvm8ArrayRefINS_9AttributeEEERNS1_15SmallVectorImplINS_12OpFoldResultEEE",
    "9Operation4foldERN4llvm15SmallVectorImplINS_12OpFoldResultEEE",
    "7OpTrait4impl25verifyIsIsolatedFromAboveEPNS_9OperationE",
] + [
    function + ops + "RKNS_16ConversionTargetERKNS_23FrozenRewritePatternSetENS_16ConversionConfigE"
    for function in ["19applyFullConversionE", "22applyPartialConversionE"]
    for ops in ["PNS_9OperationE", "N4llvm8ArrayRefIPNS_9OperationEEE"]
]] + ["-ldl"]
