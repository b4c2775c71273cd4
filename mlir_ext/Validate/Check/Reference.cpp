//===- Reference.cpp - Finds inputs on which a function is defined --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Check/Reference.h"

#include "mlir_ext/Support/Attributes.h"
#include "mlir_ext/Validate/Interpreter/Execution.h"

namespace mlir::ext::detail {

using Ending = Outcome::Ending;

static constexpr int64_t kMaxStepsOfKeptOutcome = 1 << 14;

Reference::Reference(Program &program, Operation *function,
                     const Boundary &boundary, const CompareOptions &options)
    : options(options), outside{boundary, program.collectReachable(function)},
      original(program, function, outside), search(original.reachable, options),
      native(original, this->options),
      unsupported(program.findUnsupported(original.reachable)),
      numWanted(options.numInputs) {
  std::string why;
  if (unsigned width = findIndexWidth(function); width == 0 || width > 64)
    why = "values of type index with " + std::to_string(width) + " bits";
  else if (Type type = program.findUnsupportedType(function))
    llvm::raw_string_ostream(why) << "values of type " << type;
  if (why.empty()) {
    addListedInputs();
  } else {
    // It is not even safe to make arguments.
    unsupported = why;
    numWanted = 0;
  }
}

void Reference::addListedInputs() {
  Attribute value = findAttr(original.function, "ext.inputs");
  auto listed = dyn_cast_if_present<ArrayAttr>(value);
  if (value && !listed)
    unsupported = "an ext.inputs that is not a list";
  for (Attribute entry : listed ? listed.getValue() : ArrayRef<Attribute>()) {
    auto numbers = dyn_cast<DenseI64ArrayAttr>(entry);
    std::optional<Input> input =
        numbers ? search.makeInput(numbers) : std::nullopt;
    if (!input) {
      unsupported = "an entry of ext.inputs that is not an array<i64> with one "
                    "number for each integer argument and dynamic size";
    } else if (!tryInput(*input, options.maxSteps) &&
               !std::exchange(longInputs, {}).empty()) {
      input->contents = Contents::Moderate;
      native.addInput(*input);
      hasLongListedInput = true;
    }
  }
  stepsKept = stepsWasted = 0;
}

bool Reference::runOriginal(TestCase &test, Outcome &outcome) {
  RunOptions settings = original.getRunOptions(test.maxSteps);
  settings.trace = &test.trace;
  outcome = execute(original.program, original.function, test.input, settings);
  if (outcome.ending == Ending::Unsupported && unsupported.empty())
    unsupported = outcome.reason;
  if (outcome.isBeyondLimits() && test.maxSteps >= leastLimit)
    unfinished.merge(test.trace);
  // Threads that share memory only through the input were not meant to.
  if (!outcome.isDefined() ||
      (outcome.racingOp && !test.input.overlaps.empty()))
    return false;
  test.numSteps = outcome.numSteps;
  if (outcome.ending == Ending::Returned)
    test.history.add(original, outcome.ownership);
  if (outcome.numSteps <= kMaxStepsOfKeptOutcome)
    test.outcome = outcome;
  return true;
}

int64_t Reference::scale(int64_t effort) const {
  constexpr int64_t usual = CompareOptions().numInputs;
  return effort * std::min<int64_t>(options.numInputs, usual) / usual;
}

void Reference::addLongInput(const Input &input) {
  constexpr size_t mostKept = 32;
  longInputs.insert(
      llvm::partition_point(longInputs,
                            [&](const Input &other) {
                              return search.rankForRealSize(other) <=
                                     search.rankForRealSize(input);
                            }),
      input);
  if (longInputs.size() > mostKept)
    longInputs.pop_back();
}

bool Reference::tryInput(const Input &input, int64_t maxSteps) {
  TestCase test{input, maxSteps};
  Outcome outcome;
  bool isUsable = runOriginal(test, outcome);
  search.learn(input, outcome);
  (isUsable ? stepsKept : stepsWasted) += outcome.numSteps;
  if (isUsable) {
    // Alignment is the one part of an input that needs no argument.
    isClosed = !outcome.usedInput && !tests.empty() && !wasOpened;
    if (leastLimit == 0 && search.getLeastSize(input) == kTellingSize)
      leastLimit = outcome.numSteps + outcome.numSteps / 4;
    tests.push_back(std::move(test));
    return true;
  }
  if (outcome.isBeyondLimits())
    addLongInput(input);
  int64_t progress = outcome.isBeyondLimits() ? maxSteps : outcome.numSteps;
  if (progress > furthest && !outcome.isDefined()) {
    furthest = progress;
    obstacle = ("in " + outcome.opName + ", " + outcome.reason).str();
    if (outcome.ending == Ending::OutOfSteps)
      obstacle += " for --max-steps";
  }
  return false;
}

void Reference::findInputs(size_t count) {
  // Many inputs loop for ever, so most get a small share of the limit.
  constexpr int64_t quickShare = 16;
  constexpr size_t leastAttempts = 200;
  constexpr size_t fewInputs = 4;
  int64_t quickLimit = options.maxSteps / quickShare;
  int64_t budget = scale(options.maxSteps) / 2;
  count = std::min(count, numWanted);
  while (numDrawn < count && !isClosed) {
    // An op that is missing stops most runs, so there is little to search for.
    size_t maxAttempts =
        !unsupported.empty()
            ? numWanted
            : std::max(8 * numWanted, tests.empty() ? leastAttempts : 0);
    int64_t left =
        (numDrawn < fewInputs ? 2 * options.maxSteps : budget) - stepsKept;
    bool isSpent =
        left < leastLimit ||
        stepsWasted >
            (tests.size() < fewInputs ? 2 * options.maxSteps : 2 * budget);
    if (numAttempts >= maxAttempts ||
        (isSpent && (!options.needsAllInputs || tests.empty())))
      break;
    ++numAttempts;
    // As the budget runs low, it goes to cheap inputs.
    int64_t limit =
        options.needsAllInputs ? quickLimit : std::min(quickLimit, left / 8);
    numDrawn += tryInput(search.propose(),
                         std::min(std::max({limit, leastLimit, int64_t{100}}),
                                  options.maxSteps));
    if (leastLimit == 0 && !longInputs.empty() &&
        (search.getLeastSize(longInputs.front()) == kTellingSize ||
         numAttempts > numWanted / 2) &&
        !std::exchange(hasTriedFullLimit, true)) {
      Input input = longInputs.front();
      longInputs.erase(longInputs.begin());
      numDrawn += tryInput(input, options.maxSteps);
    }
  }
}

unsigned Reference::replay(StepVisitor visit) {
  findInputs(numWanted);
  for (const TestCase &test : tests) {
    RunOptions settings = original.getRunOptions(test.maxSteps);
    settings.visit = visit;
    execute(original.program, original.function, test.input, settings);
  }
  return tests.size();
}

} // namespace mlir::ext::detail
