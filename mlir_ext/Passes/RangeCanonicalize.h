//===- RangeCanonicalize.h - Range passes -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_PASSES_RANGECANONICALIZE_H
#define MLIR_EXT_PASSES_RANGECANONICALIZE_H

#include "mlir/Pass/Pass.h"

namespace mlir::ext {

/// Declares `createRangeCanonicalize` and `RangeCanonicalizeOptions`.
#define GEN_PASS_DECL_RANGECANONICALIZE
#include "mlir_ext/Passes/Passes.h.inc"

} // namespace mlir::ext

#endif // MLIR_EXT_PASSES_RANGECANONICALIZE_H
