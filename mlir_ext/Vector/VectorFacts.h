//===- VectorFacts.h - Scalars that come from vectors -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VECTOR_VECTORFACTS_H
#define MLIR_EXT_VECTOR_VECTORFACTS_H

#include "mlir/IR/DialectRegistry.h"

namespace mlir::ext {

/// Tells the prover about `vector.vscale`, and about a lane that
/// `vector.extract` takes from steps and broadcasts.
void registerVectorRangeFacts(DialectRegistry &registry);

} // namespace mlir::ext

#endif // MLIR_EXT_VECTOR_VECTORFACTS_H
