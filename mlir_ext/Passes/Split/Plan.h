//===- Plan.h - Where splitting a loop pays ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_PASSES_SPLIT_PLAN_H
#define MLIR_EXT_PASSES_SPLIT_PLAN_H

#include "mlir_ext/Passes/Split/Nests.h"
#include "mlir_ext/Passes/Split/Threshold.h"
#include "mlir_ext/Passes/Split/Unswitching.h"

namespace mlir::ext::detail {

/// The main part of a loop starts at the last of `starts` and ends at the first
/// of `ends`. The iterations before and after it are its borders.
struct Plan {
  bool empty() const { return starts.empty() && ends.empty() && !fixed; }

  /// The position of the variable that is cut.
  unsigned axis = 0;
  SmallVector<Threshold, 1> starts;
  SmallVector<Threshold, 1> ends;
  /// If set, the loop is not cut, but gets a copy for each outcome of this.
  std::optional<FixedCondition> fixed;
  /// The ops that become simpler in the main part.
  SmallVector<Operation *, 2> decided;
  /// Inner loops that are better left whole, as this decides what they would. A
  /// short loop loses more by a split in each tile than it gains.
  SmallVector<Operation *, 1> coveredLoops;
  /// The ops that the borders add.
  int64_t cost = 0;
  /// For an empty plan, why the loop stays whole, unless nothing suggests a
  /// split.
  std::string obstacle;
};

/// The ends of an axis that have been cut off already. None is cut twice.
struct Cuts {
  bool hasStart = false;
  bool hasEnd = false;
};

/// Whether `loop` runs at most `iterations` times along each axis.
bool isShort(RangeQueries &prover, Operation *loop, int64_t iterations);

/// For one axis of an SCF loop or an `affine.for`. `isSplit` says whether an
/// inner loop has a split of its own: one that is made, planned or refused.
Plan planSplit(RangeQueries &prover, const Nests &nests, Operation *loop,
               unsigned axis, Cuts done,
               function_ref<bool(Operation *)> isSplit);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_PASSES_SPLIT_PLAN_H
