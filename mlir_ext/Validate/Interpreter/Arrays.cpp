//===- Arrays.cpp - Views, copies and addresses ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Interpreter/Arrays.h"

#include "mlir_ext/Validate/Interpreter/RunState.h"

#include "mlir/IR/TypeUtilities.h"

namespace mlir::ext::detail {

unsigned getScalarWidth(Type type, unsigned indexWidth) {
  if (type.isIndex())
    return indexWidth;
  if (type.isIntOrFloat())
    return type.getIntOrFloatBitWidth();
  if (auto complex = dyn_cast<ComplexType>(type))
    return 2 * getScalarWidth(complex.getElementType(), indexWidth);
  auto shaped = dyn_cast<ShapedType>(type);
  return shaped ? getScalarWidth(shaped.getElementType(), indexWidth) : 64;
}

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

void checkSizes(Machine &machine, const Array &array, ShapedType type) {
  // Beside a size of 0, the others could be so large that their product wraps.
  Wide count = 1;
  for (int64_t size : array.sizes)
    count = multiplySaturating(count, std::max<int64_t>(size, 1));
  if (count > kMaxArraySize || array.sizes.size() > kMaxArrayRank)
    machine.state.stop(Outcome::Ending::OutOfMemory, "an array is too large");
  if (type.hasRank())
    requireSameSizes(machine, array.sizes, machine.getSizes(type));
}

Indices getDenseStrides(ArrayRef<int64_t> sizes) {
  Indices strides(sizes.size(), 1);
  for (size_t i = sizes.size(); i-- > 1;)
    strides[i - 1] = countElements({strides[i], sizes[i]});
  return strides;
}

static void addStorage(Machine &machine, Array &array, Wide size,
                       Filler filler) {
  requireNotNegative(machine, array.sizes);
  if (size > kMaxArraySize)
    machine.state.stop(Outcome::Ending::OutOfMemory, "an array is too large");
  int64_t count = machine.isRunning() ? static_cast<int64_t>(size) : 0;
  int64_t &largest = machine.state.outcome.largestArray;
  largest = std::max(largest, count);
  array.storage = std::make_shared<Storage>(count, std::move(filler));
}

Array makeArray(Machine &machine, ArrayRef<int64_t> sizes, Filler filler) {
  Array array{Indices(sizes), getDenseStrides(sizes), 0, nullptr};
  addStorage(machine, array, countElements(sizes), std::move(filler));
  return array;
}

Array makeBuffer(Machine &machine, MemRefType type, ArrayRef<int64_t> sizes,
                 ArrayRef<int64_t> dynamicLayout, Filler filler) {
  Array array{Indices(sizes), getDenseStrides(sizes), 0, nullptr};
  if (auto vector = dyn_cast<VectorType>(type.getElementType()))
    array.lanes = vector.getNumElements();
  auto takeDynamic = [&] {
    return dynamicLayout.empty() ? 0 : dynamicLayout.consume_front();
  };
  // Under a layout that has no strides, only the indices can be observed.
  Indices strides;
  int64_t offset = 0;
  if (!type.getLayout().isIdentity() &&
      succeeded(type.getStridesAndOffset(strides, offset))) {
    array.offset = ShapedType::isDynamic(offset) ? takeDynamic() : offset;
    for (auto [stride, given] : llvm::zip(array.strides, strides))
      stride = ShapedType::isDynamic(given) ? takeDynamic() : given;
    Wide dense = 1;
    for (auto [size, given] : llvm::zip(sizes, strides))
      dense = given == 1 ? std::max<Wide>(dense, size) : dense;
    for (size_t i = sizes.size(); i-- != 0;) {
      if (ShapedType::isDynamic(strides[i]))
        array.strides[i] =
            narrow(machine, std::max<Wide>(dense, array.strides[i]));
      dense = std::max(dense, Wide{array.strides[i]} * sizes[i]);
    }
  }
  Wide low = std::min<int64_t>(array.offset, 0);
  Wide high = std::max<int64_t>(array.offset, 0);
  for (auto [size, stride] : llvm::zip(sizes, array.strides))
    (stride < 0 ? low : high) +=
        multiplySaturating(std::max<Wide>(Wide{size} - 1, 0), stride);
  array.base = narrow(machine, multiplySaturating(-low, array.lanes));
  addStorage(machine, array, multiplySaturating(high - low + 1, array.lanes),
             std::move(filler));
  return array;
}

void release(Machine &machine, const Array &buffer) {
  machine.require(buffer.storage->owner == Storage::Owner::Heap &&
                      !buffer.storage->isFreed,
                  "it frees a buffer twice, or one that is not on the heap");
  buffer.storage->isFreed = true;
}

/// Saturates, which takes any access that uses the result out of bounds.
static int64_t scale(int64_t number, int64_t factor) {
  return static_cast<int64_t>(
      std::clamp<Wide>(Wide{number} * factor, -INT64_MAX, INT64_MAX));
}

static int64_t getCellsPerScalar(const Array &array) {
  return array.viewedWidth ? (array.viewedWidth + 7) / 8 : 1;
}

Wide getPosition(const Array &array, ArrayRef<int64_t> indices) {
  Wide position = array.offset;
  for (auto [index, stride] : llvm::zip(indices, array.strides))
    position += multiplySaturating(index, stride);
  return array.base + position * getCellsPerScalar(array);
}

bool isInStorage(const Array &array, Wide position) {
  return position >= 0 &&
         position + getCellsPerScalar(array) <= array.storage->size;
}

std::optional<int64_t> locate(Machine &machine, const Array &array,
                              ArrayRef<int64_t> indices) {
  if (array.lanes != 1 || indices.size() != array.sizes.size())
    machine.giveUp("this use of a memref of vectors");
  for (auto [index, size] : llvm::zip(indices, array.sizes))
    requireIndex(machine, index, size);
  Wide position = getPosition(array, indices);
  machine.require(!array.storage->isFreed, "it uses a buffer that is freed");
  if (!machine.require(isInStorage(array, position),
                       "an access is outside the allocation"))
    return std::nullopt;
  return static_cast<int64_t>(position);
}

Scalar readAt(const Array &array, int64_t position) {
  if (!array.viewedWidth)
    return array.storage->read(position);
  unsigned numBytes = getCellsPerScalar(array);
  Scalar whole(APInt::getZero(8 * numBytes));
  for (unsigned i = 0; i != numBytes; ++i) {
    Scalar byte = array.storage->read(position + i);
    if (byte.isPoison())
      return {};
    whole.state = std::max(whole.state, byte.state);
    whole.bits.insertBits(byte.bits, 8 * i);
  }
  whole.bits = whole.bits.trunc(array.viewedWidth);
  return whole;
}

void writeAt(const Array &array, int64_t position, Scalar scalar,
             const Storage::Meter &meter) {
  if (!array.viewedWidth)
    return array.storage->write(position, std::move(scalar), meter);
  unsigned numBytes = getCellsPerScalar(array);
  APInt bits = scalar.bits.zextOrTrunc(8 * numBytes);
  if (scalar.slack != 0)
    scalar.state = std::max(scalar.state, Scalar::State::Arbitrary);
  for (unsigned i = 0; i != numBytes; ++i)
    array.storage->write(
        position + i, Scalar(bits.extractBits(8, 8 * i), scalar.state), meter);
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
    } else if (machine.state.options.isOriginal && offset != array.sizes[i]) {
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

static Array detach(Machine &machine, const Array &array) {
  constexpr int64_t pagesPerStep = 8;
  machine.state.spend(static_cast<int64_t>(array.storage->getNumPages()) /
                      pagesPerStep);
  Array detached = array;
  detached.storage = std::make_shared<Storage>(*array.storage);
  detached.storage->owner = Storage::Owner::Heap;
  return detached;
}

void copy(Machine &machine, const Array &from, const Array &to) {
  if (!requireSameSizes(machine, from.sizes, to.sizes))
    return;
  Array source = from.storage == to.storage ? detach(machine, from) : from;
  machine.forEachIndex(to.sizes, [&](ArrayRef<int64_t> indices) {
    machine.store(to, indices, machine.load(source, indices));
  });
}

static bool isWholeStorage(const Array &array) {
  return array.offset == 0 && array.base == 0 && !array.viewedWidth &&
         !array.storage->isFreed &&
         array.storage->size == countElements(array.sizes) &&
         array.strides == getDenseStrides(array.sizes);
}

Array clone(Machine &machine, const Array &array) {
  if (isWholeStorage(array))
    return detach(machine, array);
  return machine.generate(array.sizes, [&](ArrayRef<int64_t> indices) {
    return machine.load(array, indices);
  });
}

Array reshape(Machine &machine, const Array &array, ArrayRef<int64_t> sizes) {
  requireNotNegative(machine, sizes);
  machine.requireEqual(countElements(array.sizes), countElements(sizes),
                       "a reshape changes the number of elements");
  Array reshaped = isWholeStorage(array) ? array : clone(machine, array);
  reshaped.sizes = Indices(sizes);
  reshaped.strides = getDenseStrides(sizes);
  return reshaped;
}

Datum takeSnapshot(Machine &machine, const Datum &datum) {
  return datum.array ? detach(machine, *datum.array) : datum;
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

static Scalar getBits(Attribute value, unsigned width) {
  if (auto integer = dyn_cast<IntegerAttr>(value))
    return integer.getValue().sextOrTrunc(width);
  if (auto real = dyn_cast<FloatAttr>(value))
    return real.getValue().bitcastToAPInt();
  auto parts = cast<ArrayAttr>(value);
  return getBits(parts[1], width / 2)
      .bits.concat(getBits(parts[0], width / 2).bits);
}

Datum makeConstant(Machine &machine, Attribute value, Type type) {
  unsigned width = machine.getWidth(type);
  if (isa<IntegerAttr, FloatAttr>(value))
    return getBits(value, width);
  auto elements = dyn_cast<ElementsAttr>(value);
  Type element = getElementTypeOrSelf(type);
  if (!elements || !elements.try_value_begin<Attribute>() ||
      !(element.isIntOrIndexOrFloat() || isa<ComplexType>(element))) {
    machine.giveUp("a constant whose elements cannot be read");
    return {};
  }
  Indices sizes = machine.getSizes(elements.getShapedType());
  if (elements.isSplat() && !elements.empty())
    return machine.allocate(sizes,
                            getBits(*elements.value_begin<Attribute>(), width));
  auto read = [elements, width](int64_t position) {
    return getBits(elements.value_begin<Attribute>()[position], width);
  };
  return makeArray(
      machine, sizes,
      {read, reinterpret_cast<uintptr_t>(value.getAsOpaquePointer())});
}

} // namespace mlir::ext::detail
