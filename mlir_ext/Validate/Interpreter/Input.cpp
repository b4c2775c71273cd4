//===- Input.cpp - One input of a function --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Interpreter/Input.h"

#include "mlir_ext/Support/Attributes.h"
#include "mlir_ext/Support/Fingerprint.h"
#include "mlir_ext/Support/Random.h"
#include "mlir_ext/Support/Walk.h"
#include "mlir_ext/Validate/Floats.h"
#include "mlir_ext/Validate/Interpreter/Memory.h"
#include "mlir_ext/Validate/Interpreter/RunState.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/IR/IntegerSet.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir_ext/Validate/Pointers.h"

#include <cmath>

namespace mlir::ext::detail {

/// The most dimensions that an unranked argument gets.
static constexpr int64_t kMaxRank = 4;

static void collectFrom(Attribute attribute, Dictionary &found) {
  auto addConstants = [&](ArrayRef<AffineExpr> exprs) {
    for (AffineExpr expr : exprs)
      expr.walk([&](AffineExpr part) {
        if (auto constant = dyn_cast<AffineConstantExpr>(part))
          found.integers.push_back(constant.getValue());
      });
  };
  if (auto integer = dyn_cast<IntegerAttr>(attribute)) {
    found.integers.push_back(integer.getValue().sextOrTrunc(64).getSExtValue());
  } else if (auto real = dyn_cast<FloatAttr>(attribute)) {
    found.floats.push_back(real.getValueAsDouble());
  } else if (auto list = dyn_cast<DenseI64ArrayAttr>(attribute)) {
    llvm::copy_if(list.asArrayRef(), std::back_inserter(found.integers),
                  ShapedType::isStatic);
  } else if (auto map = dyn_cast<AffineMapAttr>(attribute)) {
    addConstants(map.getValue().getResults());
  } else if (auto set = dyn_cast<IntegerSetAttr>(attribute)) {
    addConstants(set.getValue().getConstraints());
  } else if (auto dense = dyn_cast<DenseElementsAttr>(attribute)) {
    constexpr int64_t maxElements = 8;
    for (int64_t i = 0; i != std::min(dense.getNumElements(), maxElements); ++i)
      collectFrom(dense.value_begin<Attribute>()[i], found);
  }
}

Dictionary Dictionary::collect(ArrayRef<Operation *> roots) {
  Dictionary found{{0, 1}, {1}};
  DenseSet<Attribute> seen;
  for (Operation *root : roots)
    forEachOp(root->getRegions(), [&](Operation *op) {
      for (NamedAttribute attribute : getAllAttrs(op))
        if (seen.insert(attribute.getValue()).second)
          collectFrom(attribute.getValue(), found);
      for (Type type : op->getResultTypes())
        if (auto shaped = dyn_cast<ShapedType>(type);
            shaped && shaped.hasRank())
          llvm::copy_if(shaped.getShape(), std::back_inserter(found.integers),
                        ShapedType::isStatic);
    });
  llvm::sort(found.integers);
  found.integers.erase(llvm::unique(found.integers), found.integers.end());
  return found;
}

static APInt drawLimit(Random &random, unsigned width,
                       const Dictionary &dictionary) {
  APInt offset = makeInteger(random.between(-2, 2), width).bits;
  switch (random.between(0, 4)) {
  case 0:
    return offset;
  case 1:
    return APInt::getSignedMinValue(width) + offset;
  case 2:
    return APInt::getOneBitSet(width, random.between(0, width - 1)) + offset;
  case 3:
    return makeInteger(random.oneOf(dictionary.integers), width).bits + offset;
  default:
    return APInt(64, random.next()).sextOrTrunc(width);
  }
}

static Scalar drawFloatLimit(Random &random, FloatType type,
                             const Dictionary &dictionary) {
  const llvm::fltSemantics &format = type.getFloatSemantics();
  double sign = random.chance(50) ? -1 : 1;
  auto extreme = [&](const APFloat &value) {
    return toDouble(value.bitcastToAPInt(), type);
  };
  double known = random.chance(70)
                     ? random.oneOf(dictionary.floats)
                     : static_cast<double>(random.oneOf(dictionary.integers));
  return fromDouble(
      sign *
          random.oneOf<double>(
              {0, 0, 1, 0.5, INFINITY, NAN, known, known,
               0.5 - std::ldexp(0.5, -static_cast<int>(
                                         APFloat::semanticsPrecision(format))),
               extreme(APFloat::getLargest(format)),
               extreme(APFloat::getSmallest(format)),
               static_cast<double>(random.between(1, 1 << 30)) / (1 << 24),
               std::ldexp(1.1, static_cast<int>(random.between(-40, 70)))}),
      type);
}

static Scalar drawElement(const Input &input, Type type, unsigned width,
                          uint64_t stream, int64_t position) {
  if (auto complex = dyn_cast<ComplexType>(type)) {
    auto drawPart = [&](uint64_t itsStream) {
      return drawElement(input, complex.getElementType(), width / 2, itsStream,
                         position);
    };
    // The parts share one bound on the error, so the sign of a zero shows only
    // beside another exact part.
    Random random(Hasher().add(input.seed).add(stream).add(position).get());
    auto real = dyn_cast<FloatType>(complex.getElementType());
    if (real && input.contents >= Contents::Limits && random.chance(25))
      return joinComplex(fromDouble(random.oneOf({0.0, -0.0}), real),
                         fromDouble(-0.0, real));
    return joinComplex(drawPart(stream), drawPart(~stream));
  }
  Random random(Hasher().add(input.seed).add(stream).add(position).get());
  auto real = dyn_cast<FloatType>(type);
  if (input.contents == Contents::Poisonous && random.chance(15))
    return {};
  if (width == 1) {
    // A third of the masks are all true or all false.
    uint64_t kind = Hasher().add(input.seed).add(stream).get() % 6;
    return APInt(1, kind < 2 ? kind : random.next() & 1);
  }
  Scalar scalar;
  if (input.contents >= Contents::Limits) {
    scalar = real ? drawFloatLimit(random, real, *input.dictionary)
                  : drawLimit(random, width, *input.dictionary);
    if (real && input.isFinite &&
        !isModerate(toDouble(scalar.bits, type), type))
      scalar =
          fromDouble(static_cast<double>(random.between(-80, 80)) / 7, type);
  } else if (input.contents == Contents::Spread) {
    int64_t bits =
        Random(input.seed).between(1, real ? 12 : std::min(width, 64U));
    int64_t number = static_cast<int64_t>(random.next()) >> (64 - bits);
    scalar =
        real ? fromDouble(
                   std::ldexp(
                       static_cast<double>(random.between(-1000000, 1000000)) /
                           300007,
                       static_cast<int>(random.between(-bits, bits) / 2)),
                   type)
             : makeInteger(number, width);
  } else if (input.contents >= Contents::Moderate) {
    scalar = real ? fromDouble(static_cast<double>(random.between(-16, 16)) / 8,
                               type)
                  : makeInteger(random.between(-128, 127), width);
    int64_t integer = random.oneOf(input.dictionary->integers);
    double number = random.oneOf(input.dictionary->floats);
    if (input.contents == Contents::Edges && random.chance(30) &&
        (real ? std::abs(number) <= 1 << 12 : llvm::isInt<24>(integer)))
      scalar = real ? fromDouble(number, type)
                    : makeInteger(integer + random.between(-1, 1), width);
  } else {
    // The modulus is a prime, so that no usual row length hides a
    // transposition.
    constexpr int64_t period = 251;
    int64_t number =
        input.contents == Contents::Small
            ? random.between(0, 3)
            : 1 + (position + static_cast<int64_t>(stream % period) * 20) %
                      period;
    scalar = real ? fromDouble(static_cast<double>(number), type)
                  : makeInteger(number, width);
  }
  // An input is what it is, even where its type lacks the number that we drew.
  return scalar.bits;
}

Initializer makeForeignInitializer(Machine &machine, Type type,
                                   uint64_t stream) {
  Type element = getElementTypeOrSelf(getElementTypeOrSelf(type));
  RunState::of(machine).outcome.usedInput = true;
  return {[input = RunState::of(machine).input, element,
           width = machine.getWidth(element), stream](int64_t position) {
            return drawElement(input, element, width, stream, position);
          },
          stream};
}

static unsigned countDynamicLayout(Type type) {
  auto memref = dyn_cast<MemRefType>(type);
  Indices strides;
  int64_t offset = 0;
  if (!memref || memref.getLayout().isIdentity() ||
      failed(memref.getStridesAndOffset(strides, offset)))
    return 0;
  return llvm::count_if(strides, ShapedType::isDynamic) +
         ShapedType::isDynamic(offset);
}

SmallVector<Parameter> getParameters(TypeRange arguments, unsigned indexWidth) {
  SmallVector<Parameter> parameters;
  for (Type type : arguments) {
    if (type.isIntOrIndex())
      parameters.push_back(
          {Parameter::Kind::Integer, getScalarWidth(type, indexWidth)});
    auto shaped = dyn_cast<ShapedType>(type);
    if (!shaped)
      continue;
    if (!shaped.hasRank())
      parameters.push_back({Parameter::Kind::Rank, indexWidth});
    parameters.append(shaped.hasRank() ? shaped.getNumDynamicDims() : kMaxRank,
                      {Parameter::Kind::Size, indexWidth});
    parameters.append(countDynamicLayout(type),
                      {Parameter::Kind::Layout, indexWidth});
  }
  return parameters;
}

/// Takes what it needs from the front of `numbers`.
static Datum makeValue(Machine &machine, Type type, uint64_t stream,
                       ArrayRef<int64_t> &numbers, Initializer initializer) {
  if (isAggregate(type))
    return makeAggregate(machine, type, [&](int64_t index, Type field) {
      return makeForeignValue(machine, field,
                              Hasher().add(stream).add(index).get());
    });
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped)
    return initializer.at(0);
  auto take = [&](size_t count) {
    Indices taken(numbers.take_front(count));
    numbers = numbers.drop_front(taken.size());
    // What has no parameter gets a size that is neither empty nor a unit.
    taken.resize(count, 2);
    return taken;
  };
  Indices sizes;
  if (shaped.hasRank()) {
    sizes = machine.getSizes(shaped);
    for (int64_t &size : llvm::make_filter_range(sizes, ShapedType::isDynamic))
      size = take(1).front();
  } else {
    int64_t rank = std::clamp<int64_t>(take(1).front(), 0, kMaxRank);
    sizes = take(kMaxRank);
    sizes.truncate(rank);
  }
  if (!isa<BaseMemRefType>(type))
    return makeArray(machine, sizes, std::move(initializer));
  auto memref = dyn_cast<MemRefType>(type);
  if (!memref)
    memref = MemRefType::get(Indices(sizes.size(), ShapedType::kDynamic),
                             shaped.getElementType());
  return makeBuffer(machine, memref, sizes, take(countDynamicLayout(type)),
                    std::move(initializer));
}

Type getInputType(Type type) {
  constexpr int64_t numWords = 1 << 14;
  return isa<LLVM::LLVMPointerType>(type)
             ? MemRefType::get(numWords,
                               IntegerType::get(type.getContext(), 32))
             : type;
}

static Initializer makeFill(Machine &machine, Type type, int64_t number) {
  Type element = getElementTypeOrSelf(getElementTypeOrSelf(type));
  Scalar fill = makeInteger(number, machine.getWidth(element));
  if (isa<FloatType>(element) && number < 0) {
    fill.bits.negate();
    fill.bits.setSignBit();
  }
  return {nullptr, 0, fill};
}

static void shareMemory(const Input &input, TypeRange types, Data &arguments) {
  DenseMap<std::pair<Type, Attribute>, std::shared_ptr<Storage>> storages;
  for (auto [index, start] : input.overlaps) {
    auto type = cast<BaseMemRefType>(getInputType(types[index]));
    Array buffer = *arguments[index].array;
    auto [shared, isFirst] = storages.try_emplace(
        {type.getElementType(), type.getMemorySpace()}, buffer.storage);
    Storage &storage = *shared->second;
    storage.isSharedByArguments |= !isFirst;
    storage.size =
        std::max(storage.size, buffer.storage->size + start * buffer.lanes);
    buffer.base += start * buffer.lanes;
    buffer.storage = shared->second;
    arguments[index] = buffer;
  }
}

Data makeArguments(Machine &machine, TypeRange types) {
  const Input &input = RunState::of(machine).input;
  ArrayRef<int64_t> numbers = input.numbers;
  Data arguments;
  for (auto [index, declared] : llvm::enumerate(types)) {
    Type type = getInputType(declared);
    auto fill = input.fills.find(index);
    RunState::of(machine).outcome.usedInput = true;
    Datum &argument = arguments.emplace_back(makeValue(
        machine, type, index, numbers,
        fill == input.fills.end() ? makeForeignInitializer(machine, type, index)
                                  : makeFill(machine, type, fill->second)));
    if (argument.array)
      argument.array->storage->argument = static_cast<int64_t>(index);
    if (!type.isIntOrIndex())
      continue;
    int64_t number = numbers.consume_front();
    // A parameter cannot reach the limits of a wider type.
    if (machine.getWidth(type) <= 64 || input.contents != Contents::Limits)
      argument = makeInteger(number, machine.getWidth(type));
  }
  shareMemory(input, types, arguments);
  return arguments;
}

Datum makeForeignValue(Machine &machine, Type type, uint64_t stream) {
  ArrayRef<int64_t> noNumbers;
  Type made = getInputType(type);
  Datum value = makeValue(machine, made, stream, noNumbers,
                          makeForeignInitializer(machine, made, stream));
  return made == type ? value
                      : Scalar(APInt(64, getAddress(machine, *value.array)));
}

} // namespace mlir::ext::detail
