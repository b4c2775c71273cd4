//===- LoopGuards.h - Puts a loop under a condition -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SCF_LOOPGUARDS_H
#define MLIR_EXT_SCF_LOOPGUARDS_H

#include "mlir/IR/PatternMatch.h"

namespace mlir::ext::detail {

// For SCF and affine loops. A loop is moved and not replaced, so that handles
// to it stay valid.

/// Whether an `if` can give the results of `loop` in its place.
bool canBeGuarded(Operation *loop);

/// Moves `loop` into the first block of `guard`, an `scf.if` or an `affine.if`
/// with the loop's result types whose blocks are empty, and has `buildElse`
/// give the results of the other.
void moveUnderGuard(RewriterBase &rewriter, Operation *loop, Operation *guard,
                    function_ref<SmallVector<Value>()> buildElse);

///   scf.for %i = %lb to %ub  ->  scf.if (%lb < %ub) { scf.for ... }
void guardByItsRun(RewriterBase &rewriter, Operation *loop);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_SCF_LOOPGUARDS_H
