//===- Memory.cpp - Where the elements of an array are --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Interpreter/Memory.h"

#include "mlir_ext/Validate/Interpreter/RunState.h"

#include "mlir/IR/TypeUtilities.h"

namespace mlir::ext {
using namespace detail;

unsigned detail::getScalarWidth(Type type, unsigned indexWidth) {
  if (type.isIndex())
    return indexWidth;
  if (type.isIntOrFloat())
    return type.getIntOrFloatBitWidth();
  if (auto complex = dyn_cast<ComplexType>(type))
    return 2 * getScalarWidth(complex.getElementType(), indexWidth);
  auto shaped = dyn_cast<ShapedType>(type);
  return shaped ? getScalarWidth(shaped.getElementType(), indexWidth) : 64;
}

void detail::checkSizes(Machine &machine, const Array &array, ShapedType type) {
  // Beside a size of 0, the others could be so large that their product wraps.
  Wide count = 1;
  for (int64_t size : array.sizes)
    count = multiplySaturating(count, std::max<int64_t>(size, 1));
  if (count > kMaxArraySize || array.sizes.size() > kMaxArrayRank)
    RunState::of(machine).stop(Outcome::Ending::OutOfMemory,
                               "an array is too large");
  if (!isa<VectorType>(type))
    for (int64_t size : array.sizes)
      machine.require(llvm::isIntN(machine.getIndexWidth(), size),
                      "a size does not fit in an index");
  if (type.hasRank())
    requireSameSizes(machine, array.sizes, machine.getSizes(type));
}

static void addStorage(Machine &machine, Array &array, Wide size,
                       Initializer initializer) {
  requireNotNegative(machine, array.sizes);
  if (size > kMaxArraySize)
    RunState::of(machine).stop(Outcome::Ending::OutOfMemory,
                               "an array is too large");
  int64_t count = machine.isRunning() ? static_cast<int64_t>(size) : 0;
  int64_t &largest = RunState::of(machine).outcome.largestArray;
  largest = std::max(largest, count);
  array.storage = std::make_shared<Storage>(count, std::move(initializer));
}

Array detail::makeArray(Machine &machine, ArrayRef<int64_t> sizes,
                        Initializer initializer) {
  Array array{Indices(sizes), getDenseStrides(sizes), 0, nullptr};
  addStorage(machine, array, countElements(sizes), std::move(initializer));
  return array;
}

Array detail::makeBuffer(Machine &machine, MemRefType type,
                         ArrayRef<int64_t> sizes,
                         ArrayRef<int64_t> dynamicLayout,
                         Initializer initializer) {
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
             std::move(initializer));
  return array;
}

static int64_t getCellsPerScalar(const Array &array) {
  return array.viewedWidth ? (array.viewedWidth + 7) / 8 : 1;
}

bool detail::isInStorage(const Array &array, Wide position) {
  return position >= 0 &&
         position + getCellsPerScalar(array) <= array.storage->size;
}

std::optional<int64_t> detail::locate(Machine &machine, const Array &array,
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

Scalar detail::readAt(const Array &array, int64_t position) {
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

void detail::writeAt(const Array &array, int64_t position, Scalar scalar,
                     const Storage::Meter &meter) {
  if (!array.viewedWidth)
    return array.storage->write(position, std::move(scalar), meter);
  unsigned numBytes = getCellsPerScalar(array);
  APInt bits = scalar.bits.zextOrTrunc(8 * numBytes);
  if (scalar.errorBound != 0)
    scalar.state = std::max(scalar.state, Scalar::State::Arbitrary);
  for (unsigned i = 0; i != numBytes; ++i)
    array.storage->write(
        position + i, Scalar(bits.extractBits(8, 8 * i), scalar.state), meter);
}

static Array detach(Machine &machine, const Array &array) {
  constexpr int64_t pagesPerStep = 8;
  RunState::of(machine).spend(
      static_cast<int64_t>(array.storage->getNumPages()) / pagesPerStep);
  Array detached = array;
  detached.storage = std::make_shared<Storage>(*array.storage);
  detached.storage->owner = Storage::Owner::Heap;
  return detached;
}

static bool isWholeStorage(const Array &array) {
  return array.offset == 0 && array.base == 0 && !array.viewedWidth &&
         !array.storage->isFreed &&
         array.storage->size == countElements(array.sizes) &&
         array.strides == getDenseStrides(array.sizes);
}

Datum detail::takeSnapshot(Machine &machine, const Datum &datum) {
  return datum.array ? detach(machine, *datum.array) : datum;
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

Array allocateBuffer(Machine &machine, MemRefType type, ArrayRef<int64_t> sizes,
                     ArrayRef<int64_t> dynamicLayout, bool isOnStack) {
  Array buffer = makeBuffer(machine, type, sizes, dynamicLayout, {});
  if (isOnStack) {
    buffer.storage->owner = Storage::Owner::Stack;
    RunState::of(machine).stack.push_back(buffer.storage);
  }
  return buffer;
}

void release(Machine &machine, const Array &buffer) {
  machine.require(buffer.storage->owner == Storage::Owner::Heap &&
                      !buffer.storage->isFreed,
                  "it frees a buffer twice, or one that is not on the heap");
  buffer.storage->isFreed = true;
}

Wide getPosition(const Array &array, ArrayRef<int64_t> indices) {
  Wide position = array.offset;
  for (auto [index, stride] : llvm::zip(indices, array.strides))
    position += multiplySaturating(index, stride);
  return array.base + position * getCellsPerScalar(array);
}

void copy(Machine &machine, const Array &from, const Array &to) {
  if (!requireSameSizes(machine, from.sizes, to.sizes))
    return;
  Array source = from.storage == to.storage ? detach(machine, from) : from;
  machine.forEachIndex(to.sizes, [&](ArrayRef<int64_t> indices) {
    machine.store(to, indices, machine.load(source, indices));
  });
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

} // namespace mlir::ext
