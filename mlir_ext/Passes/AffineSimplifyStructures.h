//===- AffineSimplifyStructures.h - Simpler maps and sets -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_PASSES_AFFINESIMPLIFYSTRUCTURES_H
#define MLIR_EXT_PASSES_AFFINESIMPLIFYSTRUCTURES_H

#include "mlir/Pass/Pass.h"

namespace mlir::ext {

/// Declares `createAffineSimplifyStructures`.
#define GEN_PASS_DECL_AFFINESIMPLIFYSTRUCTURES
#include "mlir_ext/Passes/Passes.h.inc"

} // namespace mlir::ext

#endif // MLIR_EXT_PASSES_AFFINESIMPLIFYSTRUCTURES_H
