//===- AffineSum.h - Checked arithmetic on affine expressions ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_RANGE_INTERNAL_AFFINESUM_H
#define MLIR_EXT_RANGE_INTERNAL_AFFINESUM_H

#include "mlir_ext/Range/internal/LinearForm.h"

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

inline bool hasHugeConstant(AffineMap map) {
  return llvm::any_of(map.getResults(), [](AffineExpr result) {
    return anyPart(result, [](AffineExpr part) {
      auto number = dyn_cast<AffineConstantExpr>(part);
      return number && isHuge(number.getValue());
    });
  });
}

/// An affine expression as a constant and multiples of distinct terms. Unlike
/// the operators of `AffineExpr`, it cancels terms and notices overflow.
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

/// An upper or lower bound of `expr` in which `leaf` has made way for one of
/// its own bounds. Null if `expr` is not monotonic in it, or needs a null
/// bound.
AffineExpr substituteBound(AffineExpr expr, bool isUpper, AffineExpr leaf,
                           AffineExpr leafLower, AffineExpr leafUpper);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_RANGE_INTERNAL_AFFINESUM_H
