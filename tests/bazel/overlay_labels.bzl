"""What LLVM's own Bazel overlay gives the labels that this repository relies on.

Read from utils/bazel/llvm-project-overlay of llvm/llvm-project 21.1.8 and 22.1.8, in the upstream
archives of Debian's source packages. These name no commit, so here are their SHA-256 sums:

  llvm-toolchain-21_21.1.8.orig.tar.xz  d983d6b6ffce1d413a1910a9fd00f794bb99a5ae4c4e7d23d18a99254640f4eb
  llvm-toolchain-22_22.1.8.orig.tar.xz  b49b9277aef97616320b2da259e1f8174c65b0ce2fbe2e8629644a97693402fe

Every label is public. Its value covers the .h files of its hdrs and textual_hdrs, spelled as in an
#include. Where the releases differ, both headers are listed: each exists only in the release that
has it under that label. Tools and TableGen libraries have none.
"""

OVERLAY_LABELS = {
    "//llvm:FileCheck": [],
    "//llvm:Support": [
        "llvm-c/Core.h",
        "llvm-c/DataTypes.h",
        "llvm-c/Deprecated.h",
        "llvm-c/DisassemblerTypes.h",
        "llvm-c/Error.h",
        "llvm-c/ErrorHandling.h",
        "llvm-c/ExternC.h",
        "llvm-c/Support.h",
        "llvm-c/Types.h",
        "llvm-c/Visibility.h",
        "llvm-c/blake3.h",
        "llvm/ADT/*.h",
        "llvm/ExecutionEngine/JITSymbol.h",
        "llvm/Support/**/*.h",
        "llvm/Support/VCSRevision.h",
    ],
    "//llvm:config": [
        "llvm/Config/Targets.h",
        "llvm/Config/abi-breaking.h",
        "llvm/Config/config.h",
        "llvm/Config/llvm-config.h",
    ],
    "//llvm:count": [],
    "//llvm:lit": [],
    "//llvm:not": [],
    "//llvm:split-file": [],
    "//mlir:AffineAnalysis": ["mlir/Dialect/Affine/Analysis/*.h"],
    "//mlir:AffineDialect": ["mlir/Dialect/Affine/IR/*.h"],
    "//mlir:AffineTransforms": [
        "mlir/Dialect/Affine/Passes.h",
        "mlir/Dialect/Affine/Transforms/Passes.h",
        "mlir/Dialect/Affine/Transforms/Transforms.h",
    ],
    "//mlir:AffineUtils": [
        "mlir/Dialect/Affine/LoopFusionUtils.h",
        "mlir/Dialect/Affine/LoopUtils.h",
        "mlir/Dialect/Affine/Utils.h",
        "mlir/Dialect/Affine/ViewLikeInterfaceUtils.h",
    ],
    "//mlir:AllExtensions": ["mlir/InitAllExtensions.h"],
    "//mlir:AllPassesAndDialects": ["mlir/InitAllDialects.h", "mlir/InitAllPasses.h"],
    "//mlir:Analysis": ["mlir/Analysis/*.h", "mlir/Analysis/*/*.h"],
    "//mlir:ArithDialect": ["mlir/Dialect/Arith/IR/Arith.h"],
    "//mlir:CallOpInterfaces": ["mlir/Interfaces/CallInterfaces.h"],
    "//mlir:ControlFlowDialect": ["mlir/Dialect/ControlFlow/IR/*.h"],
    "//mlir:ControlFlowInterfaces": ["mlir/Interfaces/ControlFlowInterfaces.h"],
    "//mlir:DataLayoutInterfaces": ["mlir/Interfaces/DataLayoutInterfaces.h"],
    "//mlir:DestinationStyleOpInterface": ["mlir/Interfaces/DestinationStyleOpInterface.h"],
    "//mlir:DialectUtils": ["mlir/Dialect/Utils/*.h"],
    "//mlir:FuncDialect": ["mlir/Dialect/Func/IR/*.h"],
    "//mlir:FunctionInterfaces": ["mlir/Interfaces/FunctionImplementation.h", "mlir/Interfaces/FunctionInterfaces.h"],
    "//mlir:GPUDialect": ["mlir/Dialect/GPU/IR/*.h"],
    "//mlir:IR": [
        "mlir/IR/*.h",
        "mlir/Interfaces/CallInterfaces.h",
        "mlir/Interfaces/FoldInterfaces.h",
    ],
    "//mlir:InferIntRangeInterface": ["mlir/Interfaces/InferIntRangeInterface.h"],
    "//mlir:LinalgDialect": ["mlir/Dialect/Linalg/IR/Linalg.h", "mlir/Dialect/Linalg/IR/ValueBoundsOpInterfaceImpl.h"],
    "//mlir:LoopLikeInterface": ["mlir/Interfaces/LoopLikeInterface.h"],
    "//mlir:MemRefDialect": [
        "mlir/Dialect/MemRef/IR/MemRef.h",
        "mlir/Dialect/MemRef/IR/MemRefMemorySlot.h",
        "mlir/Dialect/MemRef/IR/ValueBoundsOpInterfaceImpl.h",
    ],
    "//mlir:MlirOptLib": ["mlir/Tools/mlir-opt/MlirOptMain.h"],
    "//mlir:OpBaseTdFiles": [],
    "//mlir:PDLDialect": ["mlir/Dialect/PDL/IR/*.h"],
    "//mlir:PDLInterpDialect": ["mlir/Dialect/PDLInterp/IR/*.h"],
    "//mlir:Parser": ["mlir/Parser/*.h"],
    "//mlir:Pass": ["mlir/Pass/*.h"],
    "//mlir:PassBaseTdFiles": [],
    "//mlir:PluginsLib": ["mlir/Tools/Plugins/DialectPlugin.h", "mlir/Tools/Plugins/PassPlugin.h"],
    "//mlir:RegisterAllDialects": [],
    "//mlir:RegisterAllExtensions": [],
    "//mlir:RegisterAllPasses": [],
    "//mlir:Rewrite": ["mlir/Rewrite/*.h"],
    "//mlir:SCFDialect": ["mlir/Dialect/SCF/IR/*.h"],
    "//mlir:SCFUtils": ["mlir/Dialect/SCF/Utils/*.h"],
    "//mlir:ShapedOpInterfaces": ["mlir/Interfaces/ShapedOpInterfaces.h"],
    "//mlir:SideEffectInterfaces": ["mlir/Interfaces/SideEffectInterfaces.h"],
    "//mlir:SideEffectInterfacesTdFiles": [],
    "//mlir:Support": ["mlir/Support/*.h"],
    "//mlir:TensorDialect": [
        "mlir/Dialect/Tensor/IR/ShardingInterfaceImpl.h",
        "mlir/Dialect/Tensor/IR/Tensor.h",
        "mlir/Dialect/Tensor/IR/ValueBoundsOpInterfaceImpl.h",
    ],
    "//mlir:TransformUtils": [
        "mlir/Transforms/CFGToSCF.h",
        "mlir/Transforms/CommutativityUtils.h",
        "mlir/Transforms/ControlFlowSinkUtils.h",
        "mlir/Transforms/DialectConversion.h",
        "mlir/Transforms/FoldUtils.h",
        "mlir/Transforms/GreedyPatternRewriteDriver.h",
        "mlir/Transforms/Inliner.h",
        "mlir/Transforms/LoopInvariantCodeMotionUtils.h",
        "mlir/Transforms/RegionUtils.h",
        "mlir/Transforms/WalkPatternRewriteDriver.h",
    ],
    "//mlir:Transforms": [
        "mlir/Transforms/BubbleDownMemorySpaceCasts.h",
        "mlir/Transforms/CSE.h",
        "mlir/Transforms/EndomorphismSimplification.h",
        "mlir/Transforms/HomomorphismSimplification.h",
        "mlir/Transforms/LocationSnapshot.h",
        "mlir/Transforms/Mem2Reg.h",
        "mlir/Transforms/Passes.h",
        "mlir/Transforms/SROA.h",
        "mlir/Transforms/ViewOpGraph.h",
    ],
    "//mlir:UBDialect": ["mlir/Dialect/UB/IR/UBOps.h"],
    "//mlir:ValueBoundsOpInterface": ["mlir/Interfaces/ValueBoundsOpInterface.h"],
    "//mlir:ViewLikeInterface": ["mlir/Interfaces/ViewLikeInterface.h"],
    "//mlir:mlir-opt": [],
    "//mlir:mlir-runner": [],
    "//mlir:mlir-tblgen": [],
    "//third-party/unittest:gmock": ["gmock/gmock-matchers.h", "gmock/gmock.h"],
    "//third-party/unittest:gtest": [
        "gtest/gtest-spi.h",
        "gtest/gtest.h",
        "gtest/gtest_pred_impl.h",
        "gtest/internal/gtest-port.h",
    ],
    "//third-party/unittest:gtest_main": [],
}

# The overlay of 21 lacks these.
OVERLAY_LABELS_SINCE_22 = [
    "//mlir:RegisterAllDialects",
    "//mlir:RegisterAllExtensions",
    "//mlir:RegisterAllPasses",
]
