//===- AffineDataCopyGenerate.h - The data copy pass ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_PASSES_AFFINEDATACOPYGENERATE_H
#define MLIR_EXT_PASSES_AFFINEDATACOPYGENERATE_H

#include "mlir/Pass/Pass.h"

namespace mlir::ext {

/// Declares `createAffineDataCopyGenerate` and its options.
#define GEN_PASS_DECL_AFFINEDATACOPYGENERATE
#include "mlir_ext/Passes/Passes.h.inc"

} // namespace mlir::ext

#endif // MLIR_EXT_PASSES_AFFINEDATACOPYGENERATE_H
