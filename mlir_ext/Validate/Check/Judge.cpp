//===- Judge.cpp - Holds one run against the original ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Check/Judge.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir_ext/Support/Printing.h"
#include "mlir_ext/Validate/Interpreter/Execution.h"

namespace mlir::ext::detail {

using Ending = Outcome::Ending;
using Kind = Judgement::Kind;

/// The orders in which an original with parallel loops is run before a
/// difference counts.
static constexpr unsigned kNumOrders = 6;

static std::string describeOwner(int64_t owner) {
  return owner >= 0                   ? "argument " + std::to_string(owner)
         : owner == Ownership::Global ? "a global"
                                      : "another result";
}

std::optional<Difference> OwnershipHistory::add(const Version &version,
                                                Ownership now) {
  // A tensor has no address, whatever it was made from.
  if (llvm::any_of(getSignature(version.function).getResults(),
                   llvm::IsaPred<TensorType>))
    now.results.clear();
  auto place =
      records.insert_or_assign(version.pass, Record{now, version.usesTensors})
          .first;
  if (place == records.begin())
    return std::nullopt;
  const auto &[was, usedTensors] = std::prev(place)->second;

  for (auto [index, before, after] :
       llvm::zip(llvm::seq(was.results.size()), was.results, now.results))
    if (before == Ownership::Fresh && after != Ownership::Fresh &&
        after != Ownership::NoBuffer)
      return Difference{"the memory of result " + std::to_string(index),
                        "a buffer of its own",
                        "an alias of " + describeOwner(after)};

  // Bufferization, and what follows it, makes buffers for a later pass to free.
  bool cameFromTensors =
      records.begin()->second.usesTensors || records.begin()->first != 0;
  bool freedAll = was.numLeaks == 0 && !version.followsLeaks && !usedTensors &&
                  (was.numUnfreed < was.numAllocations || !cameFromTensors);
  if (now.numUnfreed <= was.numUnfreed || now.numLeaks <= was.numLeaks ||
      (now.numAllocations > was.numAllocations && !freedAll))
    return std::nullopt;
  return Difference{"the buffers that it leaks", std::to_string(was.numLeaks),
                    std::to_string(now.numLeaks)};
}

const Ownership *OwnershipHistory::findBefore(uint64_t pass) const {
  auto next = records.lower_bound(pass);
  return next == records.begin() ? nullptr : &std::prev(next)->second.ownership;
}

Tolerance getTolerance(const CompareOptions &options) {
  return {options.tolerance, /*floor=*/1, /*shareOfTypical=*/0,
          options.finiteInputs};
}

/// A promise that arguments do not overlap binds the caller, so only the
/// original can make it.
static std::optional<Difference> findNewNoAlias(const Version &version,
                                                const Input &input,
                                                const Outcome &before) {
  auto function = cast<FunctionOpInterface>(version.function);
  if (!version.bindings.empty() || input.overlaps.size() < 2 ||
      llvm::none_of(before.memory, [](const Observation &seen) {
        return seen.datum.array &&
               seen.datum.array->storage->getNumPages() != 0;
      }))
    return std::nullopt;
  for (auto [index, start] : input.overlaps)
    if (function.getArgAttr(index, "llvm.noalias"))
      return Difference{"what it asks of argument " + std::to_string(index),
                        "it may overlap others", "it is llvm.noalias"};
  return std::nullopt;
}

namespace {
/// The runs of both versions on one input.
class Trial {
public:
  Trial(const Version &original, const Version &version, TestCase &test,
        const CompareOptions &options)
      : original(original), version(version), test(test), options(options),
        before(test.outcome ? *test.outcome : runOriginal(0)) {}

  Judgement run(Trace *trace);

private:
  Outcome runOriginal(unsigned order, bool capsErrors = false);
  Outcome runVersion(unsigned order, Trace *trace);
  std::optional<Difference> compare(const Outcome &after);
  std::optional<Difference> findFault(const Outcome &after);

  const Version &original;
  const Version &version;
  TestCase &test;
  const CompareOptions &options;
  int64_t numSteps = 0;
  Outcome before;
};
} // namespace

Outcome Trial::runOriginal(unsigned order, bool capsErrors) {
  RunOptions settings = original.getRunOptions(test.maxSteps);
  settings.order = order;
  settings.capsErrors = capsErrors;
  Outcome outcome =
      execute(original.program, original.function, test.input, settings);
  numSteps += outcome.numSteps;
  return outcome;
}

Outcome Trial::runVersion(unsigned order, Trace *trace) {
  RunOptions settings = version.getRunOptions(
      std::clamp(kLargestExpansion * (before.numSteps + before.largestArray),
                 options.maxSteps, kSlowdown * options.maxSteps));
  settings.order = order;
  settings.trace = trace;
  settings.expectedResults = before.results;
  Outcome outcome =
      execute(version.program, version.function, test.input, settings);
  numSteps += outcome.numSteps;
  return outcome;
}

std::optional<Difference> Trial::compare(const Outcome &after) {
  Tolerance tolerance = getTolerance(options);
  std::optional<Difference> found = findDifference(before, after, tolerance);
  if (!found || !before.hadOpenOrder)
    return found;
  std::vector<Outcome> others;
  for (unsigned order = 1; order != kNumOrders; ++order) {
    const Outcome &other = others.emplace_back(runOriginal(order));
    if (other.isDefined() && !findDifference(other, after, tolerance))
      return std::nullopt;
  }
  return findDifference(before, after, tolerance, others);
}

std::optional<Difference> Trial::findFault(const Outcome &after) {
  if (std::optional<Difference> found = compare(after))
    return found;
  // A loop that has become parallel has to be right in any order.
  if (after.hadOpenOrder && !before.hadOpenOrder)
    if (Outcome backwards = runVersion(1, nullptr);
        backwards.ending <= Ending::Undefined)
      if (std::optional<Difference> found = compare(backwards)) {
        found->what += ", if parallel iterations run backwards";
        return found;
      }
  if (after.racingOp && !before.racingOp)
    return Difference{"what its threads share", "there is no race",
                      "a race in " + printBriefly(after.racingOp)};
  if (std::optional<Difference> found =
          findNewNoAlias(version, test.input, before))
    return found;
  if (after.ending != Ending::Returned || before.ending != Ending::Returned)
    return std::nullopt;
  if (!test.history.has(0))
    test.history.add(original, before.ownership);
  return test.history.add(version, after.ownership);
}

Judgement Trial::run(Trace *trace) {
  bool usedInput = false;
  auto conclude = [&](Kind kind, const std::string &why = "") {
    return Judgement{kind, {why, "", ""}, numSteps, usedInput};
  };
  if (!before.isDefined() || (before.racingOp && !test.input.overlaps.empty()))
    return conclude(Kind::Skipped, before.reason);
  Outcome after = runVersion(0, trace);
  usedInput = after.usedInput;
  // The original may have filled or passed on a huge array in one step.
  bool mayBeSlow = kLargestExpansion * (before.numSteps + before.largestArray) >
                   kSlowdown * options.maxSteps;
  if (after.ending == Ending::OutOfMemory ||
      (after.ending == Ending::OutOfSteps && mayBeSlow))
    return conclude(Kind::TooLong, after.reason);
  if (after.ending == Ending::Inconclusive)
    return conclude(Kind::Skipped, after.reason);
  if (after.ending == Ending::Unsupported)
    return conclude(Kind::Unsupported, after.reason);

  if (std::optional<Difference> found = findFault(after)) {
    if (before.hadLoweringGap && !after.hadLoweringGap)
      return conclude(
          Kind::Skipped,
          "upstream's lowerings do not keep what the original does");
    return {found->isUndecided ? Kind::Skipped : Kind::Differs, *found,
            numSteps};
  }
  if (before.hadWideError)
    if (Outcome narrow = runOriginal(0, /*capsErrors=*/true);
        narrow.isDefined() &&
        findDifference(narrow, after, getTolerance(options)))
      return conclude(Kind::AgreesLoosely);
  return conclude(Kind::Agrees);
}

Judgement judge(const Version &original, const Version &version, TestCase &test,
                const CompareOptions &options, Trace *trace) {
  return Trial(original, version, test, options).run(trace);
}

} // namespace mlir::ext::detail
