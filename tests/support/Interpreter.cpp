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
static constexpr int64_t kDynamicSize = 24;

/// Mostly small, so that loops end; sometimes near the limits of a narrow type.
static int64_t drawNumber(Choices &choices, unsigned width) {
  if (width < 64 && choices.chance(30))
    return wrap((Exact{1} << (width - 1)) + choices.between(-9, 9), width);
  return wrap(choices.chance(60) ? choices.between(-3, 9)
                                 : choices.between(-20, 70),
              width);
}

/// `numbers` has one for each argument; that of a buffer seeds its contents.
static Machine execute(Operation *function, ArrayRef<int64_t> numbers,
                       int64_t steps) {
  Region &body = function->getRegion(0);
  Data arguments;
  for (auto [type, number] : llvm::zip(body.getArgumentTypes(), numbers)) {
    auto shaped = dyn_cast<ShapedType>(type);
    if (!shaped) {
      arguments.emplace_back(wrap(number, getWidth(type)));
      continue;
    }
    SmallVector<int64_t> shape(shaped.getShape());
    llvm::replace(shape, ShapedType::kDynamic, kDynamicSize + number % 4);
    Exact next = Exact{number} + 1000 * Exact{arguments.size()};
    for (auto &element :
         *arguments.emplace_back(Datum::allocate(shape)).storage)
      element = wrap(next += 7, getWidth(shaped.getElementType()));
  }
  Machine machine(steps);
  for (const Datum &result : machine.run(body, arguments))
    machine.observe(result);
  for (const Datum &argument : arguments)
    machine.observe(argument);
  return machine;
}

static std::string compareRun(Operation *before, Operation *after,
                              ArrayRef<int64_t> numbers, unsigned &numRuns) {
  Machine expected = execute(before, numbers, kSteps);
  if (expected.state == Machine::State::Undefined)
    return "";
  if (expected.state == Machine::State::Unsupported)
    return expected.reason;
  ++numRuns;
  Machine actual = execute(after, numbers, 20 * kSteps);
  if (actual.state != Machine::State::Running)
    return "the rewritten program fails: " + actual.reason;
  return actual.observations == expected.observations ? ""
                                                      : "the behavior differs";
}

Comparison compareBehavior(Operation *before, Operation *after,
                           unsigned numInputs, uint64_t seed) {
  Comparison comparison;
  Choices choices(seed);
  for (Operation &function : before->getRegion(0).front()) {
    if (function.getName().getStringRef() != "func.func" ||
        function.hasAttr("sym_visibility"))
      continue;
    SmallVector<Numbers> inputs(numInputs);
    for (Numbers &numbers : inputs)
      for (Type type : function.getRegion(0).getArgumentTypes())
        numbers.push_back(
            drawNumber(choices, type.isInteger() ? getWidth(type) : 64));
    if (auto listed = function.getAttrOfType<ArrayAttr>("inputs"))
      for (auto numbers : listed.getAsRange<DenseI64ArrayAttr>())
        inputs.emplace_back(numbers.asArrayRef());

    StringAttr name = SymbolTable::getSymbolName(&function);
    Operation *rewritten = SymbolTable::lookupSymbolIn(after, name);
    unsigned runsBefore = comparison.numRuns;
    for (const Numbers &numbers : inputs) {
      std::string difference =
          rewritten
              ? compareRun(&function, rewritten, numbers, comparison.numRuns)
              : "the function is gone";
      if (difference.empty())
        continue;
      llvm::raw_string_ostream os(comparison.difference);
      os << "@" << name.getValue() << "(";
      llvm::interleaveComma(numbers, os);
      os << "): " << difference;
      return comparison;
    }
    if (comparison.numRuns == runsBefore)
      comparison.idleFunction = name.getValue();
  }
  return comparison;
}

} // namespace mlir::ext::test
