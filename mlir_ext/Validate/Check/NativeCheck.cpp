//===- NativeCheck.cpp - Compares runs of native code ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Check/NativeCheck.h"

#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir_ext/Support/Attributes.h"
#include "mlir_ext/Support/Walk.h"
#include "mlir_ext/Validate/Interpreter/Execution.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

namespace mlir::ext::detail {

using Ending = Outcome::Ending;

/// Whether `op`, which gives floats, has one right result for its operands.
static bool roundsExactly(Operation *op) {
  StringRef name = op->getName().getStringRef();
  StringRef dialect = name.split('.').first;
  for (StringRef key : {"fastmath", "fastmathFlags"})
    if (Attribute flags = findAttr(op, key);
        flags &&
        !StringRef(llvm::formatv("{0}", flags).str()).contains("<none>"))
      return false;
  return !name.ends_with(".parallel") && !name.starts_with("llvm.intr.") &&
         !name.contains("atomic") &&
         llvm::is_contained({"affine", "arith", "bufferization", "cf", "func",
                             "llvm", "memref", "scf", "tensor"},
                            dialect);
}

NativeCheck::NativeCheck(const Version &original, const CompareOptions &options)
    : original(original), options(options), tolerance(getTolerance(options)) {
  unsigned precision = 64;
  bool isExact = true;
  for (Operation *symbol : original.reachable)
    forEachOp(symbol->getRegions(), [&](Operation *op) {
      for (Type type :
           llvm::concat<Type>(llvm::to_vector(op->getOperandTypes()),
                              llvm::to_vector(op->getResultTypes()))) {
        type = getElementTypeOrSelf(getElementTypeOrSelf(type));
        if (auto complex = dyn_cast<ComplexType>(type))
          type = complex.getElementType();
        if (auto real = dyn_cast<FloatType>(type)) {
          precision = std::min(precision, real.getFPMantissaWidth());
          isExact = isExact && roundsExactly(op);
        }
      }
    });
  // Half of the digits have to be right.
  if (!isExact)
    tolerance.shareOfTypical =
        std::ldexp(1.0, -static_cast<int>(precision / 2));
  isCoarse = !isExact && precision < 16;
}

void NativeCheck::addInput(Input input) {
  constexpr int64_t largest = 1 << 24;
  input.overlaps.clear();
  input.isWellAligned = true;
  if (llvm::any_of(input.numbers,
                   [&](int64_t number) {
                     return number > largest || number < -largest;
                   }) ||
      llvm::any_of(tests, [&](const TestCase &test) {
        return test.input.numbers == input.numbers &&
               test.input.seed == input.seed;
      }))
    return;
  tests.push_back({input});
  passes.clear();
}

void NativeCheck::focus() {
  TestCase kept = tests[std::exchange(faulty, 0)];
  tests = {kept};
}

NativeJob NativeCheck::makeJob(const Version &version, ArrayRef<Input> inputs,
                               ArrayRef<const Outcome *> expected) const {
  NativeJob job{version, inputs, expected, options.nativeTimeout};
  // A loop that has become parallel has to be right in any order.
  job.isReversed = version.hasParallelLoop && !original.hasParallelLoop;
  return job;
}

/// Runs `job`, and adds the blocks that it reaches to `trace`.
static std::vector<Outcome> runTraced(const NativeEngine &engine, NativeJob job,
                                      Trace &trace) {
  ConstantControl control;
  auto isWatched = [&](Block *block) {
    Operation *parent = block->getParentOp();
    return !block->isEntryBlock() || isa<FunctionOpInterface>(parent) ||
           !control.decides(parent);
  };
  job.trace = &trace;
  job.isWatched = isWatched;
  return engine.run(job);
}

void NativeCheck::runOriginal() {
  std::vector<Input> inputs;
  for (const TestCase &test : tests)
    if (!test.outcome)
      inputs.push_back(test.input);
  if (inputs.empty())
    return;
  std::vector<Outcome> outcomes =
      runTraced(*options.engine, makeJob(original, inputs, {}), originalTrace);
  auto next = outcomes.begin();
  for (TestCase &test : tests) {
    if (test.outcome)
      continue;
    Outcome &outcome = test.outcome.emplace(std::move(*next++));
    if (outcome.isDefined() && isMostlyNotFinite(outcome)) {
      outcome.ending = Ending::Inconclusive;
      outcome.reason = "its floats are NaN or infinite";
    }
    if (!original.usesTensors && outcome.ending == Ending::Returned)
      test.history.add(original, outcome.ownership);
  }
}

bool NativeCheck::isUndefined(const Input &input) {
  // Without a parameter, the author has chosen all sizes.
  return !input.numbers.empty() && confirmed.insert(input.seed).second &&
         execute(original.program, original.function, input,
                 original.getRunOptions(kSlowdown * options.maxSteps))
                 .ending == Ending::Undefined;
}

std::string NativeCheck::findDoubt(const Version &version, const TestCase &test,
                                   const Outcome &after,
                                   ArrayRef<TestCase> small) {
  const Outcome &before =
      *test.outcome; // NOLINT(bugprone-unchecked-optional-access)
  if (isCoarse && after.isDefined())
    return "its floats are so narrow that rounding may be the cause";

  // The original may be undefined, or read fresh memory.
  NativeJob again = makeJob(original, test.input, {});
  again.isSecondOpinion = again.checksAccesses = true;
  std::vector<Outcome> others = options.engine->run(again);
  if (others[0].ending > Ending::Undefined) {
    again.checksAccesses = false;
    others = options.engine->run(again);
  }
  // A run that does not end has had its time.
  const Outcome *expected = &before;
  NativeJob other = makeJob(version, test.input, expected);
  other.isSecondOpinion = true;
  Outcome second = after.ending == Ending::OutOfSteps
                       ? after
                       : options.engine->run(other)[0];
  for (const Outcome *outcome : {&after, &std::as_const(second)}) {
    std::optional<Difference> found =
        findDifference(before, *outcome, tolerance, others);
    if (!found || outcome->ending > Ending::OutOfSteps)
      return "another lowering of it gives what the original does";
    if (found->isUndecided)
      return found->what;
  }

  for (const TestCase &known : small.take_front(8)) {
    if (!known.outcome || !known.input.overlaps.empty() ||
        known.input.contents >= Contents::Limits || known.outcome->racingOp ||
        known.outcome->hadLoweringGap || !known.outcome->effects.empty() ||
        !original.outside.boundary.globals.empty())
      continue;
    expected = &*known.outcome;
    for (const Version *one : {&original, &version})
      if (findDifference(
              *known.outcome,
              options.engine->run(makeJob(*one, known.input, expected))[0],
              tolerance))
        return "native code differs from the interpreter on a small input";
    break;
  }
  return "";
}

NativeCheck::Result NativeCheck::check(const Version &version,
                                       ArrayRef<TestCase> small, Trace &trace) {
  runOriginal();
  Result result;
  std::vector<TestCase *> usable;
  std::vector<Input> inputs;
  std::vector<const Outcome *> expected;
  for (TestCase &test : tests) {
    const Outcome &before =
        *test.outcome; // NOLINT(bugprone-unchecked-optional-access)
    if (!before.isDefined()) {
      result.obstacle = before.reason;
      continue;
    }
    usable.push_back(&test);
    inputs.push_back(test.input);
    expected.push_back(&before);
  }
  if (inputs.empty())
    return result;

  Trace itsTrace;
  std::vector<Outcome> outcomes =
      runTraced(*options.engine, makeJob(version, inputs, expected), itsTrace);
  for (auto [test, before, after] : llvm::zip(usable, expected, outcomes)) {
    // The steps of a native run are milliseconds.
    constexpr int64_t slowdown = 50;
    bool mayBeSlow =
        before->numSteps * slowdown > 1000 * int64_t{options.nativeTimeout};
    if (after.ending == Ending::Inconclusive ||
        after.ending > Ending::OutOfSteps ||
        (after.ending == Ending::OutOfSteps && mayBeSlow)) {
      result.obstacle = after.reason;
      continue;
    }
    std::optional<Difference> found = findDifference(*before, after, tolerance);
    if (found && isUndefined(test->input)) {
      result.obstacle = "the original is undefined";
      test->outcome->ending =
          Ending::Undefined; // NOLINT(bugprone-unchecked-optional-access)
      continue;
    }
    if (found) {
      if (std::string doubt = findDoubt(version, *test, after, small);
          !doubt.empty()) {
        result.obstacle =
            "there is a difference in " + found->what + ", but " + doubt;
        result.isInDoubt = true;
        continue;
      }
    } else if (!version.usesTensors && after.ending == Ending::Returned) {
      found = test->history.add(version, after.ownership);
    }
    ++result.numRuns;
    if (!found)
      continue;
    found->what += ", in native code";
    result.fault = {test->input, *found};
    faulty = test - tests.data();
    return result;
  }
  passes.insert(version.pass);
  if (result.numRuns != 0) {
    trace.merge(originalTrace);
    trace.merge(itsTrace);
  }
  return result;
}

} // namespace mlir::ext::detail
