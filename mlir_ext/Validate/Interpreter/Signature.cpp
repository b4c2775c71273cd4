//===- Signature.cpp - Calls across a change of type ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Interpreter/Signature.h"

#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir_ext/Support/Random.h"
#include "mlir_ext/Validate/Interpreter/Memory.h"
#include "mlir_ext/Validate/Interpreter/RunState.h"
#include "mlir_ext/Validate/Pointers.h"

namespace mlir::ext::detail {

FunctionType getSignature(Operation *function) {
  auto typed = cast<FunctionOpInterface>(function);
  return FunctionType::get(function->getContext(), typed.getArgumentTypes(),
                           typed.getResultTypes());
}

static bool isArray(Type type) { return isa<TensorType, BaseMemRefType>(type); }

/// The map from the indices of `from` to those of `to`, if that spells out the
/// layout of `from` in its shape. Otherwise null: the indices stay.
static AffineMap findRearrangement(Type from, Type to) {
  auto source = dyn_cast<MemRefType>(from);
  auto target = dyn_cast<MemRefType>(to);
  if (!source || !target || !target.getLayout().isIdentity())
    return {};
  AffineMap map = source.getLayout().getAffineMap();
  bool keepsShape = succeeded(verifyCompatibleShape(from, to));
  if (map.isIdentity() && !keepsShape && source.hasStaticShape() &&
      target.getRank() == 1)
    map = makeStridedLinearLayoutMap(getDenseStrides(source.getShape()), 0,
                                     from.getContext());
  else if (map.isIdentity() ||
           (keepsShape && isa<StridedLayoutAttr>(source.getLayout())))
    return {};
  return map.getNumSymbols() == 0 && map.getNumResults() == target.getRank()
             ? map
             : AffineMap();
}

/// The types that the arrays among `from` have before any is lowered.
static SmallVector<Type> findMiddle(TypeRange from, TypeRange to,
                                    unsigned indexWidth) {
  SmallVector<Type> middle(from);
  for (auto [index, type] : llvm::enumerate(middle)) {
    if (!isArray(type))
      continue;
    Type other = from.size() == to.size() ? to[index] : type;
    if (llvm::none_of(to, isArray))
      type = getBufferType(cast<ShapedType>(type));
    else if (areAlike(type, other, indexWidth) ||
             (findRearrangement(type, other) &&
              getElementTypeOrSelf(type) == getElementTypeOrSelf(other)))
      type = other;
  }
  return middle;
}

static std::optional<Binding> bind(FunctionType from, FunctionType to,
                                   unsigned indexWidth, const Indices &places) {
  SmallVector<Type> inputs(from.getInputs());
  SmallVector<Type> results;
  for (auto [type, place] : llvm::zip(from.getResults(), places))
    if (place < 0)
      (place == Binding::Returned ? results : inputs).push_back(type);
  inputs = findMiddle(inputs, to.getInputs(), indexWidth);
  results = findMiddle(results, to.getResults(), indexWidth);
  if (!canConvert(inputs, to.getInputs(), indexWidth) ||
      !canConvert(to.getResults(), results, indexWidth) ||
      !llvm::all_of(llvm::drop_begin(inputs, from.getNumInputs()),
                    llvm::IsaPred<MemRefType>))
    return std::nullopt;
  return Binding{from, FunctionType::get(from.getContext(), inputs, results),
                 to, places};
}

std::optional<Binding> Binding::find(FunctionType from, FunctionType to,
                                     unsigned indexWidth,
                                     ArrayRef<int64_t> aliases) {
  Indices returned(from.getNumResults(), Returned);
  Indices passed = returned;
  Indices dropped = returned;
  for (auto [index, type] : llvm::enumerate(from.getResults())) {
    if (!isArray(type))
      continue;
    passed[index] = OutParameter;
    // Where no run tells, it can only be the one argument of its type.
    ArrayRef<Type> inputs = from.getInputs();
    if (index < aliases.size() && aliases[index] >= 0)
      dropped[index] = aliases[index];
    else if (isa<TensorType>(type) && llvm::count(inputs, type) == 1)
      dropped[index] = llvm::find(inputs, type) - inputs.begin();
  }
  for (const Indices &places : {returned, passed, dropped})
    if (std::optional<Binding> binding = bind(from, to, indexWidth, places))
      return binding;
  return std::nullopt;
}

/// Copies between a buffer and one that spells out its layout.
static void rearrange(Machine &machine, AffineMap map, const Array &plain,
                      const Array &spelt, bool isBack) {
  machine.forEachIndex(plain.sizes, [&](ArrayRef<int64_t> indices) {
    Indices mapped(map.compose(indices));
    if (isBack)
      machine.store(plain, indices, machine.load(spelt, mapped));
    else
      machine.store(spelt, mapped, machine.load(plain, indices));
  });
}

/// A buffer that the caller owns. Where the type allows it, it may have gaps.
static Array makeCallersBuffer(Machine &machine, MemRefType type,
                               ArrayRef<int64_t> sizes) {
  Random random(RunState::of(machine).input.seed);
  Indices layout;
  for (size_t i = random.chance(50) ? sizes.size() + 1 : 0; i != 0; --i)
    layout.push_back(random.between(0, 3));
  Array buffer = makeBuffer(machine, type, sizes, layout,
                            {nullptr, 0, makeUnspecified(machine, type)});
  buffer.storage->owner = Storage::Owner::Stack;
  return buffer;
}

/// The argument as the callee takes it, which may be a copy.
static Datum passArgument(Machine &machine, const Datum &value, Type from,
                          Type to) {
  constexpr int64_t largestWithGaps = 1 << 12;
  auto memref = dyn_cast<BaseMemRefType>(to);
  if (from == to || !memref || !value.array)
    return value;
  const Array &array = *value.array;
  auto ranked = dyn_cast<MemRefType>(to);
  AffineMap map = findRearrangement(from, to);
  if (isa<TensorType>(from)) {
    if (!ranked || ranked.getLayout().isIdentity() ||
        countElements(array.sizes) > largestWithGaps)
      return viewAsBuffer(machine, array, memref);
  } else if (!ranked || (!map && hasLayout(array, ranked))) {
    return value;
  } else if (isSharedByArguments(array)) {
    machine.discardInput("copies of arguments cannot overlap");
  }

  Indices sizes = map ? Indices(ranked.getShape()) : array.sizes;
  for (int64_t &size : llvm::make_filter_range(sizes, ShapedType::isDynamic)) {
    size = 0;
    machine.forEachIndex(array.sizes, [&](ArrayRef<int64_t> indices) {
      size = std::max(size, map.compose(indices)[&size - sizes.data()] + 1);
    });
  }
  Array buffer = makeCallersBuffer(machine, ranked, sizes);
  Type element = ranked.getElementType();
  if (map)
    rearrange(machine, map, array, buffer, /*isBack=*/false);
  else
    copy(machine, exposeLanes(array, element), exposeLanes(buffer, element));
  return buffer;
}

/// Brings what the callee has left in `passed` to the caller's `own`.
static void copyBack(Machine &machine, const Array &own, const Array &passed,
                     Type from, Type to) {
  Type element = getElementTypeOrSelf(from);
  if (AffineMap map = findRearrangement(from, to))
    rearrange(machine, map, own, passed, /*isBack=*/true);
  else
    copy(machine, exposeLanes(passed, element), exposeLanes(own, element));
}

Data callThrough(Machine &machine, ArrayRef<Binding> bindings,
                 ArrayRef<Datum> arguments, ArrayRef<Datum> expected,
                 Callee callee) {
  if (!machine.isRunning())
    return {};
  if (bindings.empty())
    return callee(arguments);
  const auto &[from, middle, to, places] = bindings.front();

  Data passed;
  for (auto [value, type, itsType] :
       llvm::zip(arguments, from.getInputs(), middle.getInputs()))
    if (passed.emplace_back(passArgument(machine, value, type, itsType)).array)
      passed.back().array->storage->argument = value.array->storage->argument;
  Data stillExpected;
  for (auto [place, result] : llvm::zip_equal(places, expected)) {
    if (place == Binding::Returned)
      stillExpected.push_back(result);
    if (place != Binding::OutParameter)
      continue;
    auto type = cast<MemRefType>(middle.getInput(passed.size()));
    if (!result.array && !type.hasStaticShape()) {
      machine.discardInput("the size of an out-parameter is not known");
      return {};
    }
    passed.push_back(makeCallersBuffer(machine, type,
                                       type.hasStaticShape()
                                           ? Indices(type.getShape())
                                           : result.array->sizes));
  }
  stillExpected.resize(to.getNumResults());

  Data returned =
      callThrough(machine, bindings.drop_front(),
                  convert(machine, passed, middle.getInputs(), to.getInputs()),
                  stillExpected, callee);
  returned = convert(machine, returned, to.getResults(), middle.getResults());
  if (!machine.isRunning())
    return {};

  for (auto [own, itsCopy, type, itsType] :
       llvm::zip(arguments, passed, from.getInputs(), middle.getInputs()))
    if (isa<BaseMemRefType>(type) && own.array &&
        own.array->storage != itsCopy.array->storage)
      copyBack(machine, *own.array, *itsCopy.array, type, itsType);
  Data results;
  size_t nextReturned = 0;
  size_t nextPassed = arguments.size();
  for (auto [place, type, other] :
       llvm::zip(places, from.getResults(), expected)) {
    size_t index = place == Binding::Returned       ? nextReturned++
                   : place == Binding::OutParameter ? nextPassed++
                                                    : place;
    bool isReturned = place == Binding::Returned;
    Datum &result =
        results.emplace_back((isReturned ? returned : passed)[index]);
    Type itsType =
        (isReturned ? middle.getResults() : middle.getInputs())[index];
    if (!result.array || !other.array || !findRearrangement(type, itsType))
      continue;
    Array plain =
        makeCallersBuffer(machine, cast<MemRefType>(type), other.array->sizes);
    copyBack(machine, plain, *result.array, type, itsType);
    // The copy stands for the result, also as what the caller has to free.
    plain.storage->needsFreeing = result.array->storage->needsFreeing;
    result = plain;
  }
  return results;
}

} // namespace mlir::ext::detail
