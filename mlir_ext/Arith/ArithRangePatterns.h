//===- ArithRangePatterns.h - Integer ops that ranges decide ----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_ARITH_ARITHRANGEPATTERNS_H
#define MLIR_EXT_ARITH_ARITHRANGEPATTERNS_H

#include "mlir_ext/Range/RangePattern.h"

namespace mlir::ext {

/// Decides comparisons, `select`, min and max, drops a condition or an operand
/// that another implies, and simplifies divisions, remainders, masks, shifts
/// and casts. It covers the ops of the `index` dialect too.
void populateArithRangePatterns(RewritePatternSet &patterns,
                                const RangeOptions &options = {});

void registerArithRangePatterns(DialectRegistry &registry);

} // namespace mlir::ext

#endif // MLIR_EXT_ARITH_ARITHRANGEPATTERNS_H
