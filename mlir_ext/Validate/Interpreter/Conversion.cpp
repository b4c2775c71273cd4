//===- Conversion.cpp - Values under the types of a lowering --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Both sides are taken apart into leaves, which are scalars, vectors of one
// dimension, and perhaps whole arrays. They correspond if their leaves do.

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir_ext/Validate/Floats.h"
#include "mlir_ext/Validate/Interpreter/Memory.h"
#include "mlir_ext/Validate/Interpreter/RunState.h"
#include "mlir_ext/Validate/Pointers.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::ext {

using namespace detail;

namespace {
/// What the leaves of a memref or a tensor are.
enum class Convention : uint8_t { Whole, Descriptor, BarePointer };
} // namespace

static constexpr size_t kMostLeaves = 1 << 16;

static bool isArray(Type type) { return isa<TensorType, BaseMemRefType>(type); }

static VectorType getRowType(VectorType vector) {
  return vector.getRank() == 0
             ? VectorType::get(1, vector.getElementType())
             : VectorType::get(vector.getShape().back(),
                               vector.getElementType(),
                               vector.getScalableDims().back());
}

static int64_t countRows(VectorType vector) {
  return countElements(vector.getShape().drop_back(vector.getRank() != 0));
}

static void addLeafTypes(Type type, Convention convention,
                         SmallVectorImpl<Type> &leaves) {
  // The context may lack the LLVM dialect, but this type is alike.
  Type pointer = FunctionType::get(type.getContext(), {}, {});
  Type index = IndexType::get(type.getContext());
  auto shaped = dyn_cast<ShapedType>(type);
  if (leaves.size() > kMostLeaves)
    return;
  if (isAggregate(type)) {
    for (int64_t i = 0; i != getNumFields(type) && leaves.size() <= kMostLeaves;
         ++i)
      addLeafTypes(getFieldType(type, i), convention, leaves);
  } else if (auto complex = dyn_cast<ComplexType>(type)) {
    leaves.append(2, complex.getElementType());
  } else if (auto vector = dyn_cast<VectorType>(type)) {
    leaves.append(std::min<size_t>(countRows(vector), kMostLeaves + 1),
                  getRowType(vector));
  } else if (!isArray(type) || convention == Convention::Whole) {
    leaves.push_back(type);
  } else if (!shaped.hasRank()) {
    leaves.append({index, pointer});
  } else if (convention == Convention::Descriptor) {
    leaves.append(2, pointer);
    leaves.append(1 + 2 * shaped.getRank(), index);
  } else {
    leaves.push_back(shaped.hasStaticShape() ? pointer : type);
  }
}

bool detail::areAlike(Type first, Type second, unsigned indexWidth) {
  if (first == second)
    return true;
  auto one = dyn_cast<ShapedType>(first);
  auto other = dyn_cast<ShapedType>(second);
  if (one && other)
    return isArray(first) == isArray(second) &&
           succeeded(verifyCompatibleShape(first, second)) &&
           areAlike(one.getElementType(), other.getElementType(), indexWidth);
  // The shape of TOSA is a row of indices.
  if (one || other)
    return (one ? second : first).getDialect().getNamespace() == "tosa";
  unsigned width = getScalarWidth(first, indexWidth);
  if (width != getScalarWidth(second, indexWidth))
    return false;
  if (first.isIntOrIndex() && second.isIntOrIndex())
    return true;
  // The types of native code are in another context.
  if (isa<FloatType>(first) && isa<FloatType>(second))
    return first.getTypeID() == second.getTypeID();
  // LLVM has no floats of a byte or less, and takes a function by its address.
  auto isCode = llvm::IsaPred<FunctionType, LLVM::LLVMPointerType>;
  return (width <= 8 && (first.isInteger() || second.isInteger())) ||
         (isCode(first) && isCode(second));
}

static std::optional<Convention> findConvention(TypeRange from, TypeRange to,
                                                unsigned indexWidth) {
  for (Convention convention :
       {Convention::Whole, Convention::Descriptor, Convention::BarePointer}) {
    SmallVector<Type, 16> first, second;
    for (Type type : from)
      addLeafTypes(type, convention, first);
    for (Type type : to)
      addLeafTypes(type, convention, second);
    if (first.size() <= kMostLeaves &&
        llvm::equal(first, second, [&](Type one, Type other) {
          return areAlike(one, other, indexWidth);
        }))
      return convention;
  }
  return std::nullopt;
}

bool canConvert(TypeRange from, TypeRange to, unsigned indexWidth) {
  return findConvention(from, to, indexWidth).has_value();
}

namespace {
class Converter {
public:
  Converter(Machine &machine, Convention convention)
      : machine(machine), convention(convention) {}

  void takeApart(const Datum &value, Type type);
  Datum putTogether(Type type);

private:
  void addNumber(uint64_t number, unsigned width) {
    leaves.push_back(makeInteger(static_cast<int64_t>(number), width));
  }
  Datum takeLeaf() { return leaves[next++]; }
  void describe(const Array &buffer, ShapedType type);
  Datum readDescriptor(int64_t rank, Type element);
  Datum putArrayTogether(ShapedType type);
  void disown(const Scalar &descriptor, Type element);
  Array viewElement(const Scalar &pointer, Type element);

  Machine &machine;
  Convention convention;
  SmallVector<Datum, 8> leaves;
  size_t next = 0;
};
} // namespace

/// LLVM pads a vector in memory to a power of 2, and packs narrow lanes. Our
/// memrefs do neither.
static bool hasOtherLayout(Machine &machine, Type element) {
  auto vector = dyn_cast<VectorType>(element);
  return vector &&
         (!llvm::isPowerOf2_64(
              vector.getShape().empty() ? 1 : vector.getShape().back()) ||
          8 * getBytesPerScalar(machine.getWidth(vector)) !=
              machine.getWidth(vector));
}

Array Converter::viewElement(const Scalar &pointer, Type element) {
  Array view = viewMemory(machine, pointer, element);
  if (!hasOtherLayout(machine, element) || view.storage->hasOtherLayout)
    return view;
  // Most such casts are dead, so only an access through this one gives up.
  auto shell = std::make_shared<Storage>(0, Initializer());
  shell->isBuffer = shell->hasOtherLayout = true;
  shell->address = view.storage->address;
  view.base = getByteOffset(view, view.base);
  view.viewedWidth = machine.getWidth(element);
  view.storage = shell;
  return view;
}

/// The descriptor of an unranked result is on the heap, and any caller frees
/// it. So it may be freed, but never counts as leaked.
void Converter::disown(const Scalar &descriptor, Type element) {
  Ownership &ownership = RunState::of(machine).outcome.ownership;
  if (std::exchange(
          viewMemory(machine, descriptor, element).storage->needsFreeing,
          false)) {
    --ownership.numAllocations;
    --ownership.numUnfreed;
  }
}

void Converter::describe(const Array &buffer, ShapedType type) {
  if (hasOtherLayout(machine, type.getElementType())) {
    buffer.storage->hasOtherLayout = true;
    if (buffer.storage->memory || buffer.storage->isUntyped)
      machine.giveUp(
          "a memref of packed or padded vectors in memory of LLVM's");
  }
  uint64_t aligned = getAddress(machine, buffer);
  if (convention == Convention::BarePointer && type.hasRank())
    return addNumber(aligned, 64);
  size_t first = leaves.size();
  addNumber(buffer.storage->address, 64);
  addNumber(aligned, 64);
  addNumber(buffer.offset, machine.getIndexWidth());
  for (int64_t number :
       llvm::concat<const int64_t>(buffer.sizes, buffer.strides))
    addNumber(number, machine.getIndexWidth());
  if (type.hasRank())
    return;

  // That of an unranked memref is its rank and a pointer to the above.
  Scalar start(
      APInt(64, allocateBytes(machine,
                              8 * static_cast<int64_t>(leaves.size() - first),
                              8, /*isOnStack=*/false)));
  disown(start, type.getElementType());
  Scalar pointer = start;
  for (const Datum &leaf : llvm::drop_begin(leaves, first)) {
    unsigned width = leaf.scalar.bits.getBitWidth();
    storeValue(machine, pointer, IntegerType::get(type.getContext(), width),
               leaf);
    pointer = addOffset(pointer, getBytesPerScalar(width));
  }
  leaves.truncate(first);
  addNumber(buffer.sizes.size(), machine.getIndexWidth());
  leaves.push_back(start);
}

void Converter::takeApart(const Datum &value, Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  if (isAggregate(type)) {
    for (int64_t i = 0; i != getNumFields(type) && machine.spend(1); ++i)
      takeApart(getField(value, i), getFieldType(type, i));
  } else if (isa<ComplexType>(type)) {
    for (const Scalar &part : splitComplex(value.scalar))
      leaves.push_back(part);
  } else if (!shaped || (isArray(type) && convention == Convention::Whole)) {
    leaves.push_back(value);
  } else if (!value.array) {
    SmallVector<Type> types;
    addLeafTypes(type, convention, types);
    leaves.append(types.size(), Datum());
  } else if (auto vector = dyn_cast<VectorType>(type)) {
    int64_t numRows = countRows(vector);
    Array rows = reshape(machine, *value.array,
                         {numRows, machine.getSizes(getRowType(vector))[0]});
    for (int64_t row = 0; row != numRows; ++row)
      leaves.push_back(takePart(machine, rows, row));
  } else if (isa<BaseMemRefType>(type)) {
    describe(*value.array, shaped);
  } else {
    describe(viewAsBuffer(machine, *value.array, getBufferType(shaped)),
             shaped);
  }
}

Datum Converter::readDescriptor(int64_t rank, Type element) {
  Scalar allocated = leaves[next].scalar;
  ArrayRef<Datum> parts = ArrayRef(leaves).slice(next + 1, 2 + 2 * rank);
  next += 1 + parts.size();
  if (llvm::any_of(parts,
                   [](const Datum &part) { return part.scalar.isPoison(); }))
    return {};
  Array view = viewElement(parts[0].scalar, element);
  machine.require(!view.storage->needsFreeing || view.storage->memory ||
                      allocated.isPoison() ||
                      allocated.bits == view.storage->address,
                  "a descriptor has the wrong pointer to free");
  view.offset = machine.decide(parts[1].scalar);
  for (int64_t i = 0; i != rank; ++i) {
    view.sizes.push_back(machine.decide(parts[2 + i].scalar));
    view.strides.push_back(machine.decide(parts[2 + rank + i].scalar));
  }
  requireNotNegative(machine, view.sizes);
  return view;
}

Datum Converter::putArrayTogether(ShapedType type) {
  if (convention == Convention::Whole) {
    Datum whole = takeLeaf();
    auto memref = dyn_cast<BaseMemRefType>(type);
    return memref && whole.array && !whole.array->storage->isBuffer
               ? viewAsBuffer(machine, *whole.array, memref)
               : whole;
  }
  Type element = type.getElementType();
  if (type.hasRank() && convention == Convention::Descriptor)
    return readDescriptor(type.getRank(), element);
  if (type.hasRank()) {
    Array view = viewElement(takeLeaf().scalar, element);
    auto buffer = cast<MemRefType>(getBufferType(type));
    view.sizes = Indices(type.getShape());
    if (failed(buffer.getStridesAndOffset(view.strides, view.offset)) ||
        llvm::any_of(view.strides, ShapedType::isDynamic) ||
        ShapedType::isDynamic(view.offset))
      machine.giveUp("a bare pointer for a layout that is not static");
    return machine.isRunning() ? view : Datum();
  }

  int64_t rank = machine.decide(takeLeaf().scalar);
  Scalar pointer = takeLeaf().scalar;
  if (!machine.require(rank >= 0 && rank <= 64, "a rank is out of range"))
    return {};
  disown(pointer, element);
  Converter ranked(machine, Convention::Descriptor);
  for (int64_t i = 0; i != 3 + 2 * rank; ++i) {
    unsigned width = i < 2 ? 64 : machine.getIndexWidth();
    ranked.leaves.push_back(loadValue(
        machine, pointer, IntegerType::get(type.getContext(), width)));
    pointer = addOffset(pointer, getBytesPerScalar(width));
  }
  return ranked.readDescriptor(rank, element);
}

Datum Converter::putTogether(Type type) {
  if (!machine.isRunning())
    return {};
  if (isAggregate(type))
    return makeAggregate(
        machine, type, [&](int64_t, Type field) { return putTogether(field); });
  if (isa<ComplexType>(type)) {
    Scalar real = takeLeaf().scalar;
    return joinComplex(real, takeLeaf().scalar);
  }
  if (isArray(type))
    return putArrayTogether(cast<ShapedType>(type));
  auto vector = dyn_cast<VectorType>(type);
  if (!vector || vector.getRank() == 1)
    return takeLeaf();
  int64_t numRows = countRows(vector);
  Array rows =
      machine.allocate({numRows, machine.getSizes(getRowType(vector))[0]});
  for (int64_t row = 0; row != numRows; ++row)
    if (Datum leaf = takeLeaf(); leaf.array)
      copy(machine, *leaf.array, takePart(machine, rows, row));
  return reshape(machine, rows, machine.getSizes(vector));
}

Data convert(Machine &machine, ArrayRef<Datum> values, TypeRange from,
             TypeRange to) {
  // The usual cast, between `index` and an integer.
  if (from.size() == 1 && to.size() == 1 && from[0].isIntOrIndex() &&
      areAlike(from[0], to[0], machine.getIndexWidth()))
    return Data(values);
  std::optional<Convention> convention =
      findConvention(from, to, machine.getIndexWidth());
  if (!convention)
    machine.giveUp(llvm::formatv("a cast from ({0:$[, ]}) to ({1:$[, ]})",
                                 llvm::make_range(from.begin(), from.end()),
                                 llvm::make_range(to.begin(), to.end())));
  if (!convention || !machine.isRunning())
    return Data(to.size());
  Converter converter(machine, *convention);
  for (auto [value, type] : llvm::zip_equal(values, from))
    converter.takeApart(value, type);
  Data converted;
  for (Type type : to)
    converted.push_back(converter.putTogether(type));
  return converted;
}

} // namespace mlir::ext
