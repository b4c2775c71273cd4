//===- PackedAxes.h - Parallel axes that stand for several ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_RANGE_PACKEDAXES_H
#define MLIR_EXT_RANGE_PACKEDAXES_H

#include "mlir_ext/AffineUtils/LoopAxis.h"
#include "mlir_ext/Range/RangeQueries.h"

#include "mlir/IR/PatternMatch.h"

namespace mlir::ext::detail {

/// An axis whose variable is only ever taken apart into digits.
struct PackedAxis {
  unsigned position;
  /// Of each digit, the slowest first.
  SmallVector<int64_t, 4> extents;
};

std::optional<PackedAxis> findPackedAxis(RangeQueries &prover,
                                         ArrayRef<LoopAxis> axes);

/// Replaces `loop` with what `buildLarger` gives: a loop of the same kind with
/// an axis for each digit, and a body that is empty. The divisions then fall to
/// the other range patterns.
///
///   parallel (%p) = (0) to (35) { use(%p / 7, %p % 7) }
///   ->  parallel (%i, %j) = (0, 0) to (5, 7) { use(%i, %j) }
LogicalResult unpackAxis(RewriterBase &rewriter, Operation *loop,
                         const PackedAxis &packed,
                         function_ref<Operation *()> buildLarger);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_RANGE_PACKEDAXES_H
