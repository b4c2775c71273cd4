//===- Threshold.h - Where in a loop a claim changes ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_PASSES_SPLIT_THRESHOLD_H
#define MLIR_EXT_PASSES_SPLIT_THRESHOLD_H

#include "mlir_ext/AffineUtils/LoopAxis.h"
#include "mlir_ext/Range/Obligation.h"

namespace mlir::ext::detail {

/// Multiples of integers that can be read before a loop, and a constant.
struct InvariantSum {
  void add(Measure measure, Wide scale);

  SmallVector<std::pair<Measure, Wide>, 2> terms;
  Wide constant = 0;
  /// The terms that may be poison unless the loop runs.
  SmallVector<Measure, 1> validIfRun;
};

/// A claim holds for the values of a loop's variable on one side of this.
struct Threshold {
  /// It holds from `value` on, or else below it.
  bool holdsAbove;
  Quantity value;
  /// `dividend floordiv divisor` is `value + step - 1`. Rounded down to a value
  /// of the variable, it is the first that is not below the threshold.
  InvariantSum dividend;
  int64_t divisor;
  /// Short loops further in, for all of whose iterations the claim then holds.
  SmallVector<Operation *, 1> coveredLoops;
  /// For an `affine.for`: the cut is an affine expression that cannot wrap.
  /// Otherwise it is a symbol, and is computed as that of an `scf.for` is.
  bool isAffine = false;
};

/// For the clamps that a plan decides, the position of the operand that wins in
/// the main part.
using Winners = llvm::SmallDenseMap<Operation *, unsigned>;

/// The slack of `obligation` where `winners` win.
Quantity getSlackInMainPart(RangeQueries &prover, Operation *loop,
                            const LoopAxis &axis, const Obligation &obligation,
                            const Winners &winners);

/// So many iterations at one end of a loop count as a border.
inline constexpr int64_t kBorderIterations = 8;

/// Solves `obligation`, as it stands at `at` where `winners` win, for the
/// variable of `loop`. Fails unless it is linear in that, but for what inner
/// loops add within a border, and the rest can be computed safely before the
/// loop.
std::optional<Threshold> findThreshold(RangeQueries &prover, Operation *loop,
                                       const LoopAxis &axis, Operation *at,
                                       const Obligation &obligation,
                                       const Winners &winners);

/// Whether `findThreshold` can see the operands of `op` through its result.
bool isTransparent(Operation *op);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_PASSES_SPLIT_THRESHOLD_H
