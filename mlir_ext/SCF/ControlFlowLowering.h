//===- ControlFlowLowering.h - SCF to CF, quickly ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SCF_CONTROLFLOWLOWERING_H
#define MLIR_EXT_SCF_CONTROLFLOWLOWERING_H

#include "mlir/IR/PatternMatch.h"
#include "mlir/Rewrite/FrozenRewritePatternSet.h"

namespace mlir::ext {

/// Lowers the SCF ops in `root` as `--convert-scf-to-cf` does, in linear time.
/// `patterns` are those of `populateSCFToControlFlowConversionPatterns`.
///
/// Each pattern splits the block of its op, which moves all that follows. So
/// this goes through a block backwards, and keeps no log of the moves. It
/// cannot undo anything, and fails before it starts if an op cannot be lowered,
/// or on any MLIR but 22. Use the conversion driver then.
///
/// `listener` hears of each pattern, but not of all its edits.
LogicalResult lowerToControlFlow(Operation *root,
                                 const FrozenRewritePatternSet &patterns,
                                 RewriterBase::Listener *listener = nullptr);

} // namespace mlir::ext

#endif // MLIR_EXT_SCF_CONTROLFLOWLOWERING_H
