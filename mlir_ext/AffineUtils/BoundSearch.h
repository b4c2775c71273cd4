//===- BoundSearch.h - Bounds without certain values ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_AFFINEUTILS_BOUNDSEARCH_H
#define MLIR_EXT_AFFINEUTILS_BOUNDSEARCH_H

#include "mlir_ext/AffineUtils/AppliedMap.h"

#include "llvm/ADT/DenseSet.h"

namespace mlir::ext::detail {

/// Bounds an expression by replacing values in it with their own bounds, the
/// innermost first, so that those can cancel against outer values. For
/// `0 <= i < n` and `i <= j < i + 4`, the bound of `j - i` is 3.
///
/// A subclass says which values have to go, and what bounds them. In the
/// expressions, each value is a symbol of its own.
class BoundSearch {
public:
  /// What bounds one value. Null entries are ignored.
  struct Ends {
    SmallVector<AffineExpr, 2> lower;
    SmallVector<AffineExpr, 2> upper;
    /// Unless this is empty, the value equals one of these.
    SmallVector<AffineExpr, 2> options;
  };

  /// What becomes of a value that has to go but has no fitting bound.
  enum class IfStuck : uint8_t { Fail, Keep };

  BoundSearch(MLIRContext *context, IfStuck ifStuck)
      : context(context), ifStuck(ifStuck) {}
  virtual ~BoundSearch();

  AffineExpr import(Value value);

  /// Null on overflow. A search that may fail is for bounds that are computed
  /// before the ops that they come from, so there it is also null if the
  /// expression might divide by zero.
  AffineExpr import(AffineExpr expr, unsigned numDims, ValueRange operands);
  SmallVector<AffineExpr, 2> import(const AppliedMap &applied);

  /// Calls `accept` with one bound after another, until that returns true. A
  /// bound is a list, of which the largest (or smallest) entry counts.
  using Accept = function_ref<bool(ArrayRef<AffineExpr>)>;
  void search(AffineExpr expr, bool isUpper, Accept accept);

  /// The first of those bounds, or nothing.
  SmallVector<AffineExpr, 2> findFirst(AffineExpr expr, bool isUpper);

  /// The values that the symbols stand for.
  ArrayRef<Value> getValues() const { return values; }

  /// `exprs` over just the values that they use, as dimensions where possible.
  AppliedMap toMap(ArrayRef<AffineExpr> exprs) const;

protected:
  virtual bool hasToGo(Value value) = 0;
  virtual Ends getEnds(Value value) = 0;

  /// Whether `value` is defined in a region of `op`.
  bool isInside(Value value, Operation *op);

  MLIRContext *const context;

private:
  bool searchFrom(AffineExpr expr, bool isUpper, Accept accept);
  AffineExpr findInnermost(AffineExpr expr);
  unsigned getDepth(Region *region);

  const IfStuck ifStuck;
  SmallVector<Value> values;
  DenseMap<Value, unsigned> positions;
  DenseMap<Region *, unsigned> depths;
  /// Of the current search.
  DenseSet<AffineExpr> keptLeaves;
  int stepsLeft = 0;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_AFFINEUTILS_BOUNDSEARCH_H
