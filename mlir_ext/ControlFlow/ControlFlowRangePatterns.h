//===- ControlFlowRangePatterns.h - Checks that hold ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_CONTROLFLOW_CONTROLFLOWRANGEPATTERNS_H
#define MLIR_EXT_CONTROLFLOW_CONTROLFLOWRANGEPATTERNS_H

#include "mlir_ext/Range/RangePattern.h"

namespace mlir::ext {

/// Erases each `cf.assert` that cannot fail, and decides `cf.cond_br`.
void populateControlFlowRangePatterns(RewritePatternSet &patterns,
                                      const RangeOptions &options = {});

void registerControlFlowRangePatterns(DialectRegistry &registry);

/// Emits a remark at each `cf.assert` in `root` that says why it is there.
void explainRemainingChecks(Operation *root, const RangeOptions &options = {});

} // namespace mlir::ext

#endif // MLIR_EXT_CONTROLFLOW_CONTROLFLOWRANGEPATTERNS_H
