//===- ReferenceCheck.cpp - The check of one version ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Check/Counterexample.h"
#include "mlir_ext/Validate/Check/Reference.h"
#include "mlir_ext/Validate/Interpreter/Execution.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::ext::detail {

using Kind = Judgement::Kind;

struct Reference::Session {
  Version version;
  /// An op of the version that cannot be executed.
  std::string missing;
  Evidence evidence = {};
  std::deque<Sample> samples = {};
  SmallVector<Input> blockedInputs = {};
  /// One on which only the version has met a limit.
  std::optional<Input> slowInput = std::nullopt;
  unsigned numRuns = 0;
  unsigned numLoose = 0;
  int64_t numSteps = 0;
  /// The most that the least size of a compared input has been.
  int64_t leastSize = -1;
  /// Why an input was not compared.
  std::string whyNot = "";
  /// What the runs have left in doubt.
  std::string gap = "";
  std::string fault = "";
};

bool Reference::bind(Version &version) {
  FunctionType type = getSignature(original.function);
  for (const auto &[pass, binding] : bindings)
    if (pass < version.pass)
      type = version.bindings.emplace_back(binding).to;
  FunctionType wanted = getSignature(version.function);
  if (type == wanted)
    return true;

  // A result may be dropped if it was the same argument on every input.
  std::optional<Indices> aliases;
  for (const TestCase &test : tests) {
    const Ownership *before = test.history.findBefore(version.pass);
    if (!before || before->results.size() != type.getNumResults() ||
        !test.input.overlaps.empty())
      continue;
    ArrayRef<int64_t> seen = before->results;
    if (!aliases)
      aliases.emplace(seen);
    for (auto [alias, now] : llvm::zip(*aliases, seen))
      alias = alias == Ownership::NoBuffer                 ? now
              : now == alias || now == Ownership::NoBuffer ? alias
                                                           : Ownership::Fresh;
  }
  std::optional<Binding> binding =
      Binding::find(type, wanted, findIndexWidth(version.function),
                    aliases.value_or(Indices()));
  if (!binding)
    return false;
  version.bindings.push_back(*binding);
  bindings.insert_or_assign(version.pass, *binding);
  return true;
}

bool Reference::runTest(Session &session, TestCase &test, Sample &sample) {
  Judgement found =
      judge(original, session.version, test, options, &sample.trace);
  session.numSteps += sample.numSteps = found.numSteps;
  wasOpened |= isClosed && found.usedInput;
  if (found.kind == Kind::Differs) {
    ++session.numRuns;
    TestCase smaller = isFocused ? test
                                 : shrink(original, session.version, test,
                                          options, found.difference);
    session.fault = explain(original, smaller.input, found.difference);
    if (!isFocused)
      tests.push_front(std::move(smaller));
    isFaultNative = false;
    return false;
  }
  if (found.kind >= Kind::Skipped) {
    session.whyNot = found.difference.what;
    test.isTooLong = found.kind == Kind::TooLong;
    if (found.kind == Kind::Unsupported && session.missing.empty())
      session.missing = session.whyNot;
    sample.trace = {};
    return true;
  }
  ++session.numRuns;
  session.numLoose += found.kind == Kind::AgreesLoosely;
  session.leastSize =
      std::max(session.leastSize, search.getLeastSize(test.input));
  sample.trace.merge(test.trace);
  return true;
}

bool Reference::runKnownTests(Session &session) {
  // A lowering makes each run many times as long.
  constexpr int64_t budget = 8;
  for (size_t i = 0, count = tests.size(); i != count; ++i) {
    TestCase &test = tests[i];
    if (session.numSteps >
            budget * std::max(scale(options.maxSteps), options.maxSteps / 4) &&
        !options.needsAllInputs)
      break;
    Sample sample{test.input, {}};
    if ((!test.isTooLong || isFocused) && !runTest(session, test, sample))
      return false;
    // The version may have become slow, or may not end.
    if (test.isTooLong && !session.slowInput &&
        test.numSteps * kLargestExpansion < kSlowdown * options.maxSteps &&
        llvm::all_of(
            test.input.numbers, [](int64_t n) { return llvm::isInt<12>(n); }))
      session.slowInput = test.input;
    if (test.isTooLong && longInputs.empty())
      addLongInput(test.input);
    if (sample.trace.blocks.empty())
      continue;
    session.evidence.compared.merge(sample.trace);
    session.samples.push_back(std::move(sample));
  }
  return true;
}

bool Reference::searchEdges(Session &session) {
  using Reply = GuidedSearch::Reply;
  // A later version has few comparisons that the first had not.
  int64_t probesLeft =
      scale((hasSearched ? 4 : 16) * int64_t{options.numInputs});
  int64_t lastStep =
      session.numSteps + (hasSearched ? 1 : 2) * scale(options.maxSteps);
  hasSearched = true;
  auto probe = [&](Sample &sample, bool isAimed) {
    if (probesLeft == 0 || session.numSteps > lastStep)
      return Reply::Stop;
    --probesLeft;
    TestCase test{sample.input, std::max(isAimed ? scale(options.maxSteps)
                                                 : scale(options.maxSteps) / 32,
                                         2 * leastLimit)};
    Outcome outcome;
    bool isUsable = runOriginal(test, outcome);
    session.numSteps += outcome.numSteps;
    if (!isUsable)
      return outcome.isBeyondLimits() ? Reply::TooLong : Reply::Undefined;
    if (!runTest(session, test, sample))
      return Reply::Stop;
    if (sample.trace.blocks.empty())
      return test.isTooLong ? Reply::TooLong : Reply::Undefined;
    // It goes first, so that it runs even if a later version gets few runs.
    if (session.evidence.compared.merge(sample.trace))
      tests.push_front(std::move(test));
    return Reply::Compared;
  };
  GuidedSearch guided(search.getVariables(), std::move(session.samples),
                      session.evidence.compared, probe, memory);
  guided.run();
  session.evidence.exhausted = std::move(guided.exhausted);
  for (const auto &[op, input] : guided.blocked) {
    session.evidence.blocked.insert(op);
    session.blockedInputs.push_back(input);
  }
  return session.fault.empty();
}

bool Reference::runScattered(Session &session) {
  // Only a function whose runs are cheap gets many.
  constexpr int64_t leastCost = 64;
  int64_t stepsLeft = scale(options.maxSteps) / 4;
  size_t count = scale(scale(8 * int64_t{options.numInputs}));
  for (size_t i = 0; i != count && stepsLeft > 0 && !tests.empty() && !isClosed;
       ++i) {
    const TestCase &base = tests[i % tests.size()];
    TestCase test{search.scatter(base.input), 2 * base.numSteps + leastCost};
    Outcome outcome;
    Sample sample{test.input, {}};
    if (runOriginal(test, outcome) && !runTest(session, test, sample))
      return false;
    stepsLeft -= std::max(outcome.numSteps + sample.numSteps, leastCost);
    if (session.evidence.compared.merge(sample.trace))
      tests.push_front(std::move(test));
  }
  return true;
}

bool Reference::lacksSize(const Session &session) const {
  return !longInputs.empty() &&
         search.getLeastSize(longInputs.front()) > session.leastSize;
}

void Reference::chooseNativeInputs(Session &session) {
  constexpr size_t mostBlocked = 2;
  constexpr std::array kinds = {Contents::Moderate, Contents::Edges,
                                Contents::Small};
  if (session.slowInput)
    native.addInput(*session.slowInput);
  if (!session.gap.empty())
    for (const Input &input :
         ArrayRef(session.blockedInputs).take_front(mostBlocked))
      native.addInput(input);

  // A flag may pick between a short run and a long one.
  auto hasNewFlag = [&](const Input &input) {
    return llvm::any_of(search.getFlags(), [&](size_t flag) {
      return llvm::none_of(tests, [&](const TestCase &test) {
        return test.input.numbers[flag] == input.numbers[flag];
      });
    });
  };
  SmallVector<const Input *> wanted;
  for (const Input &input : longInputs)
    if (lacksSize(session) || hasNewFlag(input))
      wanted.push_back(&input);
  if (wanted.empty() || std::exchange(hasChosenLongInputs, true))
    return;
  // The second differs from the first in as many numbers as any does.
  auto rank = [&](const Input *input) {
    return std::pair(
        search.rankForRealSize(*input),
        llvm::count_if(
            llvm::zip(input->numbers, wanted[0]->numbers),
            [](auto pair) { return std::get<0>(pair) == std::get<1>(pair); }));
  };
  Input second =
      **llvm::min_element(wanted, [&](const Input *a, const Input *b) {
        return rank(a) < rank(b);
      });
  if (lacksSize(session))
    for (size_t flag : search.getFlags())
      second.numbers[flag] = ~wanted[0]->numbers[flag];
  for (size_t i = 0;
       i != (options.needsAllInputs ? options.numInputs : kinds.size()); ++i) {
    Input input = i % kinds.size() == 2 ? second : *wanted[0];
    input.seed += i;
    input.contents = kinds[i % kinds.size()];
    input.fills.clear();
    native.addInput(input);
  }
}

bool Reference::runNatively(Session &session) {
  if (!isFocused)
    chooseNativeInputs(session);
  if (native.getNumInputs() == 0)
    return true;

  std::vector<TestCase> small;
  for (const TestCase &test : tests)
    if (small.size() < 8 && test.history.has(session.version.pass))
      small.push_back(test);
  NativeCheck::Result result =
      native.check(session.version, small, session.evidence.compared);
  session.numRuns += result.numRuns;
  if (result.numRuns != 0 && hasChosenLongInputs)
    session.leastSize = kTellingSize;
  if (result.fault) {
    session.fault =
        explain(original, result.fault->first, result.fault->second);
    isFaultNative = true;
    return false;
  }
  if (!result.obstacle.empty())
    session.whyNot = "in native code, " + result.obstacle;
  if (result.isInDoubt ||
      ((hasLongListedInput || session.slowInput) && !result.obstacle.empty()))
    session.gap = session.whyNot;
  else if (result.numRuns != 0 && !isFocused)
    session.gap = findCoverageGap(original, session.version, session.evidence);
  return true;
}

Verdict Reference::conclude(Session &session) {
  Verdict verdict;
  verdict.numRuns = session.numRuns;
  verdict.unsupported = unsupported.empty() ? session.missing : unsupported;
  if (!session.fault.empty()) {
    // A pass may have given an op that we took for a call its real meaning.
    for (StringRef name : original.unregisteredOps.keys())
      if (!session.version.unregisteredOps.contains(name))
        verdict.unsupported = name;
    if (!original.unregisteredOps.contains(verdict.unsupported)) {
      verdict.kind = Verdict::Kind::Differs;
      verdict.explanation = session.fault;
      verdict.unsupported.clear();
      faultyPass = session.version.pass;
      return verdict;
    }
    isStale = true;
  }
  isStale |= !unsupported.empty() ||
             StringRef(session.missing).starts_with("the new call");

  std::string &why = verdict.explanation;
  std::string detail = session.whyNot.empty() ? "" : "; " + session.whyNot;
  if (!verdict.unsupported.empty())
    why = "cannot execute " + verdict.unsupported;
  else if (session.numRuns == 0 && tests.empty())
    why = "no input was found on which it is defined and within the limits; " +
          obstacle + detail;
  else if (session.numRuns == 0)
    why = "the rewritten version cannot be compared: " + session.whyNot;
  else if (lacksSize(session))
    why = "only inputs with a size of 0 or 1 are within the limits" + detail;
  // Now and then a sum cancels, and only rounding errors are left of it.
  else if (session.numLoose > session.numRuns / 4)
    why = "its floats are far from the original's, but so much rounding is "
          "allowed that this proves nothing";
  else
    why = session.gap;
  if (!why.empty())
    verdict.kind = Verdict::Kind::Unchecked;
  else if (session.numRuns < options.numInputs)
    verdict.shortfall = isClosed                  ? "it takes no input"
                        : !session.whyNot.empty() ? session.whyNot
                        : numDrawn < options.numInputs && !obstacle.empty()
                            ? "most inputs are of no use: " + obstacle
                            : "its runs are long";
  return verdict;
}

Verdict Reference::checkUnchanged() {
  if (unsupported.empty())
    findInputs(1);
  Session session{original, ""};
  session.numRuns = tests.size();
  session.leastSize = kTellingSize;
  // That it runs for long does not keep it from being the same.
  if (tests.empty() && unsupported.empty() && !original.mayNotEnd &&
      (!longInputs.empty() || hasLongListedInput))
    return {};
  Verdict verdict = conclude(session);
  if (!verdict.shortfall.empty())
    verdict.shortfall = "no pass has changed it";
  return verdict;
}

Verdict Reference::check(Program &itsProgram, Operation *rewritten,
                         uint64_t pass, bool isThorough) {
  Session session{Version(itsProgram, rewritten, outside), ""};
  Version &version = session.version;
  version.pass = pass;
  session.missing = itsProgram.findUnsupported(version.reachable);
  isStale = false;
  if (Type type = itsProgram.findUnsupportedType(rewritten)) {
    session.missing = llvm::formatv("values of type {0}", type);
    return conclude(session);
  }
  if (!isFocused)
    findInputs(numWanted);
  if (!bind(version)) {
    isStale = true;
    Verdict verdict;
    verdict.kind = Verdict::Kind::Unchecked;
    verdict.explanation = llvm::formatv(
        "its type has changed in a way that cannot be followed, to {0}",
        getSignature(rewritten));
    return verdict;
  }

  version.followsLeaks =
      original.mayLeak || llvm::any_of(tests, [&](const TestCase &test) {
        const Ownership *before = test.history.findBefore(pass);
        return before && before->numLeaks != 0;
      });
  bool isExecutable = unsupported.empty() && session.missing.empty();
  if (!runKnownTests(session) ||
      (!isFocused && isExecutable &&
       !(searchEdges(session) && (!isThorough || runScattered(session)))))
    return conclude(session);
  if (isClosed && wasOpened) {
    isClosed = false;
    return check(itsProgram, rewritten, pass, isThorough);
  }
  if (!isFocused && session.numRuns != 0)
    passes.insert(pass);
  if (!unsupported.empty() || !session.missing.empty())
    return conclude(session);
  session.evidence.unfinished = unfinished;
  if (session.numRuns != 0 && !isClosed && !isFocused && isThorough)
    session.gap = findCoverageGap(original, version, session.evidence);
  if (options.engine)
    runNatively(session);
  else if (hasLongListedInput)
    session.gap = "an entry of ext.inputs is too long for --max-steps";
  else if (session.slowInput)
    session.gap = "on an input, only the rewritten version meets a limit";
  if (!isFocused && session.numRuns != 0 && session.fault.empty())
    passes.insert(pass);
  return conclude(session);
}

bool Reference::focus() {
  auto next = passes.lower_bound(faultyPass);
  uint64_t previous = next == passes.begin() ? 0 : *std::prev(next);
  bool hasRun =
      previous == 0 || (isFaultNative ? native.hasRun(previous)
                                      : tests.front().history.has(previous));
  if (isFaultNative)
    native.focus();
  else
    options.engine = nullptr;
  tests.resize(isFaultNative ? 0 : 1);
  isFocused = true;
  return hasRun;
}

void Reference::replayFault(Program &itsProgram, Operation *rewritten,
                            uint64_t pass, StepVisitor visit) {
  Version version(itsProgram, rewritten, outside);
  version.pass = pass;
  if (tests.empty() || !bind(version))
    return;
  const TestCase &test = tests.front();
  // What a fact may assume is what an original is held to.
  RunOptions settings = version.getRunOptions(options.maxSteps);
  settings.isOriginal = true;
  settings.visit = visit;
  execute(itsProgram, rewritten, test.input, settings);
}

} // namespace mlir::ext::detail
