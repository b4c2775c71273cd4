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

#endif // MLIR_EXT_UPSTREAM_TAKEOVER_SYMBOLS_H
