//===- FastMath.h - Reads an op's fast-math flags ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_SEMANTICS_FASTMATH_H
#define MLIR_EXT_VALIDATE_SEMANTICS_FASTMATH_H

#include "mlir_ext/Validate/Floats.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::ext::detail {

inline FloatRules getFloatRules(Operation *op) {
  using Flags = arith::FastMathFlags;
  FloatRules rules;
  auto flagged = dyn_cast<arith::ArithFastMathInterface>(op);
  arith::FastMathFlagsAttr flags =
      flagged ? flagged.getFastMathFlagsAttr() : nullptr;
  if (!flags)
    return rules;
  auto has = [&](Flags any) {
    return bitEnumContainsAny(flags.getValue(), any);
  };
  rules.noNaNs = has(Flags::nnan);
  rules.noInfinities = has(Flags::ninf);
  rules.noSignedZeros = has(Flags::nsz);
  rules.isLoose =
      has(Flags::reassoc | Flags::contract | Flags::arcp | Flags::afn);
  return rules;
}

/// The same for a result that holds integers.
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
