//===- Machine.cpp - What the semantics of an op work with ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Machine.h"

#include "mlir_ext/Validate/Interpreter/Memory.h"
#include "mlir_ext/Validate/Interpreter/RunState.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::ext {
using namespace detail;
using Ending = Outcome::Ending;

void RunState::stop(Ending ending, const Twine &reason) {
  if (!isRunning())
    return;
  outcome.ending = ending;
  outcome.reason = reason.str();
  if (current)
    outcome.opName = current->getName().getStringRef();
}

bool RunState::canAfford(int64_t count) {
  if (count > options.maxSteps - outcome.numSteps)
    stop(Ending::OutOfSteps, "it runs too long");
  return isRunning();
}

bool Machine::spend(int64_t numSteps) { return state.spend(numSteps); }
bool Machine::canAfford(int64_t numSteps) { return state.canAfford(numSteps); }
bool Machine::isRunning() const { return state.isRunning(); }
bool Machine::isOriginal() const { return state.options.isOriginal; }
uint64_t Machine::getSeed() const { return state.input.seed; }
int64_t Machine::getVScale() const { return state.input.vscale; }
unsigned Machine::getIndexWidth() const { return state.indexWidth; }
size_t Machine::getNumEffects() const { return state.outcome.effects.size(); }

std::shared_ptr<void> &Machine::findContext(const void *key) {
  return state.contexts[key];
}

bool Machine::require(bool condition, StringRef otherwise) {
  if (!condition)
    state.stop(Ending::Undefined, otherwise);
  return isRunning();
}

bool Machine::requireEqual(int64_t actual, int64_t expected,
                           StringRef otherwise) {
  if (actual != expected && isRunning())
    state.outcome.hint = {actual, expected};
  return require(actual == expected, otherwise);
}

void Machine::giveUp(const Twine &what) {
  state.stop(Ending::Unsupported, what);
}

void Machine::discardInput(const Twine &why) {
  state.stop(Ending::Inconclusive, why);
}

void Machine::abort(const Twine &message) {
  recordEffect("abort \"" + message + "\"", {});
  state.stop(Ending::Aborted, "an assertion fails");
}

unsigned Machine::getWidth(Type type) {
  return getScalarWidth(type, state.indexWidth);
}

Indices Machine::getSizes(ShapedType type) const {
  Indices sizes(type.getShape());
  if (auto vector = dyn_cast<VectorType>(type))
    for (auto [size, isScalable] : llvm::zip(sizes, vector.getScalableDims()))
      size *= isScalable ? state.input.vscale : 1;
  return sizes;
}

Datum Machine::get(Value value) {
  auto it = state.values.find(value);
  if (it != state.values.end())
    return it->second;
  giveUp("a use of a value that has not been set");
  return {};
}

Data Machine::get(ValueRange values) {
  return llvm::map_to_vector<2>(values, [&](Value one) { return get(one); });
}

void Machine::set(Value value, Datum datum) {
  auto type = dyn_cast<ShapedType>(value.getType());
  if (type && datum.array)
    checkSizes(*this, *datum.array, type);
  else if (type && type.hasStaticShape() && !isa<BaseMemRefType>(type))
    datum = allocate(getSizes(type));
  else if (!type && !datum.scalar.isPoison() &&
           datum.scalar.bits.getBitWidth() != getWidth(value.getType()))
    giveUp("semantics that give a scalar of the wrong width");
  state.values[value] = isRunning() ? std::move(datum) : Datum();
}

void Machine::set(ValueRange values, ArrayRef<Datum> data) {
  for (auto [value, datum] : llvm::zip(values, data))
    set(value, datum);
}

int64_t Machine::decide(const Scalar &scalar) {
  if (!require(!scalar.isPoison(),
               "poison decides a branch, bound, size, address or divisor"))
    return 1;
  // For a rewritten program, any of the things that it may do is of interest.
  if (scalar.state == Scalar::State::Arbitrary && state.options.isOriginal)
    discardInput("an arbitrary value decides what happens");
  std::optional<int64_t> number = scalar.bits.trySExtValue();
  if (!number)
    discardInput("a bound is wider than 64 bits");
  return number.value_or(1);
}

int64_t Machine::getInteger(Value value) { return decide(get(value).scalar); }

Indices Machine::getIntegers(ValueRange values) {
  return llvm::map_to_vector<4>(values,
                                [&](Value one) { return getInteger(one); });
}

Indices Machine::getIntegers(ArrayRef<int64_t> list, ValueRange dynamic) {
  Indices filled(list);
  unsigned next = 0;
  for (int64_t &entry : filled)
    if (ShapedType::isDynamic(entry) && next != dynamic.size())
      entry = getInteger(dynamic[next++]);
  return filled;
}

void Machine::setInteger(Value value, int64_t number) {
  set(value, makeInteger(number, getWidth(value.getType())));
}

const Array &Machine::getArray(Value value) {
  // The table of values keeps the array alive.
  if (const Array *array = get(value).array.get(); array && isRunning())
    return *array;
  require(false, "a memref, or a tensor of unknown shape, is poison");
  auto type = cast<ShapedType>(value.getType());
  return state.placeholders.emplace_back(
      allocate(Indices(type.hasRank() ? type.getRank() : 0, 0)));
}

Array Machine::allocate(ArrayRef<int64_t> sizes, const Scalar &fill) {
  return makeArray(*this, sizes, {nullptr, 0, fill});
}

Array Machine::generate(ArrayRef<int64_t> sizes,
                        function_ref<Scalar(ArrayRef<int64_t>)> compute) {
  Array array = allocate(sizes);
  forEachIndex(array.sizes, [&](ArrayRef<int64_t> indices) {
    store(array, indices, compute(indices));
  });
  return array;
}

Scalar Machine::load(const Array &array, ArrayRef<int64_t> indices) {
  std::optional<int64_t> position = locate(*this, array, indices);
  return position ? readAt(array, *position) : Scalar();
}

void Machine::store(const Array &array, ArrayRef<int64_t> indices,
                    Scalar scalar) {
  std::optional<int64_t> position = locate(*this, array, indices);
  if (!position || !require(array.storage->owner != Storage::Owner::Constant,
                            "it writes to a constant"))
    return;
  writeAt(array, *position, std::move(scalar), state.meter);
  if (*state.meter > kMaxWrittenScalars)
    state.stop(Ending::OutOfMemory, "it needs too much memory");
}

void Machine::forEachIndex(ArrayRef<int64_t> sizes,
                           function_ref<void(ArrayRef<int64_t>)> visit) {
  int64_t count = countElements(sizes);
  if (count == 0 || !state.canAfford(count))
    return;
  Indices indices(sizes.size(), 0);
  while (state.spend(1)) {
    visit(indices);
    if (!advance(indices, sizes))
      return;
  }
}

void Machine::forEachIndexInAnyOrder(
    ArrayRef<int64_t> sizes, function_ref<void(ArrayRef<int64_t>)> visit) {
  llvm::SaveAndRestore group(state.effectGroup);
  if (countElements(sizes) > 1) {
    state.outcome.hadOpenOrder = true;
    if (state.effectGroup == 0)
      state.effectGroup = ++state.numEffectGroups;
  }
  if (!state.options.isReversed)
    return forEachIndex(sizes, visit);
  forEachIndex(sizes, [&](ArrayRef<int64_t> indices) {
    Indices mirrored;
    for (auto [index, size] : llvm::zip(indices, sizes))
      mirrored.push_back(size - 1 - index);
    visit(mirrored);
  });
}

bool Machine::isInParallelLoop() const { return state.effectGroup != 0; }

llvm::SaveAndRestore<bool> Machine::setReducing(bool isReducing) {
  return {state.isReducing, isReducing};
}

bool Machine::isReducing() const { return state.isReducing; }

void Machine::mapElements(Value result,
                          function_ref<Scalar(ArrayRef<Scalar>)> compute) {
  SmallVector<Scalar, 3> scalars;
  SmallVector<const Array *, 3> arrays;
  const Array *first = nullptr;
  for (Value operand : result.getDefiningOp()->getOperands()) {
    scalars.push_back(get(operand).scalar);
    const Array *array = arrays.emplace_back(
        isa<ShapedType>(operand.getType()) ? &getArray(operand) : nullptr);
    if (first && array)
      requireSameSizes(*this, array->sizes, first->sizes);
    first = first ? first : array;
  }
  if (!first)
    return set(result, isRunning() ? compute(scalars) : Scalar());
  set(result, generate(first->sizes, [&](ArrayRef<int64_t> indices) {
        for (auto [scalar, array] : llvm::zip(scalars, arrays))
          if (array)
            scalar = load(*array, indices);
        return compute(scalars);
      }));
}

void Machine::branch(Block *successor, ValueRange arguments) {
  set(successor->getArguments(), get(arguments));
  state.successor = successor;
}

static void runBlock(Machine &machine, Block &block) {
  RunState &state = RunState::of(machine);
  for (Operation &op : block) {
    state.current = &op;
    if (!state.spend(1))
      return;
    if (state.options.visit)
      state.options.visit(&op, state.values);
    const OpSemantics *semantics = state.program.findSemantics(op.getName());
    if (!semantics)
      return machine.giveUp(op.getName().getStringRef());
    (*semantics)(&op, machine);
  }
}

Data Machine::run(Region &region, ArrayRef<Datum> arguments) {
  llvm::SaveAndRestore depth(state.depth, state.depth + 1);
  llvm::SaveAndRestore current(state.current);
  if (state.depth > kMaxDepth)
    state.stop(Ending::OutOfMemory, "its calls and regions nest too deeply");
  if (region.empty() || !isRunning())
    return {};
  size_t stackSize = state.stack.size();
  Block *block = &region.front();
  set(block->getArguments(), arguments);
  for (runBlock(*this, *block); state.successor; runBlock(*this, *block))
    block = std::exchange(state.successor, nullptr);
  if (region.getParentOp()->hasTrait<OpTrait::AutomaticAllocationScope>())
    for (; state.stack.size() != stackSize; state.stack.pop_back())
      state.stack.back()->isFreed = true;
  if (!isRunning() || !block->mightHaveTerminator())
    return {};
  return get(block->back().getOperands());
}

void Machine::recordEffect(const Twine &name, ValueRange values) {
  Effect effect{name.str(), {}, state.effectGroup};
  for (auto [index, value] : llvm::enumerate(values))
    effect.values.push_back({"operand " + std::to_string(index),
                             value.getType(), takeSnapshot(*this, get(value))});
  if (isRunning())
    state.outcome.effects.push_back(std::move(effect));
}

} // namespace mlir::ext
