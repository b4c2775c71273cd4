//===- AppliedMap.h - An affine map with its operands -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_AFFINEUTILS_APPLIEDMAP_H
#define MLIR_EXT_AFFINEUTILS_APPLIEDMAP_H

#include "mlir_ext/AffineUtils/Roles.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/IntegerSet.h"

namespace mlir::ext::detail {

struct AppliedMap {
  /// A map whose one result is `value`, which may be any integer.
  static AppliedMap of(OpFoldResult value);

  /// The operand that the only result is, or null.
  Value getSoleOperand() const;
  bool usesOperand(unsigned position) const;
  /// Whether an op that computes it gives an affine symbol.
  bool hasOnlySymbols() const;

  bool operator==(const AppliedMap &other) const {
    return map == other.map && operands == other.operands;
  }

  AffineMap map;
  /// The dimensions, then the symbols.
  SmallVector<Value, 4> operands;
};

/// Puts `maps` over one list of operands, which it returns.
SmallVector<Value, 4> alignOperands(MutableArrayRef<AppliedMap> maps);

/// One map with the results of both, whose operands are canonical.
AppliedMap concatenate(const AppliedMap &first, const AppliedMap &second);

/// Drops unused operands, merges equal ones, takes in constant ones, and makes
/// each a dimension or a symbol as its role demands. It stands in for
/// `canonicalizeMapAndOperands`, which can overflow, build a map that does not
/// parse, or mistake a sum for a remainder.
AppliedMap canonicalizeOperands(const AppliedMap &applied);

/// Drops unused operands, and makes a dimension of each symbol that may be no
/// more than that and need not be a symbol.
AppliedMap demoteSymbols(const AppliedMap &applied);

/// The largest, or smallest, result of `applied`: a constant, an operand, or a
/// new affine op.
Value buildExtremum(OpBuilder &builder, Location location,
                    const AppliedMap &applied, bool isMax);

inline AffineMap getConstraintMap(IntegerSet set) {
  return AffineMap::get(set.getNumDims(), set.getNumSymbols(),
                        set.getConstraints(), set.getContext());
}

/// The map of an affine op whose last operands are those of one map: an
/// `affine.apply`, `min` or `max`, a load, a store or a prefetch.
AffineMap getSoleMap(Operation *op);
inline OperandRange getSoleMapOperands(Operation *op, AffineMap map) {
  return op->getOperands().take_back(map.getNumInputs());
}
AppliedMap getAppliedMap(Operation *op);
void setAppliedMap(Operation *op, const AppliedMap &applied);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_AFFINEUTILS_APPLIEDMAP_H
