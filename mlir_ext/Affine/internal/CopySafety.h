//===- CopySafety.h - Which memrefs a nest may copy -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_AFFINE_INTERNAL_COPYSAFETY_H
#define MLIR_EXT_AFFINE_INTERNAL_COPYSAFETY_H

#include "mlir/Dialect/Affine/IR/AffineOps.h"

namespace mlir::ext::detail {

struct CopyCandidate {
  Value memref;
  /// The `affine.load` and `affine.store` ops, in program order.
  SmallVector<Operation *> accesses;
};

class CopySafety {
public:
  /// If `root` holds functions, its calls tell which have overlapping
  /// arguments.
  explicit CopySafety(Operation *root);

  /// The memrefs from outside `nest` that it reaches only through affine loads
  /// and stores of that very value.
  SmallVector<CopyCandidate> findCandidates(affine::AffineForOp nest);

  /// Whether other threads may be running the code around `op`.
  bool mayRunInParallel(Operation *op) const;

private:
  /// What becomes of a buffer, through any view of it.
  struct Fate {
    /// Whether code that is not given it may still find it.
    bool isVisibleToCalls = false;
    SmallVector<Operation *, 1> frees;
  };

  bool mayOverlap(Value lhs, Value rhs);
  bool passesOverlappingMemRefs(ValueRange arguments);
  const Fate &getFate(Value origin);

  /// The names of functions that are called with overlapping memrefs.
  DenseSet<Attribute> aliasedFunctions;
  DenseSet<Attribute> parallelFunctions;
  DenseSet<Attribute> calledFunctions;
  DenseMap<Value, Fate> fates;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_AFFINE_INTERNAL_COPYSAFETY_H
