//===- CopySafety.h - Which memrefs a nest may copy -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_AFFINE_INTERNAL_COPYSAFETY_H
#define MLIR_EXT_AFFINE_INTERNAL_COPYSAFETY_H

#include "mlir_ext/MemRef/BufferFlow.h"
#include "mlir_ext/Range/RangeProver.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"

namespace mlir::ext::detail {

struct CopyCandidate {
  Value memref;
  /// The `affine.load` and `affine.store` ops, in program order.
  SmallVector<Operation *> accesses;
  /// Whether the first of them runs whenever the nest does.
  bool isAlwaysAccessed = false;
  /// Whether its shape may have far more elements than its memory.
  bool mayRepeatElements = false;
  /// Whether the nest may reach its elements through another memref too, and
  /// stores through one of the two.
  bool mayOverlap = false;
  /// Whether the nest stores to it, and calls a function that may read it.
  bool mayBeSeenByCallee = false;
  /// Whether only the elements that the nest accesses are sure to exist.
  bool mayLackElements = false;
  /// Whether another thread may store to those that the nest does not.
  bool mayBeShared = false;
};

/// The memrefs from outside `nest` that nothing reaches while it runs, except
/// its own affine loads and stores of that very value, or of another memref.
SmallVector<CopyCandidate> findCandidates(RangeProver &prover, BufferFlow &flow,
                                          affine::AffineForOp nest);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_AFFINE_INTERNAL_COPYSAFETY_H
