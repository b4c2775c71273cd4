//===- Memory.h - Where the elements of an array are ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_INTERPRETER_MEMORY_H
#define MLIR_EXT_VALIDATE_INTERPRETER_MEMORY_H

#include "mlir_ext/Validate/Arrays.h"
#include "mlir_ext/Validate/Interpreter/Storage.h"

namespace mlir::ext::detail {

/// A complex number is its two parts side by side, and a value of a type that
/// we do not know is a token of 64 bits.
unsigned getScalarWidth(Type type, unsigned indexWidth);

/// Requires that `array` has the static sizes of `type`.
void checkSizes(Machine &machine, const Array &array, ShapedType type);

/// A new array without gaps.
Array makeArray(Machine &machine, ArrayRef<int64_t> sizes,
                Initializer initializer);

/// A new buffer in the layout of `type`. `dynamicLayout` has its dynamic offset
/// and strides. A stride that is missing or too small gets the dense value.
Array makeBuffer(Machine &machine, MemRefType type, ArrayRef<int64_t> sizes,
                 ArrayRef<int64_t> dynamicLayout, Initializer initializer);

/// The position of an element in the storage, or nothing if the access is
/// undefined.
std::optional<int64_t> locate(Machine &machine, const Array &array,
                              ArrayRef<int64_t> indices);

/// Whether the storage holds a whole scalar at `position`.
bool isInStorage(const Array &array, Wide position);

Scalar readAt(const Array &array, int64_t position);

void writeAt(const Array &array, int64_t position, Scalar scalar,
             const Storage::Meter &meter);

/// A value that later stores leave as it is.
Datum takeSnapshot(Machine &machine, const Datum &datum);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_INTERPRETER_MEMORY_H
