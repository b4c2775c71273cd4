//===- ParallelUnits.h - Converging functions at once -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_INTERNAL_PARALLELUNITS_H
#define MLIR_EXT_REWRITE_INTERNAL_PARALLELUNITS_H

#include "mlir_ext/Rewrite/internal/Engine.h"

namespace mlir::ext::detail {

struct UnitOutcome {
  Operation *unit;
  DriverOutcome outcome;
  /// False if the unit still needs a run on one thread.
  bool isFinal;
};

/// Converges the bodies of those `units` that can be worked on side by side,
/// each after the ones that it refers to. The schedule depends on the IR alone,
/// so that the result is the same for any number of threads.
SmallVector<UnitOutcome> convergeInParallel(Engine &engine,
                                            ArrayRef<Operation *> units);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_INTERNAL_PARALLELUNITS_H
