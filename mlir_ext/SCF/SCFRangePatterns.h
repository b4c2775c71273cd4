//===- SCFRangePatterns.h - Loops that run once or never --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SCF_SCFRANGEPATTERNS_H
#define MLIR_EXT_SCF_SCFRANGEPATTERNS_H

#include "mlir_ext/Range/RangeProver.h"

#include "mlir/IR/DialectRegistry.h"

namespace mlir::ext {

/// Erases each `scf.for`, `scf.parallel` and `scf.forall` that never runs, and
/// applies `promoteSingleIter` and `convertAtMostOnce`. A parallel loop with a
/// device mapping keeps its dimensions.
void populateSCFTrivialLoopPatterns(RewritePatternSet &patterns,
                                    const RangeOptions &options = {});

/// Decides the condition of an `scf.if`, and removes one that only repeats the
/// test of the loop in it.
void populateSCFGuardPatterns(RewritePatternSet &patterns,
                              const RangeOptions &options = {});

void registerSCFRangePatterns(DialectRegistry &registry);

} // namespace mlir::ext

#endif // MLIR_EXT_SCF_SCFRANGEPATTERNS_H
