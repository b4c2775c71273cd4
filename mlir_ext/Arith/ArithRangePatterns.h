//===- ArithRangePatterns.h - Range rewrites of arith ops -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_ARITH_ARITHRANGEPATTERNS_H
#define MLIR_EXT_ARITH_ARITHRANGEPATTERNS_H

#include "mlir_ext/Range/RangeProver.h"

#include "mlir/IR/DialectRegistry.h"

namespace mlir::ext {

/// Decides `arith.cmpi`, `minsi`, `maxsi`, `minui` and `maxui`.
void populateArithRangePatterns(RewritePatternSet &patterns,
                                const RangeOptions &options = {});

void registerArithRangePatterns(DialectRegistry &registry);

} // namespace mlir::ext

#endif // MLIR_EXT_ARITH_ARITHRANGEPATTERNS_H
