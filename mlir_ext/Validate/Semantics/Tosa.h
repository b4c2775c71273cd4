//===- Tosa.h - What the ops of TOSA share ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_SEMANTICS_TOSA_H
#define MLIR_EXT_VALIDATE_SEMANTICS_TOSA_H

// The semantics follow the TOSA specification, version 1.0. Where that calls a
// result unpredictable, as for a sum of integers that overflows, it is
// undefined here.

#include "mlir_ext/Validate/Semantics/Define.h"

namespace mlir::ext::detail {

/// `define` for ops all of whose tensors hold integers or floats. It gives up
/// on any other, such as one with a type of the `quant` dialect.
void defineTosa(DialectRegistry &registry,
                std::initializer_list<StringLiteral> names,
                const OpSemantics &run);

/// The one element of an operand such as a zero point.
inline Scalar getSoleElement(Machine &machine, Value tensor) {
  const Array &array = machine.getArray(tensor);
  return machine.load(array, Indices(array.sizes.size(), 0));
}

/// A value of the type `!tosa.shape` is held as a row of indices.
Indices getShape(Machine &machine, Value shape);

/// Whether the attribute `name`, an enum or a string, is `value`.
bool hasMode(Operation *op, StringRef name, StringRef value);

/// Adds or multiplies. An integer must not overflow.
Scalar combineChecked(Machine &machine, Operator kind, Type type,
                      const Scalar &lhs, const Scalar &rhs);
/// The larger or the smaller of two, by the `nan_mode` of `op`.
Operator getExtremum(Operation *op, bool isMaximum);
Scalar pickExtremum(Machine &machine, Operator kind, Type type,
                    const Scalar &lhs, const Scalar &rhs);
/// Between two integer types, or two float types.
Scalar widen(Machine &machine, const Scalar &scalar, Type from, Type to);

/// Applies `compute` to the values of integers, and wraps its result to
/// `width`.
Scalar computeExactly(ArrayRef<Scalar> operands, unsigned width,
                      function_ref<Wide(ArrayRef<Wide>)> compute);
/// `value * multiplier / 2^shift`, rounded.
Wide applyScale(Machine &machine, Wide value, Wide multiplier, Wide shift,
                bool roundsTwice);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_SEMANTICS_TOSA_H
