//===- AffineMaps.h - How upstream treats affine maps -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_INTERNAL_AFFINEMAPS_H
#define MLIR_EXT_UPSTREAM_INTERNAL_AFFINEMAPS_H

#include "mlir_ext/AffineUtils/AffineSum.h"
#include "mlir_ext/AffineUtils/LoopAxis.h"
#include "mlir_ext/Upstream/Row.h"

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

/// A map is canonical if upstream's composition and simplification would leave
/// it and its operands as they are. On real models most maps are, and to find
/// that out upstream's way is the main cost of canonicalization.
class CanonicalMaps {
public:
  /// `isLoopBound` says that upstream compares the results with each other.
  bool isCanonical(AffineMap map, ValueRange operands, bool isLoopBound);

private:
  /// For each result its coefficients and then its constant, or nothing unless
  /// the map is linear, in upstream's form, and uses every operand.
  using Rows = std::optional<SmallVector<int64_t, 0>>;
  static Rows getRows(AffineMap map);

  DenseMap<AffineMap, Rows> known;
};

/// Whether `matches(map, operands, isLoopBound)` accepts a map of `op`.
template <typename Predicate>
bool anyMap(Operation *op, Predicate &&matches) {
  if (auto loop = dyn_cast<affine::AffineForOp>(op))
    return matches(loop.getLowerBoundMap(), loop.getLowerBoundOperands(),
                   true) ||
           matches(loop.getUpperBoundMap(), loop.getUpperBoundOperands(), true);
  if (auto loop = dyn_cast<affine::AffineParallelOp>(op))
    return matches(loop.getLowerBoundsMap(), loop.getLowerBoundsOperands(),
                   false) ||
           matches(loop.getUpperBoundsMap(), loop.getUpperBoundsOperands(),
                   false);
  if (auto guard = dyn_cast<affine::AffineIfOp>(op))
    return matches(getConstraintMap(guard.getIntegerSet()), op->getOperands(),
                   false);
  AffineMap map = getSoleMap(op);
  return matches(map, getSoleMapOperands(op, map), false);
}

/// The hooks that compose and simplify maps.
inline std::vector<Hook> getMapHooks(bool withIf) {
  std::vector<Hook> hooks = {{"affine.for"}, {"affine.parallel"}};
  if (withIf)
    hooks.push_back({"affine.if"});
  for (auto [op, type] : {std::pair<StringLiteral, StringLiteral>(
                              "affine.apply", "AffineApplyOp"),
                          {"affine.min", "AffineMinOp"},
                          {"affine.max", "AffineMaxOp"},
                          {"affine.load", "AffineLoadOp"},
                          {"affine.store", "AffineStoreOp"},
                          {"affine.vector_load", "AffineVectorLoadOp"},
                          {"affine.vector_store", "AffineVectorStoreOp"},
                          {"affine.prefetch", "AffinePrefetchOp"}})
    hooks.push_back({op, "SimplifyAffineOp<mlir::affine::" + type.str() + ">"});
  return hooks;
}

/// The patterns that merge a min into a min, or a max into a max.
inline std::vector<Hook> getMergeHooks() {
  return {{"affine.min", "MergeAffineMinMaxOp<mlir::affine::AffineMinOp>"},
          {"affine.max", "MergeAffineMinMaxOp<mlir::affine::AffineMaxOp>"}};
}

} // namespace mlir::ext::detail

#endif // MLIR_EXT_UPSTREAM_INTERNAL_AFFINEMAPS_H
