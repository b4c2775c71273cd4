//===- LoopRemoval.h - Loops that run once or never -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_RANGE_LOOPREMOVAL_H
#define MLIR_EXT_RANGE_LOOPREMOVAL_H

#include "mlir_ext/AffineUtils/LoopAxis.h"
#include "mlir_ext/AffineUtils/Replacement.h"
#include "mlir_ext/Range/RangeProver.h"

namespace mlir::ext::detail {

// For the loops of any dialect. Each function fails with the IR as it was.

/// What a dialect has to say about a sequential loop, whose body takes the
/// variable and then the carried values, and yields the next ones.
struct SequentialLoop {
  Operation *op;
  LoopAxis axis;
  ValueRange inits;
};

/// Makes an `if` that tests whether a loop runs. It has the loop's result
/// types, an empty first block, and otherwise yields the loop's inits.
using GuardBuilder = function_ref<Operation *()>;

/// For a loop that is known never to run.
LogicalResult replaceWithInits(RewriterBase &rewriter, Operation *loop,
                               ValueRange inits);

/// For a loop that is known to run once, with `start` as its variable.
LogicalResult inlineIteration(RewriterBase &rewriter,
                              const SequentialLoop &loop,
                              const NewValue &start);

/// Inlines the loop if it provably runs exactly once.
LogicalResult promoteSingleIteration(RewriterBase &rewriter,
                                     RangeProver &prover,
                                     const SequentialLoop &loop);

/// Erases the loop if it never runs, and applies `promoteSingleIter` and, if
/// there is a builder, `convertAtMostOnce`.
///
///   %r = for %i = %lb to %ub step %s iter_args(%a = %x) { body }
///   ->  %x                                  if ub <= lb
///   ->  body with i = lb and a = x          if lb < ub <= lb + s
///   ->  if (%lb < %ub) { that } else %x     if ub <= lb + s
LogicalResult removeTrivialLoop(RewriterBase &rewriter, RangeProver &prover,
                                const RangeOptions &options,
                                const SequentialLoop &loop,
                                GuardBuilder buildGuard);

/// The loop, of any dialect, that is all that the `if` op `guard` runs, or
/// null. The guard's results are the loop's, or else its inits.
Operation *getSoleGuardedLoop(Operation *guard);

/// Puts that loop, which has these `axes`, in the place of `guard`.
/// `refuteIfFalse` says whether its quantities cannot all be non-negative where
/// the guard fails.
LogicalResult
removeGuardOfLoop(RewriterBase &rewriter, RangeProver &prover, Operation *guard,
                  ArrayRef<LoopAxis> axes,
                  function_ref<bool(ArrayRef<Quantity>)> refuteIfFalse);

bool hasEmptyAxis(RangeProver &prover, Operation *loop,
                  ArrayRef<LoopAxis> axes);

/// The axes of a parallel loop, by whether they can go.
struct UnitAxes {
  /// The variables that have one value, each with that value.
  SmallVector<Substitution> dropped;
  /// The positions of the others.
  SmallVector<unsigned> kept;
};
UnitAxes findUnitAxes(RangeProver &prover, Operation *loop,
                      ArrayRef<LoopAxis> axes);

/// Replaces `loop` with what `buildSmaller` gives: a loop of the same kind with
/// only the kept axes, and a body that is empty.
///
///   parallel (%i, %j) = (2, 0) to (3, %n) { use(%i, %j) }
///   ->  parallel (%j) = (0) to (%n) { use(2, %j) }
LogicalResult dropUnitAxes(RewriterBase &rewriter, Operation *loop,
                           const UnitAxes &axes,
                           function_ref<Operation *()> buildSmaller);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_RANGE_LOOPREMOVAL_H
