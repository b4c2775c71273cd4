//===- LastIteration.h - Loops whose results have a closed form -*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_RANGE_LASTITERATION_H
#define MLIR_EXT_RANGE_LASTITERATION_H

#include "mlir_ext/Range/LoopRemoval.h"

namespace mlir::ext::detail {

/// Replaces a loop of plain arithmetic, in which each carried value is only
/// added to or not read at all, with its last iteration.
///
///   %r = for %i = 0 to %n iter_args(%a = %x) { yield %i }
///   ->  select(0 < %n, %n - 1, %x)
///
///   %r = for %i = 0 to %n iter_args(%a = %x) { yield %a + %y }
///   ->  select(0 < %n, (%x + (%n - 1) * %y) + %y, %x)
LogicalResult computeLastIteration(RewriterBase &rewriter, RangeProver &prover,
                                   const SequentialLoop &loop);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_RANGE_LASTITERATION_H
