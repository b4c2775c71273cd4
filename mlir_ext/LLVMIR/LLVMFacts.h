//===- LLVMFacts.h - Assumptions in the LLVM dialect ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_LLVMIR_LLVMFACTS_H
#define MLIR_EXT_LLVMIR_LLVMFACTS_H

#include "mlir/IR/DialectRegistry.h"

namespace mlir::ext {

/// Tells the prover about `llvm.intr.assume`, and about `llvm.range` on the
/// arguments of `func.func`, `gpu.func` and `llvm.func`.
void registerLLVMRangeFacts(DialectRegistry &registry);

} // namespace mlir::ext

#endif // MLIR_EXT_LLVMIR_LLVMFACTS_H
