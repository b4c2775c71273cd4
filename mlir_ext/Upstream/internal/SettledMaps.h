//===- SettledMaps.h - Maps that upstream leaves alone ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_INTERNAL_SETTLEDMAPS_H
#define MLIR_EXT_UPSTREAM_INTERNAL_SETTLEDMAPS_H

#include "mlir_ext/AffineUtils/AffineSum.h"
#include "mlir_ext/AffineUtils/LoopAxis.h"

namespace mlir::ext::detail {

/// Whether `expr` itself is a division, or a product of two unknowns.
inline bool isNonLinear(AffineExpr expr) {
  return isDivision(expr) ||
         (expr.getKind() == AffineExprKind::Mul &&
          !isa<AffineConstantExpr>(cast<AffineBinaryOpExpr>(expr).getRHS()));
}

bool isLinearAndSmall(AffineMap map);

/// What upstream knows of an operand: the constant bounds of its `affine.for`.
inline WideInterval getIntervalForUpstream(Value operand) {
  auto loop =
      dyn_cast_if_present<affine::AffineForOp>(getAffineLoopOf(operand));
  return loop ? getConstantEnds(loop) : WideInterval();
}

/// A map is settled if upstream's composition and simplification would leave it
/// and its operands as they are. On real models most maps are, and to find that
/// out upstream's way is the main cost of canonicalization.
class SettledMaps {
public:
  /// `isLoopBound` says that upstream compares the results with each other.
  bool isSettled(AffineMap map, ValueRange operands, bool isLoopBound);

private:
  /// For each result its coefficients and then its constant, or nothing unless
  /// the map is linear, in upstream's form, and uses every operand.
  using Rows = std::optional<SmallVector<int64_t, 0>>;
  static Rows getRows(AffineMap map);

  DenseMap<AffineMap, Rows> known;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_UPSTREAM_INTERNAL_SETTLEDMAPS_H
