//===- Loops.h - One view of affine.for and affine.parallel -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_AFFINE_INTERNAL_LOOPS_H
#define MLIR_EXT_AFFINE_INTERNAL_LOOPS_H

#include "mlir_ext/Range/internal/Bounds.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"

namespace mlir::ext::detail {

struct AppliedMap {
  AffineMap map;
  SmallVector<Value, 4> operands;
};

/// Puts `maps` over one list of operands, which it returns.
SmallVector<Value, 4> alignOperands(MutableArrayRef<AppliedMap> maps);

/// Drops unused operands, merges equal ones and takes in constant ones.
AppliedMap tidy(AppliedMap applied);

AffineMap getConstraintMap(IntegerSet set);

/// One induction variable's bounds.
struct AffineAxis {
  AppliedMap lower;
  AppliedMap upper;
  int64_t step;

  bool isNormal() const {
    return step == 1 && lower.map.isSingleConstant() &&
           lower.map.getSingleConstantResult() == 0;
  }

  /// For a prover, or for facts.
  template <typename Context>
  LoopAxis evaluate(Context &context) const {
    return {context.get(lower.map, lower.operands),
            context.get(upper.map, upper.operands), step};
  }
};

inline unsigned getNumAxes(affine::AffineForOp) { return 1; }
inline unsigned getNumAxes(affine::AffineParallelOp loop) {
  return loop.getNumDims();
}
AffineAxis getAxis(affine::AffineForOp loop, unsigned position = 0);
AffineAxis getAxis(affine::AffineParallelOp loop, unsigned position);

template <typename LoopOp>
SmallVector<AffineAxis, 1> getAxes(LoopOp loop) {
  SmallVector<AffineAxis, 1> axes;
  for (unsigned position = 0, e = getNumAxes(loop); position != e; ++position)
    axes.push_back(getAxis(loop, position));
  return axes;
}

void setAxes(RewriterBase &rewriter, affine::AffineForOp loop,
             ArrayRef<AffineAxis> axes);
void setAxes(RewriterBase &rewriter, affine::AffineParallelOp loop,
             ArrayRef<AffineAxis> axes);

/// Whether `value` can be replaced with the largest result of `applied`.
bool canReplaceWithMax(Value value, const AppliedMap &applied);

/// The largest, or smallest, result of `applied` as a value.
Value materializeExtremum(RewriterBase &rewriter, Location location,
                          const AppliedMap &applied, bool isMax);

/// Inlines the loop if it runs exactly once.
LogicalResult promoteSingleIteration(RewriterBase &rewriter, Prover &prover,
                                     affine::AffineForOp loop);

/// Drops the dimensions that have exactly one point. `loop` becomes what is
/// left, which may be null.
LogicalResult promoteSingleIterations(RewriterBase &rewriter, Prover &prover,
                                      affine::AffineParallelOp &loop);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_AFFINE_INTERNAL_LOOPS_H
