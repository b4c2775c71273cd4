//===- Elementwise.h - What arith, index and llvm share ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_SEMANTICS_ELEMENTWISE_H
#define MLIR_EXT_VALIDATE_SEMANTICS_ELEMENTWISE_H

// Each of these sets the one result of `op`, element by element.

#include "mlir_ext/Validate/Semantics/Arithmetic.h"

namespace mlir::ext::detail {

void runInteger(Operation *op, Machine &machine, Operator kind,
                const IntegerRules &rules = {});
void runFloat(Operation *op, Machine &machine, Operator kind);
void runResize(Operation *op, Machine &machine, bool isSigned,
               const IntegerRules &rules = {});
void runIntegerToFloat(Operation *op, Machine &machine, bool isSigned,
                       bool isNonNegative);
void runFloatToInteger(Operation *op, Machine &machine, bool isSigned);
/// `predicate` is such as "eq" or "ult".
void runIntegerComparison(Operation *op, Machine &machine, StringRef predicate);
/// `predicate` is such as "oeq" or "true".
void runFloatComparison(Operation *op, Machine &machine, StringRef predicate);
/// Its condition may also be one for a value of any type.
void runSelect(Operation *op, Machine &machine);
/// Between scalars and vectors. The lanes that come first hold the low bits.
void runBitcast(Operation *op, Machine &machine);

/// Does nothing, and returns false, unless `name` is a function of the C
/// library's `math.h` that `call` has the type of.
bool runMathFunction(Operation *call, Machine &machine, StringRef name);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_SEMANTICS_ELEMENTWISE_H
