//===- Arrays.cpp - Views, copies and addresses ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Arrays.h"

#include "mlir/IR/TypeUtilities.h"

namespace mlir::ext {
using namespace detail;

int64_t countElements(ArrayRef<int64_t> sizes) {
  Wide count = 1;
  for (int64_t size : sizes)
    count = std::clamp<Wide>(count * size, 0, INT64_MAX);
  return static_cast<int64_t>(count);
}

bool advance(MutableArrayRef<int64_t> indices, ArrayRef<int64_t> sizes) {
  for (size_t i = sizes.size(); i-- != 0; indices[i] = 0)
    if (++indices[i] < sizes[i])
      return true;
  return false;
}

Indices delinearize(int64_t position, ArrayRef<int64_t> sizes) {
  Indices indices(sizes.size());
  for (size_t i = sizes.size(); i-- != 0;) {
    bool isLast = i == 0 || sizes[i] <= 0;
    indices[i] = isLast ? position : position % sizes[i];
    position = isLast ? 0 : position / sizes[i];
  }
  return indices;
}

int64_t narrow(Machine &machine, Wide number) {
  return machine.require(fitsInt64(number), "a size or an address overflows")
             ? static_cast<int64_t>(number)
             : 0;
}

bool requireSameSizes(Machine &machine, ArrayRef<int64_t> actual,
                      ArrayRef<int64_t> expected) {
  machine.requireEqual(static_cast<int64_t>(actual.size()),
                       static_cast<int64_t>(expected.size()),
                       "a rank is not the one that is expected");
  for (auto [is, wanted] : llvm::zip(actual, expected))
    if (!ShapedType::isDynamic(wanted))
      machine.requireEqual(is, wanted,
                           "a size is not the one that is expected");
  return machine.isRunning();
}

bool requireIndex(Machine &machine, int64_t index, int64_t size) {
  if (index >= 0 && index < size)
    return machine.isRunning();
  constexpr StringLiteral reason = "an access is out of bounds";
  // Either the array should be larger, or the index nearer.
  constexpr int64_t largestUsefulSize = 1 << 12;
  if (index >= 0 && index < largestUsefulSize)
    return machine.requireEqual(size, index + 1, reason);
  return machine.requireEqual(index, 0, reason);
}

void requireNotNegative(Machine &machine, ArrayRef<int64_t> sizes) {
  for (int64_t size : sizes)
    machine.requireEqual(size, std::max<int64_t>(size, 0),
                         "a size is negative");
}

Indices getDenseStrides(ArrayRef<int64_t> sizes) {
  Indices strides(sizes.size(), 1);
  for (size_t i = sizes.size(); i-- > 1;)
    strides[i - 1] = countElements({strides[i], sizes[i]});
  return strides;
}

/// Saturates, which takes any access that uses the result out of bounds.
static int64_t scale(int64_t number, int64_t factor) {
  return static_cast<int64_t>(
      std::clamp<Wide>(Wide{number} * factor, -INT64_MAX, INT64_MAX));
}

Array exposeLanes(const Array &array, Type element) {
  Array scalars = array;
  auto vector = dyn_cast<VectorType>(element);
  if (!vector)
    return scalars;
  scalars.offset = scale(array.offset, array.lanes);
  for (int64_t &stride : scalars.strides)
    stride = scale(stride, array.lanes);
  llvm::append_range(scalars.sizes, vector.getShape());
  scalars.strides.append(getDenseStrides(vector.getShape()));
  scalars.lanes = 1;
  return scalars;
}

Array getScalars(Machine &machine, Value value) {
  return exposeLanes(machine.getArray(value), getElementTypeOrSelf(value));
}

Array takeWindow(Machine &machine, Value memref, ArrayRef<int64_t> indices,
                 VectorType type) {
  Array whole = getScalars(machine, memref);
  if (isa<VectorType>(getElementTypeOrSelf(memref)))
    return takePart(machine, whole, indices);
  Indices sizes = machine.getSizes(type);
  // A vector with more dimensions than the memref has only ones in front.
  Indices offsets(indices);
  while (whole.sizes.size() < sizes.size()) {
    whole.sizes.insert(whole.sizes.begin(), 1);
    whole.strides.insert(whole.strides.begin(), 0);
    offsets.insert(offsets.begin(), 0);
  }
  return takeBlock(machine, whole, offsets, sizes);
}

Array takeBlock(Machine &machine, const Array &whole, Indices offsets,
                ArrayRef<int64_t> sizes) {
  offsets.resize(whole.sizes.size(), 0);
  size_t numLeading = offsets.size() - sizes.size();
  return slice(
      machine,
      takePart(machine, whole, ArrayRef(offsets).take_front(numLeading)),
      ArrayRef(offsets).drop_front(numLeading), sizes,
      Indices(sizes.size(), 1));
}

Array takePart(Machine &machine, const Array &array,
               ArrayRef<int64_t> position) {
  Array part = array;
  for (auto [index, size, stride] :
       llvm::zip(position, array.sizes, array.strides)) {
    requireIndex(machine, index, size);
    part.offset = narrow(machine, part.offset + Wide{index} * stride);
  }
  part.sizes = Indices(ArrayRef(array.sizes).drop_front(position.size()));
  part.strides = Indices(ArrayRef(array.strides).drop_front(position.size()));
  return part;
}

Array permute(const Array &array, ArrayRef<int64_t> permutation) {
  Array permuted = array;
  for (auto [to, from] : llvm::enumerate(permutation)) {
    permuted.sizes[to] = array.sizes[from];
    permuted.strides[to] = array.strides[from];
  }
  return permuted;
}

Array slice(Machine &machine, const Array &array, ArrayRef<int64_t> offsets,
            ArrayRef<int64_t> sizes, ArrayRef<int64_t> strides) {
  Array part = array;
  part.sizes = Indices(sizes);
  for (auto [i, offset, size, stride] :
       llvm::enumerate(offsets, sizes, strides)) {
    requireNotNegative(machine, size);
    if (size > 0) {
      requireIndex(machine, offset, array.sizes[i]);
      requireIndex(machine, narrow(machine, offset + Wide{size - 1} * stride),
                   array.sizes[i]);
    } else if (machine.isOriginal() && offset != array.sizes[i]) {
      // MLIR does not say where an empty slice may start, so neither program
      // gets the blame for one that is outside.
      requireIndex(machine, offset, array.sizes[i]);
    }
    part.offset =
        narrow(machine, part.offset + Wide{offset} * array.strides[i]);
    part.strides[i] = scale(stride, array.strides[i]);
  }
  return part;
}

Array reduceRank(Array array, ArrayRef<int64_t> staticSizes,
                 ArrayRef<int64_t> shape) {
  size_t kept = 0;
  for (auto [i, size] : llvm::enumerate(staticSizes)) {
    bool mayDrop = staticSizes.size() - i > shape.size() - kept;
    if (kept == shape.size() || (mayDrop && size == 1 && shape[kept] != 1))
      continue;
    array.sizes[kept] = array.sizes[i];
    array.strides[kept++] = array.strides[i];
  }
  array.hasOpenUnitStrides |= kept != staticSizes.size();
  array.sizes.truncate(kept);
  array.strides.truncate(kept);
  return array;
}

Datum loadElement(Machine &machine, Value array, ArrayRef<int64_t> indices) {
  Type element = getElementTypeOrSelf(array);
  if (!isa<VectorType>(element))
    return machine.load(machine.getArray(array), indices);
  return clone(machine, takePart(machine, getScalars(machine, array), indices));
}

void storeElement(Machine &machine, Value array, ArrayRef<int64_t> indices,
                  const Datum &element) {
  if (!element.array)
    return machine.store(machine.getArray(array), indices, element.scalar);
  copy(machine, *element.array,
       takePart(machine, getScalars(machine, array), indices));
}

SmallVector<Scalar> readAll(Machine &machine, const Array &array) {
  SmallVector<Scalar> scalars;
  machine.forEachIndex(array.sizes, [&](ArrayRef<int64_t> indices) {
    scalars.push_back(machine.load(array, indices));
  });
  return scalars;
}

Array makeFromScalars(Machine &machine, ArrayRef<int64_t> sizes,
                      ArrayRef<Scalar> scalars) {
  return machine.generate(
      sizes, [&](ArrayRef<int64_t>) { return scalars.consume_front(); });
}

} // namespace mlir::ext
