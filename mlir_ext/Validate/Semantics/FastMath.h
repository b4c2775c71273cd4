//===- FastMath.h - Reads an op's fast-math flags ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_SEMANTICS_FASTMATH_H
#define MLIR_EXT_VALIDATE_SEMANTICS_FASTMATH_H

#include "mlir_ext/Validate/Floats.h"

#include "mlir/IR/TypeUtilities.h"

namespace mlir::ext::detail {

/// From the flags of an op of arith, math, complex, vector or llvm.
FloatRules getFloatRules(Operation *op);

/// `mapFloats` for a result that holds integers.
inline void
mapFloatsToIntegers(Machine &machine, Operation *op,
                    function_ref<Scalar(ArrayRef<double>)> compute) {
  Type from = getElementTypeOrSelf(op->getOperand(0));
  FloatRules rules = getFloatRules(op);
  machine.mapElements(op->getResult(0), [&](ArrayRef<Scalar> in) {
    return computeFromFloats(machine, in, from, rules, compute);
  });
}

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_SEMANTICS_FASTMATH_H
