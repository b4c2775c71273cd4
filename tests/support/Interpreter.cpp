//===- Interpreter.cpp - Runs integer IR before and after a rewrite -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tests/support/Interpreter.h"

#include "tests/support/Choices.h"
#include "tests/support/Machine.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/SymbolTable.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::ext::test {

static constexpr int64_t kSteps = 50000;

/// Mostly small, so that loops end.
static int64_t drawNumber(Choices &choices, unsigned width, bool isExtreme) {
  if (!choices.chance(isExtreme ? 50 : 0))
    return wrap(choices.chance(60) ? choices.between(-3, 9)
                                   : choices.between(-20, 70),
                width);
  // A cast meets the limits of narrower types.
  unsigned bit = choices.chance(70) ? width - 1 : choices.oneOf({7, 8, 31, 32});
  return wrap((Exact{1} << bit) + choices.between(-9, 9), width);
}

/// Each input has a number for each argument; that of a buffer seeds its
/// dynamic sizes and its contents.
static SmallVector<Numbers> drawInputs(Operation *function, Choices &choices,
                                       unsigned count) {
  unsigned indexWidth = getIndexWidth(function);
  SmallVector<Numbers> inputs(count);
  for (Numbers &numbers : inputs) {
    // Few loops end on a wide extreme, so those come together in few inputs.
    bool isExtreme = choices.chance(25);
    for (Type type : function->getRegion(0).getArgumentTypes()) {
      unsigned width =
          type.isInteger() ? type.getIntOrFloatBitWidth() : indexWidth;
      bool isNarrow = type.isInteger() && width < 64;
      numbers.push_back(drawNumber(
          choices, width, isExtreme || (isNarrow && choices.chance(50))));
    }
  }
  if (auto listed = function->getAttrOfType<ArrayAttr>("inputs"))
    for (auto numbers : listed.getAsRange<DenseI64ArrayAttr>())
      inputs.emplace_back(numbers.asArrayRef());
  return inputs;
}

static Numbers getShape(ShapedType type, int64_t seed) {
  Numbers shape(type.getShape());
  if (type.hasStaticShape())
    return shape;
  Choices choices(seed);
  for (int64_t &size : llvm::make_filter_range(shape, ShapedType::isDynamic))
    size = choices.chance(45)   ? choices.between(24, 27)
           : choices.chance(40) ? choices.between(0, 1)
                                : choices.between(2, 8);
  return shape;
}

static Machine execute(Operation *function, ArrayRef<int64_t> numbers,
                       Machine::Role role,
                       function_ref<void(const Snapshot &)> visit = nullptr) {
  Machine machine(role, getIndexWidth(function),
                  role == Machine::Role::Original ? kSteps : 20 * kSteps,
                  visit);
  Region &body = function->getRegion(0);
  Data arguments;
  for (auto [type, number] : llvm::zip(body.getArgumentTypes(), numbers)) {
    auto shaped = dyn_cast<ShapedType>(type);
    if (!shaped) {
      arguments.emplace_back(wrap(number, machine.getWidth(type)));
      continue;
    }
    Exact next = Exact{number} + 1000 * Exact{arguments.size()};
    for (Number &element :
         arguments.emplace_back(Datum::allocate(getShape(shaped, number)))
             .storage->elements)
      element = wrap(next += 7, machine.getWidth(shaped.getElementType()));
  }
  machine.chooseThread(function, numbers.empty() ? 0 : numbers.front());
  for (const Datum &result : machine.run(body, arguments))
    machine.observe(result);
  for (const Datum &argument : arguments)
    machine.observe(argument);
  return machine;
}

static bool refines(const Observation &actual, const Observation &expected) {
  // A whole tensor may be poison, and then has no shape.
  if (expected == Observation{std::nullopt})
    return true;
  return std::equal(actual.begin(), actual.end(), expected.begin(),
                    expected.end(),
                    [](Number is, Number was) { return !was || is == was; });
}

static std::string compareRun(Operation *before, Operation *after,
                              ArrayRef<int64_t> numbers, unsigned &numRuns) {
  Machine expected = execute(before, numbers, Machine::Role::Original);
  if (expected.state == Machine::State::Unsupported)
    return expected.reason;
  if (expected.state != Machine::State::Running)
    return "";
  Machine actual = execute(after, numbers, Machine::Role::Rewritten);
  if (actual.state == Machine::State::OutOfMemory)
    return "";
  ++numRuns;
  if (actual.state != Machine::State::Running)
    return "the rewritten program fails: " + actual.reason;
  return std::equal(actual.observations.begin(), actual.observations.end(),
                    expected.observations.begin(), expected.observations.end(),
                    refines)
             ? ""
             : "the behavior differs";
}

static bool isPublicFunction(Operation &op) {
  return op.getName().getStringRef() == "func.func" &&
         !op.hasAttr("sym_visibility");
}

static std::string printCall(Operation *function, ArrayRef<int64_t> numbers) {
  std::string text;
  llvm::raw_string_ostream os(text);
  os << "@" << SymbolTable::getSymbolName(function).getValue() << "(";
  llvm::ListSeparator comma;
  for (auto [type, number] :
       llvm::zip(function->getRegion(0).getArgumentTypes(), numbers)) {
    os << comma << number;
    if (auto shaped = dyn_cast<ShapedType>(type);
        shaped && !shaped.hasStaticShape()) {
      llvm::interleave(getShape(shaped, number), os << " [", "x");
      os << "]";
    }
  }
  return text + ")";
}

Comparison compareBehavior(Operation *before, Operation *after,
                           unsigned numInputs, uint64_t seed) {
  Comparison comparison;
  Choices choices(seed);
  for (Operation &function : llvm::make_filter_range(
           before->getRegion(0).front(), isPublicFunction)) {
    StringAttr name = SymbolTable::getSymbolName(&function);
    Operation *rewritten = SymbolTable::lookupSymbolIn(after, name);
    unsigned runsBefore = comparison.numRuns;
    for (const Numbers &numbers : drawInputs(&function, choices, numInputs)) {
      std::string difference =
          rewritten
              ? compareRun(&function, rewritten, numbers, comparison.numRuns)
              : "the function is gone";
      if (difference.empty())
        continue;
      comparison.difference = printCall(&function, numbers) + ": " + difference;
      return comparison;
    }
    if (comparison.numRuns == runsBefore)
      comparison.idleFunction = name.getValue();
  }
  return comparison;
}

unsigned forEachStep(Operation *module, unsigned numInputs, uint64_t seed,
                     function_ref<void(const Snapshot &)> visit) {
  unsigned numRuns = 0;
  Choices choices(seed);
  for (Operation &function : llvm::make_filter_range(
           module->getRegion(0).front(), isPublicFunction)) {
    for (const Numbers &numbers : drawInputs(&function, choices, numInputs)) {
      if (execute(&function, numbers, Machine::Role::Original).state !=
          Machine::State::Running)
        continue;
      execute(&function, numbers, Machine::Role::Original, visit);
      ++numRuns;
    }
  }
  return numRuns;
}

} // namespace mlir::ext::test
