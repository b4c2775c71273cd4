//===- LoopAxis.h - One view of any loop's bounds ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_AFFINEUTILS_LOOPAXIS_H
#define MLIR_EXT_AFFINEUTILS_LOOPAXIS_H

#include "mlir_ext/AffineUtils/AppliedMap.h"
#include "mlir_ext/Support/Wide.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::ext::detail {

/// One induction variable of an affine or SCF loop. It goes from the largest
/// result of `lower`, in steps, up to but not including the smallest of
/// `upper`.
struct LoopAxis {
  bool isNormal() const {
    return !dynamicStep && step == 1 && lower.map.isSingleConstant() &&
           lower.map.getSingleConstantResult() == 0;
  }

  BlockArgument variable;
  AppliedMap lower;
  AppliedMap upper;
  /// Counts only if there is no `dynamicStep`.
  int64_t step = 1;
  Value dynamicStep = nullptr;
  bool isUnsigned = false;
};

using LoopAxes = SmallVector<LoopAxis, 1>;

/// The verifier lets a step pass that is not positive. Such a loop is
/// undefined, so here and in an axis it has a step of 1.
int64_t getStep(affine::AffineForOp loop);

LoopAxis getAxis(affine::AffineForOp loop);
inline LoopAxes getAxes(affine::AffineForOp loop) { return {getAxis(loop)}; }
LoopAxes getAxes(affine::AffineParallelOp loop);

void setAxes(RewriterBase &rewriter, affine::AffineForOp loop,
             ArrayRef<LoopAxis> axes);
void setAxes(RewriterBase &rewriter, affine::AffineParallelOp loop,
             ArrayRef<LoopAxis> axes);

/// A loop like `loop`, but over `axes`, with a body that is empty.
affine::AffineParallelOp buildLike(RewriterBase &rewriter,
                                   affine::AffineParallelOp loop,
                                   ArrayRef<LoopAxis> axes);

/// The first and the last value of the variable, each as far as the loop's
/// constant bounds tell. They are out of order if it never runs.
WideInterval getConstantEnds(affine::AffineForOp loop);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_AFFINEUTILS_LOOPAXIS_H
