//===- KnownOps.h - The ops that memory transforms know ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_MEMREF_KNOWNOPS_H
#define MLIR_EXT_MEMREF_KNOWNOPS_H

#include "mlir/IR/Operation.h"

namespace mlir::ext::detail {

// A transform that moves or copies a buffer may do so only across the ops that
// are named here. Any other op might finish its work later, keep an address, or
// reach memory in a way that it does not declare.

/// Whether `op` runs its regions on its own thread, one after another, and is
/// done with them when it ends.
bool isSequentialControlFlow(Operation *op);

/// The same, but it may run several instances at once.
bool isSynchronousControlFlow(Operation *op);

/// Whether only such ops stand between `op` and `region`, which holds it.
bool runsSynchronouslyIn(Operation *op, Region *region);

/// Whether `op` touches no memory but that of its memref operands and results,
/// and is done with it when it ends. This does not cover its regions.
bool isPlainAccess(Operation *op);

/// Whether the op of `use` only reads or writes the elements of that memref, or
/// reads its sizes.
bool isPlainUse(OpOperand &use);

/// Ranked or not.
bool isMemRef(Value value);

/// The memref that `value` is a view of, or null.
Value getViewedMemRef(Value value);

/// The bytes of one element, if that is a plain number or a vector of some.
std::optional<int64_t> getElementBytes(Type element);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_MEMREF_KNOWNOPS_H
