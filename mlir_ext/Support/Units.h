//===- Units.h - Ops that converge on their own -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SUPPORT_UNITS_H
#define MLIR_EXT_SUPPORT_UNITS_H

#include "mlir/IR/Operation.h"
#include "mlir/IR/SymbolTable.h"

namespace mlir::ext::detail {

/// A unit is an op, typically a function, that converges on its own: only
/// symbols connect it to the rest of the IR.
inline bool isUnit(Operation *op) {
  return op->getNumRegions() != 0 && op->getNumOperands() == 0 &&
         op->getNumResults() == 0 &&
         op->hasTrait<OpTrait::IsIsolatedFromAbove>() &&
         !op->hasTrait<OpTrait::SymbolTable>();
}

/// The outermost units in `regions`, in program order.
SmallVector<Operation *> collectUnits(MutableArrayRef<Region> regions);

/// The units of `root`, if nothing else in it computes; otherwise `root`.
/// Finishing one part before the next keeps its ops in the processor's cache.
SmallVector<Operation *> splitIntoParts(Operation *root);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_SUPPORT_UNITS_H
