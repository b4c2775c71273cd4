//===- MemRefFacts.h - Strided metadata -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_MEMREF_MEMREFFACTS_H
#define MLIR_EXT_MEMREF_MEMREFFACTS_H

#include "mlir/IR/DialectRegistry.h"

namespace mlir::ext {

/// Tells the prover about `memref.extract_strided_metadata`, and about the
/// sizes of `reinterpret_cast`, `view` and the ops that keep a shape.
void registerMemRefRangeFacts(DialectRegistry &registry);

} // namespace mlir::ext

#endif // MLIR_EXT_MEMREF_MEMREFFACTS_H
