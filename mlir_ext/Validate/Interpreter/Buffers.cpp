//===- Buffers.cpp - Allocation, layout and alignment ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Support/Fingerprint.h"
#include "mlir_ext/Validate/Interpreter/Memory.h"
#include "mlir_ext/Validate/Interpreter/RunState.h"

namespace mlir::ext {

using namespace detail;

/// What `malloc` gives on the usual targets.
static constexpr uint64_t kHeapAlignment = 16;
/// No claim can ask for more.
static constexpr uint64_t kLargestAlignment = uint64_t{1} << 30;

Scalar makeUnspecified(Machine &machine, Type type) {
  // A NaN shows even after it has been multiplied by 0.
  uint64_t seed = RunState::of(machine).input.seed;
  APInt byte(8, seed % 2 == 0 ? 0xFF : Hasher().add(seed).get() & 0xFF);
  unsigned width = machine.getWidth(type);
  return {APInt::getSplat(std::max(width, 8U), byte).trunc(width),
          Scalar::State::Arbitrary};
}

BaseMemRefType detail::getBufferType(ShapedType type) {
  if (auto memref = dyn_cast<BaseMemRefType>(type))
    return memref;
  if (!type.hasRank())
    return UnrankedMemRefType::get(type.getElementType(), {});
  return MemRefType::get(type.getShape(), type.getElementType());
}

void detail::raiseAlignment(const Array &buffer, uint64_t alignment) {
  buffer.storage->alignment = std::max(buffer.storage->alignment,
                                       std::min(alignment, kLargestAlignment));
}

void detail::markAsBuffer(Machine &machine, const Array &array, Type type) {
  Storage &storage = *array.storage;
  storage.isBuffer = true;
  storage.setCellWidth(machine.getWidth(type));
  storage.alignment = llvm::PowerOf2Ceil(storage.cellBytes * array.lanes);
  if (RunState::of(machine).input.isWellAligned)
    raiseAlignment(array, 4096);
}

Array allocateBuffer(Machine &machine, MemRefType type, ArrayRef<int64_t> sizes,
                     ArrayRef<int64_t> dynamicLayout, bool isOnStack,
                     uint64_t alignment) {
  RunState &state = RunState::of(machine);
  Array buffer = makeBuffer(machine, type, sizes, dynamicLayout,
                            {nullptr, 0, makeUnspecified(machine, type)});
  raiseAlignment(buffer, std::max(alignment, isOnStack ? 1 : kHeapAlignment));
  if (isOnStack) {
    buffer.storage->owner = Storage::Owner::Stack;
    state.stack.push_back(buffer.storage);
  } else {
    buffer.storage->needsFreeing = true;
    ++state.outcome.ownership.numAllocations;
    ++state.outcome.ownership.numUnfreed;
  }
  return buffer;
}

void release(Machine &machine, const Array &buffer) {
  Storage &storage = *buffer.storage;
  if (storage.hasOtherLayout && storage.size == 0)
    machine.giveUp("a memref of packed or padded vectors in memory of LLVM's");
  machine.require(storage.owner == Storage::Owner::Heap && storage.isBuffer &&
                      !storage.isFreed,
                  "it frees a buffer twice, or one that is not on the heap");
  RunState::of(machine).outcome.ownership.numUnfreed -= storage.needsFreeing;
  storage.isFreed = true;
  storage.forgetWrites();
}

bool hasLayout(const Array &array, MemRefType type) {
  Indices strides = getDenseStrides(array.sizes);
  int64_t offset = 0;
  if (countElements(array.sizes) == 0 ||
      (!type.getLayout().isIdentity() &&
       failed(type.getStridesAndOffset(strides, offset))))
    return true;
  for (auto [size, actual, stated] :
       llvm::zip(array.sizes, array.strides, strides))
    if (size != 1 && actual != stated && ShapedType::isStatic(stated))
      return false;
  return array.offset == offset || ShapedType::isDynamic(offset);
}

Array viewAsBuffer(Machine &machine, const Array &tensor, BaseMemRefType type) {
  auto ranked = dyn_cast<MemRefType>(type);
  if (!ranked)
    ranked = MemRefType::get(tensor.sizes, type.getElementType());
  if (tensor.storage->isBuffer && hasLayout(tensor, ranked))
    return tensor;
  Array buffer;
  if (isWholeStorage(tensor) && hasLayout(tensor, ranked)) {
    buffer = detach(machine, tensor);
    markAsBuffer(machine, buffer, type);
  } else {
    buffer = makeBuffer(machine, ranked, tensor.sizes, {}, {});
    copy(machine, tensor, buffer);
  }
  buffer.storage->owner = Storage::Owner::Stack;
  return buffer;
}

bool isSharedByArguments(const Array &array) {
  return array.storage->isSharedByArguments;
}

bool overlapInPart(const Array &first, const Array &second) {
  constexpr int64_t mostElements = 1 << 16;
  if (first.storage != second.storage ||
      (getPosition(first, {}) == getPosition(second, {}) &&
       first.strides == second.strides))
    return false;
  if (std::max(countElements(first.sizes), countElements(second.sizes)) >
      mostElements)
    return true;
  auto getOffset = [](const Array &array, int64_t number) {
    return getByteOffset(array, static_cast<int64_t>(getPosition(
                                    array, delinearize(number, array.sizes))));
  };
  DenseSet<int64_t> offsets;
  for (int64_t i = countElements(first.sizes); i-- != 0;)
    offsets.insert(getOffset(first, i));
  for (int64_t i = countElements(second.sizes); i-- != 0;)
    if (offsets.contains(getOffset(second, i)))
      return true;
  return false;
}

void requireAlignment(Machine &machine, const Array &array,
                      ArrayRef<int64_t> indices, uint64_t alignment) {
  if (alignment <= 1)
    return;
  uint64_t start = array.storage->alignment;
  uint64_t offset = static_cast<uint64_t>(getPosition(array, indices)) *
                    getByteOffset(array, 1);
  // The original may not owe its alignment to luck.
  machine.require((start + offset) % alignment == 0 &&
                      (start >= alignment || !machine.isOriginal()),
                  "an address lacks the alignment that is claimed for it");
}

} // namespace mlir::ext
