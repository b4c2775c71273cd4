//===- Promotion.cpp - Parallel dimensions of one point -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Affine/internal/Promotion.h"

#include "mlir_ext/Range/LoopRemoval.h"

namespace mlir::ext::detail {
using namespace affine;

LogicalResult promoteUnitAxes(RewriterBase &rewriter, RangeProver &prover,
                              AffineParallelOp &loop) {
  LoopAxes axes = getAxes(loop);
  if (axes.empty())
    return failure();
  UnitAxes units = findUnitAxes(prover, loop, axes);
  if (units.kept.empty()) {
    // To reduce one float with the identity can change its sign or its NaN.
    bool mayVanish = llvm::all_of(
        loop.getResultTypes(), [](Type type) { return type.isIntOrIndex(); });
    auto starts = llvm::map_to_vector(units.dropped,
                                      std::mem_fn(&Substitution::replacement));
    if (mayVanish &&
        succeeded(tryInline(rewriter, loop, loop.getBody(), starts))) {
      loop = nullptr;
      return success();
    }
    units.dropped.pop_back();
    units.kept.push_back(axes.size() - 1);
  }

  AffineParallelOp smaller;
  if (failed(dropUnitAxes(rewriter, loop, units, [&] {
        LoopAxes kept;
        for (unsigned position : units.kept)
          kept.push_back(axes[position]);
        return smaller = buildLike(rewriter, loop, kept);
      })))
    return failure();
  loop = smaller;
  return success();
}

} // namespace mlir::ext::detail
