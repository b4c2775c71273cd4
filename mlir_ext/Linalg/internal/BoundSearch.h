//===- BoundSearch.h - Bounds for all iterations ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_LINALG_INTERNAL_BOUNDSEARCH_H
#define MLIR_EXT_LINALG_INTERNAL_BOUNDSEARCH_H

#include "mlir_ext/Range/internal/Prover.h"

namespace mlir::ext::detail {

/// The largest result of `map`, whose operands are all dimensions.
struct LoopIndependentBound {
  AffineMap map;
  SmallVector<Value> operands;

  Value build(OpBuilder &builder, Location location) const;
};

std::optional<LoopIndependentBound>
findLoopIndependentBound(Prover &prover, Operation *loop, Value value);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_LINALG_INTERNAL_BOUNDSEARCH_H
