//===- GPUFacts.h - Facts from GPU ids --------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_GPU_GPUFACTS_H
#define MLIR_EXT_GPU_GPUFACTS_H

#include "mlir/IR/DialectRegistry.h"

namespace mlir::ext {

/// Attaches the fact sources of thread and block ids and counts. They draw on
/// the operands of a `gpu.launch`, a kernel's known sizes and `upper_bound`.
/// Lanes, subgroups, clusters and global ids get their constant limits.
void registerGPURangeFacts(DialectRegistry &registry);

} // namespace mlir::ext

#endif // MLIR_EXT_GPU_GPUFACTS_H
