//===- Pieces.h - Cuts a loop into pieces -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_PASSES_SPLIT_PIECES_H
#define MLIR_EXT_PASSES_SPLIT_PIECES_H

#include "mlir_ext/Passes/Split/Plan.h"
#include "mlir_ext/Range/RangeProver.h"

namespace mlir::ext::detail {

/// Narrows `loop` to the main part of `plan`, and returns the copies that run
/// its borders.
///
/// Each cut is a value that the variable would take if the loop had no end, and
/// each piece stops at the old end. So the pieces run the old iterations in the
/// old order wherever the cuts are, and the plan decides only what they gain.
SmallVector<Operation *, 2> cutIntoPieces(RewriterBase &rewriter,
                                          RangeProver &prover, Operation *loop,
                                          const Plan &plan);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_PASSES_SPLIT_PIECES_H
