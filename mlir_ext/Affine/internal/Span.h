//===- Span.h - Keeps ub - lb from wrapping ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_AFFINE_INTERNAL_SPAN_H
#define MLIR_EXT_AFFINE_INTERNAL_SPAN_H

#include "mlir_ext/AffineUtils/LoopAxis.h"
#include "mlir_ext/Range/RangeQueries.h"

namespace mlir::ext::detail {

/// Whether neither `upper - lower` nor its negation wraps at `loop`, for any
/// pair of the bounds of `axis`.
bool provesSpansFit(RangeQueries &prover, Operation *loop,
                    const LoopAxis &axis);

/// Gives a loop other bounds, which can be subtracted without wrapping.
///
///   affine.for %i = %lb to %ub
///
/// becomes this, where `%ub` may be far below `%lb`:
///
///   %end = affine.max affine_map<()[lb, ub] -> (ub, lb)>()[%lb, %ub]
///   affine.for %i = %lb to %end
///
/// A span that is too large has over 2^53 iterations, which no run finishes. If
/// the program may end in the loop, `%end` is cut to the largest span that
/// fits.
class SpanClamp {
public:
  /// Nothing if the span may wrap, and no clamp can mend that.
  static std::optional<SpanClamp> plan(RangeQueries &prover, Operation *loop,
                                       const LoopAxis &axis);

  bool isNeeded() const { return mergesBounds; }

  /// Builds its ops at the insertion point, and puts them into `axis`.
  void apply(OpBuilder &builder, Location location, LoopAxis &axis) const;

private:
  /// Each side becomes one value.
  bool mergesBounds = false;
  bool limitsLength = false;
  /// The end is raised to the start, or to 0 if the start is no symbol.
  bool raisesEnd = false;
  bool startsAtSymbol = false;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_AFFINE_INTERNAL_SPAN_H
