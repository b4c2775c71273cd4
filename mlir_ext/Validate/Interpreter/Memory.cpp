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
  // The usual types first, as the others take a search for an interface.
  if (isa<IndexType>(type))
    return indexWidth;
  if (auto integer = dyn_cast<IntegerType>(type))
    return integer.getWidth();
  if (isa<Float32Type>(type))
    return 32;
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
  array.storage = std::make_shared<Storage>(count, std::move(initializer));
  array.storage->number = RunState::of(machine).numStorages++;
}

Array detail::makeArray(Machine &machine, ArrayRef<int64_t> sizes,
                        Initializer initializer) {
  Array array{Indices(sizes), getDenseStrides(sizes), 0, nullptr};
  addStorage(machine, array, countElements(sizes), std::move(initializer));
  int64_t &largest = RunState::of(machine).outcome.largestArray;
  largest = std::max(largest, array.storage->size);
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
  addStorage(machine, array,
             countElements(sizes) == 0 && type.getLayout().isIdentity()
                 ? 0
                 : multiplySaturating(high - low + 1, array.lanes),
             std::move(initializer));
  markAsBuffer(machine, array, type);
  return array;
}

static int64_t getCellsPerScalar(const Array &array) {
  return array.viewedWidth ? getBytesPerScalar(array.viewedWidth) : 1;
}

bool detail::isInStorage(const Array &array, Wide position) {
  return position >= 0 &&
         (array.viewedWidth ? position + (array.viewedWidth + 7) / 8 <=
                                  array.storage->getNumBytes()
                            : position < array.storage->size);
}

int64_t detail::getByteOffset(const Array &array, int64_t position) {
  return array.viewedWidth ? position : position * array.storage->cellBytes;
}

std::optional<int64_t> detail::locate(Machine &machine, const Array &array,
                                      ArrayRef<int64_t> indices) {
  if (array.lanes != 1 || indices.size() != array.sizes.size())
    machine.giveUp("this use of a memref of vectors");
  for (auto [index, size] : llvm::zip(indices, array.sizes))
    if (index < 0 || index >= size)
      requireIndex(machine, index, size);
  Wide position = getPosition(array, indices);
  if (array.storage->hasOtherLayout && array.storage->size == 0)
    machine.giveUp("a memref of packed or padded vectors in memory of LLVM's");
  if (array.storage->isFreed || !isInStorage(array, position))
    machine.require(false, array.storage->isFreed
                               ? "it uses a buffer that is freed"
                               : "an access is outside the allocation");
  if (!RunState::of(machine).isRunning())
    return std::nullopt;
  return static_cast<int64_t>(position);
}

Scalar detail::readAt(const Array &array, int64_t position) {
  return array.viewedWidth
             ? array.storage->readBytes(position, array.viewedWidth)
             : array.storage->read(position);
}

void detail::writeAt(const Array &array, int64_t position, Scalar scalar,
                     const Storage::Meter &meter) {
  if (!array.viewedWidth)
    return array.storage->write(position, std::move(scalar), meter);
  array.storage->writeBytes(position, array.viewedWidth, std::move(scalar),
                            meter);
}

Array detail::detach(Machine &machine, const Array &array) {
  assert(!array.storage->memory && "native memory has no pages");
  constexpr int64_t pagesPerStep = 8;
  RunState &state = RunState::of(machine);
  state.spend(static_cast<int64_t>(array.storage->getNumPages()) /
              pagesPerStep);
  Array detached = array;
  detached.storage = std::make_shared<Storage>(*array.storage);
  Storage &storage = *detached.storage;
  storage.number = state.numStorages++;
  storage.owner = Storage::Owner::Heap;
  storage.isBuffer = storage.needsFreeing = storage.isSharedByArguments = false;
  storage.address = 0;
  storage.argument = -1;
  return detached;
}

bool detail::isWholeStorage(const Array &array) {
  return array.offset == 0 && array.base == 0 && !array.viewedWidth &&
         !array.storage->isFreed && !array.storage->memory &&
         array.storage->size == countElements(array.sizes) &&
         array.strides == getDenseStrides(array.sizes);
}

Datum detail::takeSnapshot(Machine &machine, const Datum &datum, Type type) {
  if (!datum.array)
    return datum;
  if (!datum.array->storage->memory && !RunState::of(machine).nativeMemory)
    return detach(machine, *datum.array);
  // The arrays of native code are large, so the copy holds mere bytes.
  Array source = exposeLanes(*datum.array, getElementTypeOrSelf(type));
  Array packed = makeArray(machine, datum.array->sizes, {});
  packed.lanes = datum.array->lanes;
  Storage &storage = *packed.storage;
  storage.size *= packed.lanes;
  storage.setCellWidth(machine.getWidth(type));
  auto bytes = std::make_shared<std::string>(storage.getNumBytes(), 0);
  storage.memory = bytes->data();
  storage.ownedMemory = bytes;
  copy(machine, source, exposeLanes(packed, getElementTypeOrSelf(type)));
  return packed;
}

Wide getPosition(const Array &array, ArrayRef<int64_t> indices) {
  Wide position = array.offset;
  for (auto [index, stride] : llvm::zip(indices, array.strides))
    position += llvm::isInt<32>(index) ? Wide{index} * stride
                                       : multiplySaturating(index, stride);
  return array.base + position * getCellsPerScalar(array);
}

void copy(Machine &machine, const Array &from, const Array &to) {
  if (!requireSameSizes(machine, from.sizes, to.sizes))
    return;
  Array source = from.storage == to.storage ? clone(machine, from) : from;
  machine.forEachIndex(to.sizes, [&](ArrayRef<int64_t> indices) {
    machine.store(to, indices, machine.load(source, indices));
  });
}

Array clone(Machine &machine, const Array &array) {
  // Each read of a buffer may race.
  if (isWholeStorage(array) &&
      !(array.storage->isBuffer &&
        RunState::of(machine).races.isWatching(*array.storage)))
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

} // namespace mlir::ext
