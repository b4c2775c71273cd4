//===- SimplifyLoops.h - All simplifications --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_PASSES_SIMPLIFYLOOPS_H
#define MLIR_EXT_PASSES_SIMPLIFYLOOPS_H

#include "mlir/Pass/Pass.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "mlir_ext/Passes/LoopNormalization.h"

namespace mlir::ext {

/// Declares `createSimplifyLoops` and `SimplifyLoopsOptions`.
#define GEN_PASS_DECL_SIMPLIFYLOOPS
#include "mlir_ext/Passes/Passes.h.inc"

} // namespace mlir::ext

#endif // MLIR_EXT_PASSES_SIMPLIFYLOOPS_H
