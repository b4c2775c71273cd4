//===- Units.h - Functions and their references -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_INTERNAL_UNITS_H
#define MLIR_EXT_REWRITE_INTERNAL_UNITS_H

#include "mlir/IR/BuiltinAttributes.h"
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

/// Calls `callback` for each reference to a symbol in `unit`.
void forEachSymbolUse(Operation *unit,
                      function_ref<void(Operation *, SymbolRefAttr)> callback);

/// Sorts units into waves, so that each refers only to units of earlier waves
/// and to itself. `targets[i]` lists the units that unit i refers to. Left out
/// are the `excluded` units, those on a cycle, and all that lead to either.
SmallVector<SmallVector<unsigned>>
sortIntoWaves(ArrayRef<SmallVector<unsigned>> targets, ArrayRef<char> excluded);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_INTERNAL_UNITS_H
