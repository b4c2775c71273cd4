//===- Pointers.cpp - Addresses, and values in memory ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Pointers.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir_ext/Validate/Interpreter/Memory.h"
#include "mlir_ext/Validate/Interpreter/RunState.h"

namespace mlir::ext {

using namespace detail;

/// No usual integer is taken for an address.
static constexpr uint64_t kFirstAddress = uint64_t{0x2B6D9F} << 36;
/// Between two allocations.
static constexpr uint64_t kGap = uint64_t{1} << 32;

static void assignAddress(RunState &state,
                          const std::shared_ptr<Storage> &storage) {
  if (state.nativeMemory) {
    char *bytes = state.nativeMemory->allocate(storage->getNumBytes(),
                                               storage->alignment);
    if (!bytes)
      return state.stop(Outcome::Ending::OutOfMemory, "an array is too large");
    storage->moveTo(bytes);
    storage->address = reinterpret_cast<uintptr_t>(bytes);
  } else {
    uint64_t end = kFirstAddress;
    if (auto last = state.addresses.rbegin(); !state.addresses.empty())
      end = last->first + last->second->getNumBytes();
    storage->address = llvm::alignTo(end, kGap) + kGap + storage->alignment;
  }
  state.addresses[storage->address] = storage;
}

bool detail::isAddress(Machine &machine, const Scalar &scalar) {
  RunState &state = RunState::of(machine);
  if (scalar.isPoison() || scalar.bits.getBitWidth() != 64 ||
      state.addresses.empty())
    return false;
  uint64_t number = scalar.bits.getZExtValue();
  auto after = state.addresses.upper_bound(number);
  return after != state.addresses.begin() &&
         number - std::prev(after)->first <=
             static_cast<uint64_t>(std::prev(after)->second->getNumBytes());
}

uint64_t getAddress(Machine &machine, const Array &buffer) {
  Storage &storage = *buffer.storage;
  assert((storage.isBuffer || !machine.isRunning()) &&
         "a tensor or a vector has no address");
  if (storage.address == 0)
    assignAddress(RunState::of(machine), buffer.storage);
  return storage.address +
         buffer.base * (buffer.viewedWidth ? 1 : storage.cellBytes);
}

uint64_t allocateBytes(Machine &machine, int64_t count, uint64_t alignment,
                       bool isOnStack) {
  Builder builder(RunState::of(machine).current->getContext());
  auto type = MemRefType::get(ShapedType::kDynamic, builder.getI8Type());
  Array buffer = allocateBuffer(machine, type, count, {}, isOnStack, alignment);
  buffer.storage->isUntyped = true;
  buffer.storage->initializer.uniform =
      makeUnspecified(machine, builder.getI64Type());
  return getAddress(machine, buffer);
}

/// The allocation that `pointer` has come from, and the offset in it.
static std::pair<std::shared_ptr<Storage>, int64_t>
findStorage(Machine &machine, const Scalar &pointer) {
  RunState &state = RunState::of(machine);
  auto address = static_cast<uint64_t>(machine.decide(pointer));
  auto storage = [&] { return std::make_shared<Storage>(0, Initializer()); };
  if (state.nativeMemory && machine.isRunning() &&
      !isAddress(machine, pointer)) {
    // Native code has made it, and we know neither its start nor its end.
    std::shared_ptr<Storage> unknown = storage();
    unknown->size = kMaxArraySize;
    unknown->isBuffer = unknown->isUntyped = true;
    unknown->address = address;
    unknown->needsFreeing = state.nativeMemory->isOnHeap(address);
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    unknown->memory = reinterpret_cast<char *>(address);
    return {unknown, 0};
  }
  // A pointer may lie a little before its allocation, as long as it is not
  // used.
  auto after = state.addresses.upper_bound(address +
                                           (state.nativeMemory ? 0 : kGap / 2));
  if (after == state.addresses.begin())
    return {storage(), 0};
  --after;
  return {after->second, static_cast<int64_t>(address - after->first)};
}

Array viewMemory(Machine &machine, const Scalar &pointer, Type element) {
  Array view;
  std::tie(view.storage, view.base) = findStorage(machine, pointer);
  const Storage &storage = *view.storage;
  unsigned width = machine.getWidth(element);
  if (!storage.isUntyped && storage.cellWidth == width &&
      view.base % storage.cellBytes == 0)
    view.base /= storage.cellBytes;
  else
    view.viewedWidth = width;
  if (auto vector = dyn_cast<VectorType>(element))
    view.lanes = vector.getNumElements();
  return view;
}

/// `count` scalars of `width` bits, one after the other.
static Array viewRow(Machine &machine, const Scalar &pointer, unsigned width,
                     int64_t count) {
  Array view;
  std::tie(view.storage, view.base) = findStorage(machine, pointer);
  if (view.storage->hasOtherLayout)
    machine.giveUp("a pointer into a memref of packed or padded vectors");
  view.viewedWidth = width;
  view.sizes = {count};
  view.strides = {1};
  return view;
}

void copyBytes(Machine &machine, const Scalar &from, const Scalar &to,
               int64_t count) {
  requireNotNegative(machine, count);
  if (count == 0)
    return;
  // Whole cells keep their error bounds.
  int64_t unit = findStorage(machine, from).first->cellBytes;
  unit = count % unit == 0 ? unit : 1;
  copy(machine, viewRow(machine, from, 8 * unit, count / unit),
       viewRow(machine, to, 8 * unit, count / unit));
}

size_t markStack(Machine &machine) {
  return RunState::of(machine).stack.size();
}

void releaseStack(Machine &machine, size_t mark) {
  for (auto &stack = RunState::of(machine).stack; stack.size() > mark;
       stack.pop_back()) {
    stack.back()->isFreed = true;
    stack.back()->forgetWrites();
  }
}

bool isAggregate(Type type) {
  return isa<LLVM::LLVMStructType, LLVM::LLVMArrayType>(type);
}

int64_t getNumFields(Type aggregate) {
  auto record = dyn_cast<LLVM::LLVMStructType>(aggregate);
  return static_cast<int64_t>(
      record ? record.getBody().size()
             : std::min<uint64_t>(
                   cast<LLVM::LLVMArrayType>(aggregate).getNumElements(),
                   INT64_MAX));
}

Type getFieldType(Type aggregate, int64_t index) {
  auto record = dyn_cast<LLVM::LLVMStructType>(aggregate);
  return record ? record.getBody()[index]
                : cast<LLVM::LLVMArrayType>(aggregate).getElementType();
}

Datum makeAggregate(Machine &machine, Type type,
                    function_ref<Datum(int64_t, Type)> makeField) {
  auto fields = std::make_shared<std::vector<Datum>>();
  Datum aggregate;
  if (!machine.spend(getNumFields(type)))
    return aggregate;
  for (int64_t i = 0, count = getNumFields(type); i != count; ++i)
    fields->push_back(makeField(i, getFieldType(type, i)));
  aggregate.fields = std::move(fields);
  return aggregate;
}

/// A scalar or a vector is aligned to its size, as on the usual 64-bit targets.
static int64_t getAlignment(Machine &machine, Type type) {
  if (auto array = dyn_cast<LLVM::LLVMArrayType>(type))
    return getAlignment(machine, array.getElementType());
  auto record = dyn_cast<LLVM::LLVMStructType>(type);
  if (!record)
    return getSizeInBytes(machine, type);
  int64_t largest = 1;
  for (Type field : record.isPacked() ? ArrayRef<Type>() : record.getBody())
    largest = std::max(largest, getAlignment(machine, field));
  return largest;
}

int64_t getFieldOffset(Machine &machine, Type aggregate, int64_t index) {
  auto record = dyn_cast<LLVM::LLVMStructType>(aggregate);
  if (!record)
    return static_cast<int64_t>(
        Wide{index} * getSizeInBytes(machine, getFieldType(aggregate, 0)));
  uint64_t offset = 0;
  for (auto [position, field] : llvm::enumerate(record.getBody())) {
    if (!record.isPacked())
      offset = llvm::alignTo(offset, getAlignment(machine, field));
    if (static_cast<int64_t>(position) == index)
      break;
    offset += getSizeInBytes(machine, field);
  }
  return static_cast<int64_t>(offset);
}

int64_t getSizeInBytes(Machine &machine, Type type) {
  if (isAggregate(type))
    return static_cast<int64_t>(
        llvm::alignTo(getFieldOffset(machine, type, getNumFields(type)),
                      getAlignment(machine, type)));
  auto vector = dyn_cast<VectorType>(type);
  return getBytesPerScalar(
      machine.getWidth(type) *
      (vector ? countElements(machine.getSizes(vector)) : 1));
}

Scalar addOffset(const Scalar &pointer, int64_t numBytes) {
  return {pointer.bits + numBytes, pointer.state};
}

/// The lanes of a vector have no padding, so narrow ones share their bytes.
static bool hasPackedLanes(unsigned width) {
  return 8 * getBytesPerScalar(width) != width;
}

Datum loadValue(Machine &machine, const Scalar &pointer, Type type) {
  if (isAggregate(type))
    return makeAggregate(machine, type, [&](int64_t index, Type field) {
      return loadValue(machine,
                       addOffset(pointer, getFieldOffset(machine, type, index)),
                       field);
    });
  unsigned width = machine.getWidth(type);
  bool isFloat = isa<FloatType>(getElementTypeOrSelf(type));
  auto read = [&](const Array &row, int64_t index) {
    Scalar scalar = machine.load(row, index);
    return isFloat || scalar.errorBound == 0
               ? scalar
               : Scalar(scalar.bits, Scalar::State::Arbitrary);
  };
  auto vector = dyn_cast<VectorType>(type);
  if (!vector)
    return read(viewRow(machine, pointer, width, 1), 0);
  int64_t count = countElements(machine.getSizes(vector));
  if (!hasPackedLanes(width)) {
    Array row = viewRow(machine, pointer, width, count);
    return machine.generate(
        count, [&](ArrayRef<int64_t> lane) { return read(row, lane[0]); });
  }
  Array bytes = viewRow(machine, pointer, 8, (count * width + 7) / 8);
  return machine.generate(count, [&](ArrayRef<int64_t> lane) {
    Scalar result(APInt::getZero(width));
    for (unsigned bit = 0; bit != width; ++bit) {
      Scalar byte = read(bytes, (lane[0] * width + bit) / 8);
      result.state = std::max(result.state, byte.state);
      result.bits.setBitVal(bit, !byte.isPoison() &&
                                     byte.bits[(lane[0] * width + bit) % 8]);
    }
    return result;
  });
}

void storeValue(Machine &machine, const Scalar &pointer, Type type,
                const Datum &value) {
  if (isAggregate(type)) {
    for (int64_t i = 0; i != getNumFields(type) && machine.spend(1); ++i)
      storeValue(machine, addOffset(pointer, getFieldOffset(machine, type, i)),
                 getFieldType(type, i), getField(value, i));
    return;
  }
  unsigned width = machine.getWidth(type);
  auto vector = dyn_cast<VectorType>(type);
  if (!vector)
    return machine.store(viewRow(machine, pointer, width, 1), 0, value.scalar);
  Indices sizes = machine.getSizes(vector);
  int64_t count = countElements(sizes);
  SmallVector<Scalar> lanes =
      readAll(machine, value.array ? *value.array : machine.allocate(sizes));
  if (hasPackedLanes(width)) {
    SmallVector<Scalar> bytes((count * width + 7) / 8, APInt::getZero(8));
    for (size_t bit = 0; bit != lanes.size() * width; ++bit) {
      const Scalar &lane = lanes[bit / width];
      // One lane that is poison must not spoil its neighbours.
      if (lane.state != Scalar::State::Defined)
        bytes[bit / 8].state = Scalar::State::Arbitrary;
      bytes[bit / 8].bits.setBitVal(bit % 8,
                                    !lane.isPoison() && lane.bits[bit % width]);
    }
    lanes = std::move(bytes);
    width = 8;
  }
  Array row =
      viewRow(machine, pointer, width, static_cast<int64_t>(lanes.size()));
  for (auto [index, lane] : llvm::enumerate(lanes))
    machine.store(row, static_cast<int64_t>(index), lane);
}

} // namespace mlir::ext
