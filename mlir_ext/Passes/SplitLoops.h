//===- SplitLoops.h - The pass --ext-split-loops ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_PASSES_SPLITLOOPS_H
#define MLIR_EXT_PASSES_SPLITLOOPS_H

#include "mlir/Pass/Pass.h"

namespace mlir::ext {

/// Declares `createSplitLoops` and `SplitLoopsOptions`.
#define GEN_PASS_DECL_SPLITLOOPS
#include "mlir_ext/Passes/Passes.h.inc"

} // namespace mlir::ext

#endif // MLIR_EXT_PASSES_SPLITLOOPS_H
