//===- Pointers.h - Addresses and the values of LLVM ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_POINTERS_H
#define MLIR_EXT_VALIDATE_POINTERS_H

// A pointer is a scalar of 64 bits. Each allocation gets addresses far from all
// others, so a pointer finds its allocation even after it has been an integer.

#include "mlir_ext/Validate/Arrays.h"

namespace mlir::ext {

/// Where the offset of `buffer` counts from.
uint64_t getAddress(Machine &machine, const Array &buffer);
/// The address of memory without a type.
uint64_t allocateBytes(Machine &machine, int64_t count, uint64_t alignment,
                       bool isOnStack);
/// An array without dimensions, of one `element`, at `pointer`.
Array viewMemory(Machine &machine, const Scalar &pointer, Type element);
/// The two may overlap.
void copyBytes(Machine &machine, const Scalar &from, const Scalar &to,
               int64_t count);
/// Frees all on the stack that is younger than a result of `markStack`.
size_t markStack(Machine &machine);
void releaseStack(Machine &machine, size_t mark);

/// The bytes from one value of `type` to the next in an array.
int64_t getSizeInBytes(Machine &machine, Type type);
/// Of a struct or an array of the LLVM dialect. Any other type has no fields.
bool isAggregate(Type type);
int64_t getNumFields(Type aggregate);
Type getFieldType(Type aggregate, int64_t index);
int64_t getFieldOffset(Machine &machine, Type aggregate, int64_t index);
/// An aggregate with the fields that `makeField` gives for each index and type.
Datum makeAggregate(Machine &machine, Type type,
                    function_ref<Datum(int64_t, Type)> makeField);
inline Datum getField(const Datum &aggregate, int64_t index) {
  return aggregate.fields ? (*aggregate.fields)[index] : Datum();
}

/// For a scalar, a vector or an aggregate, as LLVM lays it out.
Datum loadValue(Machine &machine, const Scalar &pointer, Type type);
void storeValue(Machine &machine, const Scalar &pointer, Type type,
                const Datum &value);
Scalar addOffset(const Scalar &pointer, int64_t numBytes);

/// Gives values the types that a lowering has for them, or the other way round:
///
///   memref<?xf32>   <->  (ptr, ptr, i64, array<1 x i64>, array<1 x i64>)
///   memref<4xf32>   <->  ptr
///   complex<f32>    <->  struct<(f32, f32)>
///   vector<2x4xi8>  <->  array<2 x vector<4xi8>>
///
/// The run gives up if the types do not correspond.
Data convert(Machine &machine, ArrayRef<Datum> values, TypeRange from,
             TypeRange to);
bool canConvert(TypeRange from, TypeRange to, unsigned indexWidth);

} // namespace mlir::ext

#endif // MLIR_EXT_VALIDATE_POINTERS_H
