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

/// Whether a lowering may give a value of one type the other, bit for bit.
bool areAlike(Type first, Type second, unsigned indexWidth);
/// The type of a memref as it is, and for a tensor, that of a dense buffer.
BaseMemRefType getBufferType(ShapedType type);

/// Requires that `array` has the static sizes of `type`.
void checkSizes(Machine &machine, const Array &array, ShapedType type);

/// A new array without gaps.
Array makeArray(Machine &machine, ArrayRef<int64_t> sizes,
                Initializer initializer);

/// A new buffer in the layout of `type`. `dynamicLayout` has its dynamic offset
/// and strides. A stride that is missing or too small gets the dense value.
Array makeBuffer(Machine &machine, MemRefType type, ArrayRef<int64_t> sizes,
                 ArrayRef<int64_t> dynamicLayout, Initializer initializer);

/// Gives the storage of `array` the bytes and the alignment that `type` asks
/// for.
void markAsBuffer(Machine &machine, const Array &array, Type type);
void raiseAlignment(const Array &buffer, uint64_t alignment);
/// Whether `scalar` points into an allocation, or just past one.
bool isAddress(Machine &machine, const Scalar &scalar);

/// The position of an element in the storage, or nothing if the access is
/// undefined.
std::optional<int64_t> locate(Machine &machine, const Array &array,
                              ArrayRef<int64_t> indices);

/// Whether the storage holds a whole scalar at `position`.
bool isInStorage(const Array &array, Wide position);

Scalar readAt(const Array &array, int64_t position);

void writeAt(const Array &array, int64_t position, Scalar scalar,
             const Storage::Meter &meter);

/// The offset of the first byte of that scalar.
int64_t getByteOffset(const Array &array, int64_t position);

/// A copy of `array` that shares the pages of its storage until one is written.
Array detach(Machine &machine, const Array &array);
/// Whether `array` is all of its storage, in order.
bool isWholeStorage(const Array &array);
/// A value that later stores leave as it is.
Datum takeSnapshot(Machine &machine, const Datum &datum, Type type);

/// The element at `position` of a constant whose values were left out of the
/// file. It is of a size that keeps the numbers in a neural network moderate.
APInt drawElided(ShapedType type, unsigned width, int64_t position);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_INTERPRETER_MEMORY_H
