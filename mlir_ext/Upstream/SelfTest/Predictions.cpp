//===- Predictions.cpp - Runs the hooks that would be skipped -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/DriverRules.h"
#include "mlir_ext/Upstream/Accelerators/Accelerator.h"
#include "mlir_ext/Upstream/SelfTest/Trials.h"

#include "llvm/Support/SaveAndRestore.h"

namespace mlir::ext::detail {

/// For each hook: the ops that are tried as they are, the mutants, and the
/// rewirings, of which a sanitizer would take minutes.
static constexpr size_t kNumSites = 200;
static constexpr size_t kNumMutants = 200;
static constexpr size_t kNumRewirings =
    LLVM_ADDRESS_SANITIZER_BUILD || LLVM_THREAD_SANITIZER_BUILD ? 100 : 8000;

namespace {
/// Runs one hook by itself, so that no other gets in its way.
class HookRunner {
public:
  HookRunner(Subject &subject, FrozenRewritePatternSet patterns,
             ArrayRef<BuiltinOverrideFactory> corrections)
      : subject(subject), patterns(std::move(patterns)),
        corrections(corrections),
        condition(cast<Prediction>(subject.row)->makeWholeCondition()) {}

  bool isSkipped(Operation *op) {
    llvm::SaveAndRestore running(subject.tally->isRunning, true);
    return condition(op);
  }
  bool applies(Operation *op);
  /// Runs the hook on an op that is skipped. Fails if that changes the op.
  LogicalResult confirm(Operation *op);

  Subject &subject;

private:
  FrozenRewritePatternSet patterns;
  ArrayRef<BuiltinOverrideFactory> corrections;
  SkipCondition condition;
};
} // namespace

bool HookRunner::applies(Operation *op) {
  DriverConfig config;
  config.greedy.enableFolding(subject.hook->isFolder())
      .enableConstantCSE(false)
      .setStrictness(GreedyRewriteStrictness::ExistingOps);
  config.eraseDeadOps = false;
  DriverRules rules;
  rules.overrides = corrections;
  bool hasApplied = false;
  auto watch = [&](function_ref<void()> attempt, const RewriteAction &action) {
    if (hasApplied || action.getContextIRUnits().front() != IRUnit(op))
      return;
    attempt();
    hasApplied = action.hasSucceeded();
  };
  rules.handler = watch;
  (void)applyToOps(op, patterns, config, rules, nullptr, nullptr);
  return hasApplied;
}

LogicalResult HookRunner::confirm(Operation *op) {
  bool hasApplied = applies(op);
  ++subject.tally->numUses;
  return failure(hasApplied);
}

/// Those of upstream's patterns that `hook` names.
static FrozenRewritePatternSet
collectPatterns(Subject &subject, MLIRContext &context,
                function_ref<void(RewritePatternSet &)> editPatterns) {
  RewritePatternSet patterns(&context);
  const Hook &hook = *subject.hook;
  if (hook.isFolder())
    return patterns;
  populateUpstreamPatterns(patterns);
  if (editPatterns)
    editPatterns(patterns);
  llvm::erase_if(patterns.getNativePatterns(), [&](const auto &pattern) {
    std::optional<OperationName> root = pattern->getRootKind();
    return !hook.matches(*pattern) || (root && !hook.isOn(*root));
  });
  subject.exists &= !patterns.getNativePatterns().empty();
  return patterns;
}

/// Looks for ops on both sides of the prediction.
static void trySite(HookRunner &runner, size_t site, unsigned &numTried) {
  Subject &subject = runner.subject;
  Operation *op = subject.sites[site];
  bool isSkipped = runner.isSkipped(op);
  if (isSkipped ? subject.tally->numUses >= kNumSites
                : subject.tally->numHits == subject.tally->hits.size() ||
                      ++numTried > kNumSites)
    return;
  Copy copy(op);
  if (!isSkipped && runner.applies(copy.op))
    subject.addHit(site);
  if (isSkipped && failed(runner.confirm(copy.op)))
    subject.tally->contradict(op->getParentOfType<ModuleOp>());
}

/// One mutant serves all hooks of its op, as each leaves it as it is.
static void tryMutant(MutableArrayRef<HookRunner> runners, size_t number) {
  auto makeMutant = [&]() -> std::optional<Copy> {
    Random random(number);
    const Subject &subject = runners[number % runners.size()].subject;
    Copy copy(subject.pickSite(random));
    return failed(copy.mutate(random)) ? std::nullopt
                                       : std::optional(std::move(copy));
  };
  std::optional<Copy> mutant = makeMutant();
  for (HookRunner &runner : runners) {
    if (!mutant || !runner.subject.hook->isOn(mutant->op->getName()) ||
        runner.subject.isSettled() || !runner.isSkipped(mutant->op) ||
        succeeded(runner.confirm(mutant->op)))
      continue;
    mutant = makeMutant();
    if (mutant)
      runner.subject.tally->contradict(*mutant->program);
  }
}

/// `runners` are all those of the subject's op. A rewrite leaves the programs
/// of this process spoilt, so it ends the process.
static void tryRewiring(const Subject &subject, ArrayRef<HookRunner *> runners,
                        const Donors &donors, size_t number) {
  Random random(number);
  Operation *op = subject.pickSite(random);
  Rewiring rewiring(op, donors, random);
  if (!rewiring.isValid())
    return;
  for (HookRunner *runner : runners) {
    if (runner->subject.isSettled() || !runner->isSkipped(op) ||
        succeeded(runner->confirm(op)))
      continue;
    runner->subject.tally->rewiring = number + 1;
    runner->subject.tally->isContradicted = true;
    std::_Exit(EXIT_FAILURE);
  }
}

static void tryRewirings(MutableArrayRef<HookRunner> runners,
                         const Donors &donors) {
  llvm::MapVector<StringRef, SmallVector<HookRunner *>> byOp;
  for (HookRunner &runner : runners)
    byOp[runner.subject.hook->op].push_back(&runner);
  auto getSubject = [&](size_t number) -> const Subject & {
    return runners[number / kNumRewirings].subject;
  };
  runTrials(runners.size() * kNumRewirings, [&](size_t number) {
    const Subject &subject = getSubject(number);
    tryRewiring(subject, byOp[subject.hook->op], donors, number);
  });
  for (HookRunner &runner : runners) {
    if (runner.subject.tally->rewiring == 0)
      continue;
    size_t number = runner.subject.tally->rewiring - 1;
    Random random(number);
    Operation *op = getSubject(number).pickSite(random);
    Rewiring again(op, donors, random);
    runner.subject.tally->contradict(op->getParentOfType<ModuleOp>());
  }
}

void tryPredictions(MutableArrayRef<Subject> subjects, const Donors &donors,
                    MLIRContext &context,
                    ArrayRef<BuiltinOverrideFactory> corrections,
                    function_ref<void(RewritePatternSet &)> editPatterns) {
  std::vector<HookRunner> runners;
  std::vector<std::pair<size_t, size_t>> places;
  for (Subject &subject : subjects) {
    if (!isa<Prediction>(subject.row))
      continue;
    FrozenRewritePatternSet patterns =
        collectPatterns(subject, context, editPatterns);
    if (!subject.exists || subject.sites.empty())
      continue;
    for (size_t site : llvm::seq(subject.sites.size()))
      places.emplace_back(runners.size(), site);
    runners.emplace_back(subject, std::move(patterns), corrections);
  }
  std::vector<unsigned> numTried(runners.size());
  runTrials(places.size(), [&](size_t number) {
    auto [runner, site] = places[number];
    if (!runners[runner].subject.isSettled())
      trySite(runners[runner], site, numTried[runner]);
  });
  runTrials(runners.size() * kNumMutants,
            [&](size_t number) { tryMutant(runners, number); });
  tryRewirings(runners, donors);
}

} // namespace mlir::ext::detail
