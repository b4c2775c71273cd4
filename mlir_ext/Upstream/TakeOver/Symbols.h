//===- Symbols.h - The functions that we take over --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_TAKEOVER_SYMBOLS_H
#define MLIR_EXT_UPSTREAM_TAKEOVER_SYMBOLS_H

// Their names for the linker. `asm` labels need literals.
#define MLIR_EXT_REGION_DRIVER                                                 \
  "_ZN4mlir21applyPatternsGreedilyERNS_6RegionERKNS_"                          \
  "23FrozenRewritePatternSetENS_19GreedyRewriteConfigEPb"
#define MLIR_EXT_LIST_DRIVER                                                   \
  "_ZN4mlir23applyOpPatternsGreedilyEN4llvm8ArrayRefIPNS_9OperationEEERKNS_"   \
  "23FrozenRewritePatternSetENS_19GreedyRewriteConfigEPbS9_"
#define MLIR_EXT_RUN_PASSES "_ZN4mlir11PassManager3runEPNS_9OperationE"

// The lists call X(name, member, symbol, result, parameters, arguments), where
// `member` of `Session` takes the call. Whoever expands one declares the types.
// libraries.bzl has the symbols too, for the linker's --wrap.

// clang-format off

/// We replace these whole, and so a static program needs none of upstream's.
#define MLIR_EXT_DRIVER_ENTRIES(X)                                             \
  X(applyToRegion, applyToRegion,                                              \
    MLIR_EXT_REGION_DRIVER, LogicalResult,                                     \
    (Region &region, const FrozenRewritePatternSet &patterns,                  \
     GreedyRewriteConfig config, bool *changed),                               \
    (region, patterns, config, changed))                                       \
  X(applyToOps, applyToOps,                                                    \
    MLIR_EXT_LIST_DRIVER, LogicalResult,                                       \
    (OpList ops, const FrozenRewritePatternSet &patterns,                      \
     GreedyRewriteConfig config, bool *changed, bool *allErased),              \
    (ops, patterns, config, changed, allErased))

#define MLIR_EXT_CONVERSION_ENTRY(X, name, symbol, Ops)                        \
  X(name, convert<Ops>,                                                        \
    symbol "RKNS_16ConversionTargetERKNS_23FrozenRewritePatternSetENS_"        \
           "16ConversionConfigE",                                              \
    LogicalResult,                                                             \
    (Ops ops, const ConversionTarget &target,                                  \
     const FrozenRewritePatternSet &patterns, ConversionConfig config),        \
    (ops, target, patterns, config))

/// These may call upstream's, which shares its object file with much else.
#define MLIR_EXT_WRAPPED_ENTRIES(X)                                            \
  X(runPasses, runPasses,                                                      \
    MLIR_EXT_RUN_PASSES, LogicalResult,                                        \
    (PassManager &passes, Operation *op), (passes, op))                        \
  X(foldWith, foldWith,                                                        \
    "_ZN4mlir9Operation4foldEN4llvm8ArrayRefINS_9AttributeEEERNS1_"            \
    "15SmallVectorImplINS_12OpFoldResultEEE", LogicalResult,                   \
    (Operation *op, AttributeList operands, FoldResults &results),             \
    (op, operands, results))                                                   \
  X(fold, fold,                                                                \
    "_ZN4mlir9Operation4foldERN4llvm15SmallVectorImplINS_12OpFoldResultEEE",   \
    LogicalResult, (Operation *op, FoldResults &results), (op, results))       \
  X(verifyIsolation, verifyIsolation,                                          \
    "_ZN4mlir7OpTrait4impl25verifyIsIsolatedFromAboveEPNS_9OperationE",        \
    LogicalResult, (Operation *op), (op))                                      \
  X(verifySymbolTable, verifySymbolTable,                                      \
    "_ZN4mlir6detail17verifySymbolTableEPNS_9OperationE",                      \
    LogicalResult, (Operation *op), (op))                                      \
  X(compareSlices, compareSlices,                                              \
    "_ZN4mlir24ValueBoundsConstraintSet19areEquivalentSlicesEPNS_"             \
    "11MLIRContextERKNS_21HyperrectangularSliceES5_",                          \
    MaybeBool,                                                                 \
    (MLIRContext *context, const HyperrectangularSlice &a,                     \
     const HyperrectangularSlice &b),                                          \
    (context, a, b))                                                           \
  MLIR_EXT_CONVERSION_ENTRY(X, convertOpPartly,                                \
    "_ZN4mlir22applyPartialConversionEPNS_9OperationE", Operation *)           \
  MLIR_EXT_CONVERSION_ENTRY(X, convertOpFully,                                 \
    "_ZN4mlir19applyFullConversionEPNS_9OperationE", Operation *)              \
  MLIR_EXT_CONVERSION_ENTRY(X, convertOpsPartly,                               \
    "_ZN4mlir22applyPartialConversionEN4llvm8ArrayRefIPNS_9OperationEEE",      \
    OpList)                                                                    \
  MLIR_EXT_CONVERSION_ENTRY(X, convertOpsFully,                                \
    "_ZN4mlir19applyFullConversionEN4llvm8ArrayRefIPNS_9OperationEEE", OpList)

/// These may call upstream's too, but that has its object file to itself. Any
/// definition of ours would keep a linker from taking it from an archive.
#define MLIR_EXT_LONE_ENTRIES(X)                                               \
  X(verify, verify,                                                            \
    "_ZN4mlir6verifyEPNS_9OperationEb", LogicalResult,                         \
    (Operation *op, bool isRecursive), (op, isRecursive))                      \
  X(createCSEPass, createCSEPass,                                              \
    "_ZN4mlir13createCSEPassEv", OwnedPass, (), ())

#define MLIR_EXT_ALL_ENTRIES(X)                                                \
  MLIR_EXT_DRIVER_ENTRIES(X) MLIR_EXT_WRAPPED_ENTRIES(X) MLIR_EXT_LONE_ENTRIES(X)

// clang-format on

#endif // MLIR_EXT_UPSTREAM_TAKEOVER_SYMBOLS_H
