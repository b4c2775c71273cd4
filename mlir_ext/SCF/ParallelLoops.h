//===- ParallelLoops.h - Other axes for a parallel loop ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SCF_PARALLELLOOPS_H
#define MLIR_EXT_SCF_PARALLELLOOPS_H

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::ext::detail {

// Each takes an `scf.parallel` or an `scf.forall`.

/// Whether its axes mean more than a set of points: they are mapped to
/// hardware, or it combines its results in a way that we do not know.
bool keepsDimensions(Operation *loop);

/// The lower bound, the upper bound (as `size`) and the step of each axis. It
/// also takes an `scf.for`.
SmallVector<Range> getRanges(Operation *loop);

/// One of those as a value.
Value buildBound(OpBuilder &builder, Location location, OpFoldResult bound);

/// A loop like `loop`, but over `ranges`, with a body that is empty.
Operation *buildLike(RewriterBase &rewriter, Operation *loop,
                     ArrayRef<Range> ranges);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_SCF_PARALLELLOOPS_H
