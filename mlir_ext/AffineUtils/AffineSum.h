//===- AffineSum.h - Checked arithmetic on affine expressions ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_AFFINEUTILS_AFFINESUM_H
#define MLIR_EXT_AFFINEUTILS_AFFINESUM_H

#include "mlir_ext/Support/Wide.h"

#include "mlir/IR/AffineMap.h"

namespace mlir::ext::detail {

inline bool isDivision(AffineExpr expr) {
  AffineExprKind kind = expr.getKind();
  return kind == AffineExprKind::FloorDiv || kind == AffineExprKind::CeilDiv ||
         kind == AffineExprKind::Mod;
}

/// Whether `matches` accepts `expr` or any part of it.
template <typename Predicate>
bool anyPart(AffineExpr expr, const Predicate &matches) {
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  return matches(expr) || (binary && (anyPart(binary.getLHS(), matches) ||
                                      anyPart(binary.getRHS(), matches)));
}

/// The position of a dimension or symbol among the operands of its map.
inline unsigned getOperandPosition(AffineExpr leaf, unsigned numDims) {
  auto dim = dyn_cast<AffineDimExpr>(leaf);
  return dim ? dim.getPosition()
             : numDims + cast<AffineSymbolExpr>(leaf).getPosition();
}

/// Whether no dimension is a divisor or the factor of another, as the parser
/// demands.
inline bool isWellFormed(AffineMap map) {
  return llvm::none_of(map.getResults(), [](AffineExpr result) {
    return anyPart(result, [](AffineExpr part) {
      auto binary = dyn_cast<AffineBinaryOpExpr>(part);
      return binary && part.getKind() != AffineExprKind::Add &&
             !binary.getRHS().isSymbolicOrConstant() &&
             (isDivision(part) || !binary.getLHS().isSymbolicOrConstant());
    });
  });
}

template <typename Predicate>
bool anyConstant(AffineMap map, const Predicate &matches) {
  return llvm::any_of(map.getResults(), [&](AffineExpr result) {
    return anyPart(result, [&](AffineExpr part) {
      auto number = dyn_cast<AffineConstantExpr>(part);
      return number && matches(number.getValue());
    });
  });
}

inline bool hasHugeConstant(AffineMap map) { return anyConstant(map, isHuge); }

/// Whether an index of `width` bits holds each constant of `map`.
inline bool fitsIndex(AffineMap map, unsigned width) {
  return !anyConstant(map, [&](Wide n) { return !fitsIndex(n, width); });
}

/// An affine expression as a constant and multiples of distinct terms. Unlike
/// the operators of `AffineExpr`, it cancels terms and notices overflow. It
/// also never adds a whole sum to an expression, for `operator+` takes `e + ((e
/// floordiv c) * c - 1)` to be `e mod c`.
struct AffineSum {
  struct Term {
    AffineExpr expr;
    Wide coefficient;
  };

  AffineSum() = default;
  explicit AffineSum(AffineExpr expr) { add(expr); }

  /// A null `expr` counts as an overflow.
  AffineSum &add(AffineExpr expr, Wide scale = 1);
  AffineSum &add(Wide value);

  /// Null if a constant or a coefficient does not fit in 64 bits.
  AffineExpr build(MLIRContext *context) const;

  SmallVector<Term, 4> terms;
  Wide constant = 0;
  bool hasOverflowed = false;
};

/// Null on overflow.
AffineExpr multiply(AffineExpr lhs, AffineExpr rhs);

/// `expr` with what `replace` gives for each dimension and symbol. Null if that
/// is null, on overflow, and if a divisor is a constant that is not positive.
AffineExpr substitute(AffineExpr expr,
                      function_ref<AffineExpr(AffineExpr)> replace);

/// An upper or lower bound of `expr` in which `leaf` has made way for one of
/// its own bounds. Null if `expr` is not monotonic in it, or needs a null
/// bound.
AffineExpr substituteBound(AffineExpr expr, bool isUpper, AffineExpr leaf,
                           AffineExpr leafLower, AffineExpr leafUpper);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_AFFINEUTILS_AFFINESUM_H
