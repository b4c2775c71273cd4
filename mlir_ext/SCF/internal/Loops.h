//===- Loops.h - One view of the SCF loops ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SCF_INTERNAL_LOOPS_H
#define MLIR_EXT_SCF_INTERNAL_LOOPS_H

#include "mlir_ext/Compatibility.h"
#include "mlir_ext/Range/internal/Bounds.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::ext::detail {

struct SCFAxis {
  OpFoldResult lower;
  OpFoldResult upper;
  OpFoldResult step;

  /// For a prover, or for facts.
  template <typename Context>
  LoopAxis evaluate(Context &context) const {
    return {{context.get(lower)}, {context.get(upper)}, context.get(step)};
  }
};

inline SmallVector<SCFAxis, 1> getAxes(scf::ForOp loop) {
  return {{loop.getLowerBound(), loop.getUpperBound(), loop.getStep()}};
}

template <typename Range>
SmallVector<SCFAxis, 1> zipAxes(Range lower, Range upper, Range steps) {
  SmallVector<SCFAxis, 1> axes;
  for (auto [low, high, step] : llvm::zip_equal(lower, upper, steps))
    axes.push_back({low, high, step});
  return axes;
}

inline SmallVector<SCFAxis, 1> getAxes(scf::ParallelOp loop) {
  return zipAxes(loop.getLowerBound(), loop.getUpperBound(), loop.getStep());
}

inline SmallVector<SCFAxis, 1> getAxes(scf::ForallOp loop) {
  return zipAxes(loop.getMixedLowerBound(), loop.getMixedUpperBound(),
                 loop.getMixedStep());
}

/// The arguments of the body in the first iteration.
inline SmallVector<Value> getFirstArguments(scf::ForOp loop) {
  SmallVector<Value> arguments = {loop.getLowerBound()};
  llvm::append_range(arguments, loop.getInitArgs());
  return arguments;
}

} // namespace mlir::ext::detail

#endif // MLIR_EXT_SCF_INTERNAL_LOOPS_H
