//===- Counterexample.cpp - A small input that shows a fault --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Check/Counterexample.h"

#include "mlir_ext/Validate/Interpreter/Execution.h"

namespace mlir::ext::detail {

TestCase shrink(const Version &original, const Version &version, TestCase test,
                const CompareOptions &options, Difference &difference) {
  // Each run that does not end costs the whole limit.
  int64_t stepsLeft = 2 * options.maxSteps;
  auto adopt = [&](const Input &input) {
    constexpr int64_t leastCost = 64;
    if (stepsLeft <= 0)
      return false;
    TestCase smaller{input, test.maxSteps};
    Judgement found = judge(original, version, smaller, options, nullptr);
    stepsLeft -= std::max(found.numSteps, leastCost);
    if (found.kind != Judgement::Kind::Differs)
      return false;
    test = std::move(smaller);
    difference = std::move(found.difference);
    return true;
  };
  auto tryEdit = [&](function_ref<void(Input &)> edit) {
    Input input = test.input;
    edit(input);
    adopt(input);
  };
  if (!test.input.overlaps.empty())
    tryEdit([](Input &input) { input.overlaps.clear(); });
  if (!test.input.fills.empty())
    tryEdit([](Input &input) { input.fills.clear(); });
  tryEdit([](Input &input) { input.contents = Contents::Counting; });
  tryEdit([](Input &input) { input.vscale = 1; });
  for (size_t i = 0; i != test.input.numbers.size(); ++i) {
    Input input = test.input;
    int64_t number = input.numbers[i];
    for (int64_t candidate : {0, 1, 2, -1, 3, 4}) {
      input.numbers[i] = candidate;
      if (candidate == number || adopt(input))
        break;
    }
    // Bisection finds a threshold, and for any other fault some smaller number.
    if (number = test.input.numbers[i]; number < -1 && number != INT64_MIN)
      tryEdit([&](Input &edited) { edited.numbers[i] = -number; });
    for (unsigned bits = 3;
         bits < 63 && test.input.numbers[i] > int64_t{1} << bits; ++bits)
      tryEdit([&](Input &edited) { edited.numbers[i] = int64_t{1} << bits; });
    for (int64_t passing = 0; stepsLeft > 0;) {
      input.numbers[i] = passing + (test.input.numbers[i] - passing) / 2;
      if (input.numbers[i] == passing)
        break;
      if (!adopt(input))
        passing = input.numbers[i];
    }
  }
  return test;
}

std::string explain(const Version &original, const Input &input,
                    const Difference &difference) {
  std::string text;
  llvm::raw_string_ostream os(text);
  std::vector<Observation> arguments =
      observeArguments(original.program, original.function, input);
  os << (arguments.empty() ? "with no arguments\n" : "on this input:\n");
  for (const Observation &argument : arguments)
    os << "  " << argument.label << " = " << describe(argument) << " : "
       << argument.type << "\n";
  for (auto [index, start] : input.overlaps) {
    const Storage &storage = *arguments[index].datum.array->storage;
    if (auto first = static_cast<size_t>(storage.argument); first != index)
      os << "  %arg" << index << " overlaps %arg" << first << ", and starts "
         << start - input.overlaps.at(first) << " elements after it\n";
  }
  if (input.vscale != 1)
    os << "  vscale = " << input.vscale << "\n";
  os << "the difference is in " << difference.what
     << "\n  before: " << difference.before
     << "\n  after:  " << difference.after;
  return text;
}

} // namespace mlir::ext::detail
