//===- Arrays.h - Views and copies, for semantics ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_ARRAYS_H
#define MLIR_EXT_VALIDATE_ARRAYS_H

#include "mlir_ext/Support/Wide.h"
#include "mlir_ext/Validate/Machine.h"

#include "mlir/IR/BuiltinTypes.h"

namespace mlir::ext {

/// An integer of 128 bits.
using detail::Wide;

/// Wraps `number` to `width` bits.
inline Scalar makeInteger(int64_t number, unsigned width) {
  return APInt(width, number, /*isSigned=*/true, /*implicitTrunc=*/true);
}

/// What fresh memory holds: any value of `type` or its elements, but no poison.
Scalar makeUnspecified(Machine &machine, Type type);

/// It saturates, and is 0 if a size is not positive.
int64_t countElements(ArrayRef<int64_t> sizes);

/// Steps to the next element, the last index fastest. Returns false at the end.
bool advance(MutableArrayRef<int64_t> indices, ArrayRef<int64_t> sizes);

/// The indices of the element that is `position` in that order.
Indices delinearize(int64_t position, ArrayRef<int64_t> sizes);

/// Stops the run as undefined if `number` leaves 64 bits.
int64_t narrow(Machine &machine, Wide number);

bool requireSameSizes(Machine &machine, ArrayRef<int64_t> actual,
                      ArrayRef<int64_t> expected);
bool requireIndex(Machine &machine, int64_t index, int64_t size);
void requireNotNegative(Machine &machine, ArrayRef<int64_t> sizes);

Indices getDenseStrides(ArrayRef<int64_t> sizes);

/// A new buffer in the layout of `type`, whose dynamic offset and strides are
/// `dynamicLayout`. One on the stack is freed with its allocation scope.
Array allocateBuffer(Machine &machine, MemRefType type, ArrayRef<int64_t> sizes,
                     ArrayRef<int64_t> dynamicLayout = {},
                     bool isOnStack = false, uint64_t alignment = 0);
void release(Machine &machine, const Array &buffer);
/// A buffer of `type` with the elements of `tensor`, which needs no freeing. It
/// is the buffer that the tensor was made from, if that has the layout.
Array viewAsBuffer(Machine &machine, const Array &tensor, BaseMemRefType type);
/// Whether `array` has the static offset and strides of `type`, where they
/// matter.
bool hasLayout(const Array &array, MemRefType type);
/// Whether `array` is in memory that the input gave to several arguments.
bool isSharedByArguments(const Array &array);
/// Whether the two have an element in common, but not each at the same indices.
bool overlapInPart(const Array &first, const Array &second);
/// Requires that the element at `indices` has an address that `alignment`
/// divides. An alignment of 0 is no claim.
void requireAlignment(Machine &machine, const Array &array,
                      ArrayRef<int64_t> indices, uint64_t alignment);

/// The position of an element in the storage. It checks nothing.
Wide getPosition(const Array &array, ArrayRef<int64_t> indices);

/// Views an array of `element`s as one of scalars, with more dimensions if
/// `element` is a vector.
Array exposeLanes(const Array &array, Type element);
/// The same for the array that `value` holds.
Array getScalars(Machine &machine, Value value);
/// What a vector of `type` covers of `memref` when it starts at `indices`.
Array takeWindow(Machine &machine, Value memref, ArrayRef<int64_t> indices,
                 VectorType type);
/// The block that starts at `offsets`, padded with zeros, and whose last
/// dimensions have `sizes`. It has only those dimensions.
Array takeBlock(Machine &machine, const Array &whole, Indices offsets,
                ArrayRef<int64_t> sizes);
/// The part of `array` whose leading indices are `position`.
Array takePart(Machine &machine, const Array &array,
               ArrayRef<int64_t> position);
/// Dimension `i` of the result is dimension `permutation[i]` of `array`.
Array permute(const Array &array, ArrayRef<int64_t> permutation);
Array slice(Machine &machine, const Array &array, ArrayRef<int64_t> offsets,
            ArrayRef<int64_t> sizes, ArrayRef<int64_t> strides);
/// Leaves out the dimensions of size 1 that `shape` lacks beside `staticSizes`.
Array reduceRank(Array array, ArrayRef<int64_t> staticSizes,
                 ArrayRef<int64_t> shape);

/// The slice of `array` that `op` names, with the rank of `type`.
template <typename SliceOp>
Array takeSlice(Machine &machine, SliceOp op, const Array &array,
                ShapedType type) {
  Indices offsets = machine.getIntegers(op.getStaticOffsets(), op.getOffsets());
  Indices sizes = machine.getIntegers(op.getStaticSizes(), op.getSizes());
  Indices strides = machine.getIntegers(op.getStaticStrides(), op.getStrides());
  return reduceRank(slice(machine, array, offsets, sizes, strides),
                    op.getStaticSizes(), type.getShape());
}

/// Loads and stores one element, which is a scalar or a vector.
Datum loadElement(Machine &machine, Value array, ArrayRef<int64_t> indices);
void storeElement(Machine &machine, Value array, ArrayRef<int64_t> indices,
                  const Datum &element);

/// The two may overlap.
void copy(Machine &machine, const Array &from, const Array &to);
/// A copy without gaps, which may be written.
Array clone(Machine &machine, const Array &array);
/// The same elements in the same order, for reading.
Array reshape(Machine &machine, const Array &array, ArrayRef<int64_t> sizes);

/// The sizes of `array` once each group of dimensions is one.
template <typename Groups>
Indices collapseSizes(ArrayRef<int64_t> sizes, const Groups &groups) {
  Indices collapsed;
  for (const auto &group : groups)
    collapsed.push_back(
        countElements(sizes.slice(group.front(), group.size())));
  return collapsed;
}

/// The elements of a vector or a tensor, in order.
SmallVector<Scalar> readAll(Machine &machine, const Array &array);
Array makeFromScalars(Machine &machine, ArrayRef<int64_t> sizes,
                      ArrayRef<Scalar> scalars);

/// The value of a number or of an `ElementsAttr`.
Datum makeConstant(Machine &machine, Attribute value, Type type);

} // namespace mlir::ext

#endif // MLIR_EXT_VALIDATE_ARRAYS_H
