//===- ArithOverrides.h - Guards for upstream's arith patterns --*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_ARITH_ARITHOVERRIDES_H
#define MLIR_EXT_ARITH_ARITHOVERRIDES_H

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace mlir::ext::detail {

/// In our drivers, keeps upstream's arith patterns off the input that they get
/// wrong.
void registerArithRewriteOverrides(DialectRegistry &registry);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_ARITH_ARITHOVERRIDES_H
