//===- LoopIndependentBound.cpp - A bound for all iterations --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/SCF/LoopIndependentBound.h"

#include "mlir_ext/SCF/IterationBounds.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"

namespace mlir::ext {

FailureOr<Value> computeLoopIndependentUpperBound(OpBuilder &builder,
                                                  Operation *outerLoop,
                                                  Value value) {
  RangeProver prover;
  SmallVector<detail::AppliedMap> bounds =
      detail::IterationBounds(builder.getContext(), prover)
          .findUpperBounds(outerLoop, value, /*count=*/1);
  if (bounds.empty())
    return failure();
  builder.getContext()->getOrLoadDialect<affine::AffineDialect>();
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPoint(outerLoop);
  return detail::buildExtremum(builder, outerLoop->getLoc(), bounds.front(),
                               /*isMax=*/true);
}

} // namespace mlir::ext
