//===- Machine.cpp - What the semantics of an op work with ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Machine.h"

#include "mlir_ext/Support/Random.h"
#include "mlir_ext/Validate/Interpreter/Execution.h"
#include "mlir_ext/Validate/Interpreter/Memory.h"
#include "mlir_ext/Validate/Pointers.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/SaveAndRestore.h"

#include <numeric>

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

uint64_t Machine::getSeed() const {
  state.outcome.usedInput = true;
  return state.input.seed;
}

int64_t Machine::getVScale() const {
  state.outcome.usedInput = true;
  return state.input.vscale;
}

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

void Machine::noteComparison(const ComparedPair &pair) {
  if (state.options.trace && isRunning())
    state.options.trace->noteComparison(state.current, pair);
}

void Machine::noteLoweringGap() { state.outcome.hadLoweringGap = true; }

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
      size *= isScalable ? getVScale() : 1;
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
  bool isNumber = !datum.array && !datum.scalar.isPoison();
  auto type =
      isNumber && isa<IntegerType, IndexType, Float32Type>(value.getType())
          ? nullptr
          : dyn_cast<ShapedType>(value.getType());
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

static void noteAccess(RunState &state, const Array &array, int64_t position,
                       bool isWrite) {
  if (!state.isInCallee && !state.outcome.racingOp &&
      state.races.noteAccess(*array.storage, getByteOffset(array, position),
                             isWrite))
    state.outcome.racingOp = state.current;
}

Scalar Machine::load(const Array &array, ArrayRef<int64_t> indices) {
  std::optional<int64_t> position = locate(*this, array, indices);
  if (!position)
    return {};
  if (array.storage->isBuffer && state.races.isWatching(*array.storage))
    noteAccess(state, array, *position, /*isWrite=*/false);
  return readAt(array, *position);
}

void Machine::store(const Array &array, ArrayRef<int64_t> indices,
                    Scalar scalar) {
  std::optional<int64_t> position = locate(*this, array, indices);
  if (!position || !require(array.storage->owner != Storage::Owner::Constant,
                            "it writes to a constant"))
    return;
  // Threads may all store the value that is there.
  if (state.races.isWatching(*array.storage))
    if (Scalar old = readAt(array, *position);
        std::max(old.state, scalar.state) != Scalar::State::Defined ||
        !APInt::isSameValue(old.bits, scalar.bits))
      noteAccess(state, array, *position, /*isWrite=*/true);
  writeAt(array, *position, std::move(scalar), state.meter);
  if (*state.meter > kMaxWrittenScalars && !state.nativeMemory)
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
    ArrayRef<int64_t> sizes, function_ref<void(ArrayRef<int64_t>)> visit,
    bool areThreads) {
  int64_t count = countElements(sizes);
  // A lowering may count on the order of a reduction, as that of an argmax
  // does.
  if (count <= 1 || (!areThreads && !isOriginal()))
    return forEachIndex(sizes, visit);
  llvm::SaveAndRestore group(state.effectGroup);
  state.outcome.hadOpenOrder = true;
  if (state.effectGroup == 0)
    state.effectGroup = ++state.numEffectGroups;

  // Any stride without a factor in common with the count visits each point.
  int64_t stride = count - 1;
  int64_t next = count - 1;
  if (state.options.order > 1) {
    Random random(state.options.order);
    next = random.between(0, count - 1);
    for (stride = random.between(1, count - 1); std::gcd(stride, count) != 1;)
      ++stride;
  }
  if (areThreads)
    state.races.enterLoop();
  forEachIndex(sizes, [&](ArrayRef<int64_t> indices) {
    if (areThreads)
      state.races.startIteration(state.numStorages);
    if (state.options.order == 0)
      return visit(indices);
    visit(delinearize(next, sizes));
    next = (next + stride) % count;
  });
  if (areThreads)
    state.races.leaveLoop();
}

llvm::SaveAndRestore<bool> Machine::setAtomic() {
  return {state.races.isAtomic, true};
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
    auto known = state.values.find(operand);
    scalars.push_back(known == state.values.end() ? get(operand).scalar
                                                  : known->second.scalar);
    const Array *array = arrays.emplace_back(
        scalars.back().isPoison() && isa<ShapedType>(operand.getType())
            ? &getArray(operand)
            : nullptr);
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
    state.execution = state.outcome.numSteps;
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
  llvm::SaveAndRestore execution(state.execution);
  size_t mark = markStack(*this);
  Block *block = &region.front();
  set(block->getArguments(), arguments);
  while (true) {
    if (state.options.trace)
      state.options.trace->noteBlock(block, execution.get());
    runBlock(*this, *block);
    if (!state.successor)
      break;
    block = std::exchange(state.successor, nullptr);
  }
  if (markStack(*this) != mark &&
      region.getParentOp()->hasTrait<OpTrait::AutomaticAllocationScope>())
    releaseStack(*this, mark);
  if (!isRunning() || !block->mightHaveTerminator())
    return {};
  return get(block->back().getOperands());
}

void Machine::recordEffect(const Twine &name, ValueRange values) {
  Effect effect{name.str(),
                observe(*this, "operand", values.getTypes(), get(values)),
                {},
                state.effectGroup};
  if (isRunning())
    state.outcome.effects.push_back(std::move(effect));
}

void Machine::print(StringRef text) {
  recordEffect("print \"" + text + "\"", {});
}

/// The runtime prints every integer with 64 bits, so a lowering widens them.
void Machine::print(const Scalar &number, Type type) {
  Observation seen{"the number", type, number};
  if (type.isIntOrIndex() && getWidth(type) <= 64) {
    bool isSigned = !type.isUnsignedInteger() && getWidth(type) != 1;
    seen.type = IntegerType::get(type.getContext(), 64);
    seen.datum.scalar.bits =
        isSigned ? number.bits.sext(64) : number.bits.zext(64);
  }
  if (isAddress(*this, seen.datum.scalar))
    seen.datum.scalar.state = Scalar::State::Arbitrary;
  if (isRunning())
    state.outcome.effects.push_back({"print", {seen}, {}, state.effectGroup});
}

} // namespace mlir::ext
