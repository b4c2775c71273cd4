//===- Canonicalize.h - The canonicalizer -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_PASSES_CANONICALIZE_H
#define MLIR_EXT_PASSES_CANONICALIZE_H

#include "mlir/Pass/Pass.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

namespace mlir::ext {

/// Declares `createCanonicalize` and `CanonicalizeOptions`.
#define GEN_PASS_DECL_CANONICALIZE
#include "mlir_ext/Passes/Passes.h.inc"

} // namespace mlir::ext

#endif // MLIR_EXT_PASSES_CANONICALIZE_H
