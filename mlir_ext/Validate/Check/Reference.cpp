//===- Reference.cpp - The behaviour of one function ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Check/Reference.h"

#include "mlir_ext/Support/Attributes.h"
#include "mlir_ext/Support/Walk.h"
#include "mlir_ext/Validate/Interpreter/Execution.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::ext::detail {
using Ending = Outcome::Ending;

/// A rewritten program that takes this many times the limit of the original's
/// run is taken not to end.
static constexpr int64_t kSlowdown = 20;
/// The first runs get this share of the limit, as many inputs loop for ever.
static constexpr int64_t kQuickShare = 16;
static constexpr int64_t kMaxStepsOfKeptOutcome = 4096;

Reference::Reference(Program &program, Operation *function,
                     const CompareOptions &options)
    : program(program), function(function), options(options),
      reachable(program.collectReachable(function)),
      search(
          getParameters(cast<FunctionOpInterface>(function).getArgumentTypes(),
                        findIndexWidth(function)),
          Dictionary::collect(reachable), options.seed, options.poisonInputs),
      unsupported(program.findUnsupported(reachable)) {
  if (unsigned width = findIndexWidth(function); width == 0 || width > 64) {
    unsupported =
        "values of type index with " + std::to_string(width) + " bits";
    return;
  }
  auto listed = findAttr<ArrayAttr>(function, "ext.inputs");
  if (!listed && findAttr(function, "ext.inputs"))
    unsupported = "an ext.inputs that is not a list";
  for (Attribute entry : listed ? listed.getValue() : ArrayRef<Attribute>()) {
    auto numbers = dyn_cast<DenseI64ArrayAttr>(entry);
    std::optional<Input> input =
        numbers ? search.makeInput(numbers) : std::nullopt;
    if (input)
      tryInput(*input, options.maxSteps);
    else
      unsupported = "an entry of ext.inputs that is not an array<i64> with one "
                    "number for each integer argument and dynamic size";
  }
  this->options.numInputs += tests.size();
}

Outcome Reference::runOriginal(const Input &input, int64_t maxSteps,
                               bool isReversed) {
  return execute(program, function, input,
                 {maxSteps, /*isOriginal=*/true, isReversed});
}

void Reference::tryInput(const Input &input, int64_t maxSteps) {
  Outcome outcome = runOriginal(input, maxSteps);
  search.learn(input, outcome);
  stepsSpent += outcome.numSteps;
  if (outcome.isDefined()) {
    tests.push_back({input, maxSteps, std::nullopt});
    if (outcome.numSteps <= kMaxStepsOfKeptOutcome)
      tests.back().outcome = std::move(outcome);
    return;
  }
  if (outcome.ending == Ending::Unsupported && unsupported.empty())
    unsupported = outcome.reason;
  if (outcome.ending == Ending::OutOfSteps && !longInput)
    longInput = input;
  int64_t progress =
      outcome.ending == Ending::OutOfSteps ? maxSteps : outcome.numSteps;
  if (progress > furthest) {
    furthest = progress;
    obstacle = ("in " + outcome.opName + ", " + outcome.reason).str();
    if (outcome.ending == Ending::OutOfSteps)
      obstacle += " for --max-steps";
  }
}

void Reference::findInputs(size_t count) {
  // Types that no array can hold are not safe to run.
  if (StringRef(unsupported).starts_with("values of type"))
    return;
  // An op that is missing stops most runs, so there is little to search for.
  constexpr unsigned leastAttempts = 200;
  unsigned maxAttempts = !unsupported.empty() ? options.numInputs
                         : tests.empty()
                             ? std::max(8 * options.numInputs, leastAttempts)
                             : 8 * options.numInputs;
  while (tests.size() < count && numAttempts < maxAttempts &&
         stepsSpent < options.maxSteps / (tests.size() < 4 ? 2 : 8)) {
    ++numAttempts;
    tryInput(search.propose(), options.maxSteps / kQuickShare);
  }
  if (tests.empty() && longInput && furthest < options.maxSteps)
    tryInput(*std::exchange(longInput, std::nullopt), options.maxSteps);
}

Verdict Reference::makeVerdict(unsigned numRuns, const std::string &missing,
                               const std::string &whyNoRuns) const {
  Verdict verdict;
  verdict.numRuns = numRuns;
  verdict.unsupported = unsupported.empty() ? missing : unsupported;
  if (!verdict.unsupported.empty())
    verdict.explanation = "cannot execute " + verdict.unsupported;
  else if (tests.empty())
    verdict.explanation =
        "no input was found on which it is defined and within "
        "the limits; " +
        obstacle;
  else if (numRuns == 0)
    verdict.explanation =
        "the rewritten version cannot be compared: " + whyNoRuns;
  if (!verdict.explanation.empty())
    verdict.kind = Verdict::Kind::Unchecked;
  return verdict;
}

Verdict Reference::checkUnchanged() {
  if (unsupported.empty())
    findInputs(1);
  return makeVerdict(tests.size(), "", "");
}

Reference::Judgement Reference::judge(const TestCase &test, Program &itsProgram,
                                      Operation *rewritten,
                                      Difference &difference) {
  std::optional<Outcome> recomputed;
  const Outcome &before =
      test.outcome ? *test.outcome
                   : recomputed.emplace(runOriginal(test.input, test.maxSteps));
  if (!before.isDefined())
    return Judgement::Skipped;
  Outcome after = execute(itsProgram, rewritten, test.input,
                          {kSlowdown * test.maxSteps, /*isOriginal=*/false});
  // The original may have filled or passed on a huge array in one step.
  bool mayBeSlow =
      after.ending == Ending::OutOfSteps && before.largestArray > test.maxSteps;
  if (mayBeSlow || after.ending == Ending::Inconclusive ||
      after.ending == Ending::OutOfMemory ||
      after.ending == Ending::Unsupported) {
    difference.what = after.reason;
    return Judgement::Skipped;
  }
  std::optional<Difference> found = findDifference(before, after);
  if (found && before.hadOpenOrder) {
    Outcome reordered =
        runOriginal(test.input, test.maxSteps, /*isReversed=*/true);
    found = findDifference(before, after, &reordered);
  }
  // A loop that has become parallel has to be right in any order.
  if (!found && after.hadOpenOrder && !before.hadOpenOrder) {
    Outcome backwards = execute(itsProgram, rewritten, test.input,
                                {kSlowdown * test.maxSteps,
                                 /*isOriginal=*/false, /*isReversed=*/true});
    if (backwards.ending <= Ending::Undefined)
      found = findDifference(before, backwards);
    if (found)
      found->what += ", if parallel iterations run backwards";
  }
  if (!found && before.hadWideError) {
    RunOptions strict{test.maxSteps};
    strict.capsErrors = true;
    Outcome narrow = execute(program, function, test.input, strict);
    if (narrow.isDefined() && findDifference(narrow, after))
      return Judgement::AgreesLoosely;
  }
  if (!found)
    return Judgement::Agrees;
  difference = *found;
  if (!found->isUndecided)
    return Judgement::Differs;
  difference.what += " is too large";
  return Judgement::Skipped;
}

Reference::TestCase Reference::shrink(TestCase test, Program &itsProgram,
                                      Operation *rewritten,
                                      Difference &difference) {
  // Each run that does not end costs the whole limit.
  constexpr unsigned maxTries = 100;
  unsigned triesLeft =
      test.outcome && difference.after != "it runs too long" ? maxTries : 4;
  auto adopt = [&](const Input &input) {
    TestCase smaller{input, test.maxSteps, std::nullopt};
    Difference found;
    if (triesLeft == 0)
      return false;
    --triesLeft;
    if (judge(smaller, itsProgram, rewritten, found) != Judgement::Differs)
      return false;
    test = std::move(smaller);
    difference = std::move(found);
    return true;
  };
  Input plain = test.input;
  plain.contents = Contents::Counting;
  adopt(plain);
  plain = test.input;
  plain.vscale = 1;
  adopt(plain);
  for (size_t i = 0; i != test.input.numbers.size(); ++i) {
    Input input = test.input;
    int64_t number = input.numbers[i];
    for (int64_t candidate : {0, 1, 2, -1, 3, 4}) {
      input.numbers[i] = candidate;
      if (candidate == number || adopt(input))
        break;
    }
    for (unsigned shift = 32; shift != 0; shift /= 2) {
      input.numbers[i] = test.input.numbers[i] >> shift;
      if (input.numbers[i] < -1 || input.numbers[i] > 4)
        adopt(input);
    }
  }
  return test;
}

std::string Reference::explain(const Input &input,
                               const Difference &difference) {
  std::string text;
  llvm::raw_string_ostream os(text);
  std::vector<Observation> arguments =
      observeArguments(program, function, input);
  os << (arguments.empty() ? "with no arguments\n" : "on this input:\n");
  for (auto [index, argument] : llvm::enumerate(arguments))
    os << "  %arg" << index << " = " << describe(argument) << " : "
       << argument.type << "\n";
  if (input.vscale != 1)
    os << "  vscale = " << input.vscale << "\n";
  os << "the difference is in " << difference.what
     << "\n  before: " << difference.before
     << "\n  after:  " << difference.after;
  return text;
}

std::string Reference::findNewCallee(ArrayRef<Operation *> itsReachable) const {
  DenseSet<Attribute> known;
  for (Operation *symbol : reachable)
    known.insert(SymbolTable::getSymbolName(symbol));
  for (Operation *symbol : itsReachable)
    if (auto callee = dyn_cast<FunctionOpInterface>(symbol);
        callee && callee.isExternal() && !known.contains(callee.getNameAttr()))
      return "the new call of @" + callee.getName().str() +
             ", which has no body";
  return "";
}

Verdict Reference::check(Program &itsProgram, Operation *rewritten) {
  SmallVector<Operation *> itsReachable =
      itsProgram.collectReachable(rewritten);
  if (std::string call = findNewCallee(itsReachable); !call.empty())
    return makeVerdict(0, call, "");
  std::string missing = itsProgram.findUnsupported(itsReachable);
  if (StringRef(missing).starts_with("values of type"))
    return makeVerdict(0, missing, "");
  findInputs(options.numInputs);
  unsigned numRuns = 0;
  unsigned numLoose = 0;
  Difference difference;
  for (TestCase &test : tests) {
    Judgement judgement = judge(test, itsProgram, rewritten, difference);
    numRuns += judgement != Judgement::Skipped;
    numLoose += judgement == Judgement::AgreesLoosely;
    if (judgement != Judgement::Differs)
      continue;
    Verdict verdict;
    verdict.kind = Verdict::Kind::Differs;
    verdict.numRuns = numRuns;
    Input input = shrink(test, itsProgram, rewritten, difference).input;
    verdict.explanation = explain(input, difference);
    // The search for the rewrite that is to blame will ask again.
    std::swap(test, tests.front());
    return verdict;
  }
  // Now and then a sum cancels, and only rounding errors are left of it.
  if (numLoose > numRuns / 4)
    return makeVerdict(0, missing,
                       "its floats are far from the original's, but so much "
                       "rounding is allowed that this proves nothing");
  return makeVerdict(numRuns, missing, difference.what);
}

unsigned
Reference::replay(function_ref<void(Operation *, const ValueTable &)> visit) {
  findInputs(options.numInputs);
  for (const TestCase &test : tests)
    execute(program, function, test.input,
            {test.maxSteps, /*isOriginal=*/true, /*isReversed=*/false, visit});
  return tests.size();
}

} // namespace mlir::ext::detail
