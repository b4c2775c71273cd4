//===- Roles.h - Which values are dimensions and symbols --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_AFFINEUTILS_ROLES_H
#define MLIR_EXT_AFFINEUTILS_ROLES_H

#include "mlir/IR/AffineMap.h"
#include "mlir/IR/Value.h"

namespace mlir::ext::detail {

/// What the affine dialect accepts a value as.
enum class Role : uint8_t {
  /// As a symbol, and so as a dimension too.
  Symbol,
  /// As a dimension only. An `affine.apply` must not take it as a symbol.
  Dimension,
  /// Only by `affine.apply`, `min` and `max`, which accept any index.
  Neither,
  /// It would take too long to find out.
  Unknown,
};

/// Upstream's `isValidSymbol` and `isValidDim` recurse through a value's whole
/// history and remember nothing, which takes exponential time on shared values
/// and overflows the stack on long chains. This asks them only if a bounded
/// look at that history shows that they will be quick.
Role getRole(Value value);

/// The `affine.for` or `affine.parallel` that has `value` as an induction
/// variable, or null. Upstream's helpers climb to the top of the IR to say no.
Operation *getAffineLoopOf(Value value);

/// Whether `isValidSymbol` is quick on `value`.
bool isQuickToClassify(Value value);

/// Whether an op of this kind gives a dimension if its operands are dimensions.
bool passesOnDimensions(Operation *op);

/// Whether the operand of `map` at `position` is a symbol in a product or a
/// divisor, where no dimension may stand.
bool hasToBeSymbol(AffineMap map, unsigned position);

/// Whether every map that depends on `value` can take a dimension in its place.
bool canBecomeDimension(Value value);

/// Whether an `affine.apply` that depends on `value` would need a new map if a
/// dimension took its place.
bool isAppliedAsSymbol(Value value);

/// Whether a subscript, a loop bound or a condition depends on `value`, which
/// therefore has to keep its role.
bool isRoleNeeded(Value value);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_AFFINEUTILS_ROLES_H
