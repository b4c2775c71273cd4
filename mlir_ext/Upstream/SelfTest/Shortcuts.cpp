//===- Shortcuts.cpp - Runs a pass with and without a shortcut ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/DriverRules.h"
#include "mlir_ext/Upstream/Accelerators/Accelerator.h"
#include "mlir_ext/Upstream/SelfTest/Trials.h"

#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::ext;
using namespace mlir::ext::detail;

/// For each hook: the programs that are tried as they are, and the mutants.
static constexpr size_t kNumSites = 20;
static constexpr size_t kNumMutants = 30;

// Not every pass gives out its patterns, so this takes over their calls.

static ArrayRef<BuiltinOverrideFactory> activeOverrides;

static DriverRules getRules(const DriverConfig &config) {
  DriverRules rules = DriverRules::likeUpstream(config);
  rules.overrides = activeOverrides;
  return rules;
}

LogicalResult
mlir::applyPatternsGreedily(Region &region,
                            const FrozenRewritePatternSet &patterns,
                            GreedyRewriteConfig config, bool *changed) {
  return applyToRegion(region, patterns, config, getRules(config), changed);
}

LogicalResult mlir::applyOpPatternsGreedily(
    ArrayRef<Operation *> ops, const FrozenRewritePatternSet &patterns,
    GreedyRewriteConfig config, bool *changed, bool *allErased) {
  return applyToOps(ops, patterns, config, getRules(config), changed,
                    allErased);
}

/// `shortcut`, which also counts the times that it gives a result.
template <typename Function>
static Function countUses(const Function &shortcut, Tally *tally) {
  return [shortcut, tally](auto &&...arguments) {
    std::optional<LogicalResult> result = shortcut(arguments...);
    tally->numUses += result.has_value();
    return result;
  };
}

/// A table with only the subject's hook.
static Table isolate(const Subject &subject) {
  Shortcut row = *cast<Shortcut>(subject.row);
  row.hooks = {*subject.hook};
  row.hooks.front().selfTest = SelfTestResult::Passed;
  Tally *tally = subject.tally;
  if (row.makePattern)
    row.makePattern = [make = row.makePattern, tally] {
      return countUses(make(), tally);
    };
  else
    row.makeFold = [make = row.makeFold,
                    tally](const OverrideOptions &options) {
      return countUses(make(options), tally);
    };
  Table table = makeAccelerators(row.dialect, {}, {row});
  table.index();
  return table;
}

static std::string runAndPrint(PassManager &passes, ModuleOp input,
                               ArrayRef<BuiltinOverrideFactory> overrides) {
  llvm::SaveAndRestore active(activeOverrides, overrides);
  OwningOpRef<ModuleOp> program = input.clone();
  std::string text;
  if (succeeded(passes.run(*program)))
    llvm::raw_string_ostream(text) << *program;
  return text;
}

static void tryShortcut(Subject &subject, MLIRContext &context,
                        ArrayRef<BuiltinOverrideFactory> corrections) {
  PassManager passes(&context);
  subject.exists &=
      succeeded(parsePassPipeline(subject.row->pass, passes, llvm::nulls()));
  if (!subject.exists || subject.sites.empty())
    return;
  Table table = isolate(subject);
  std::vector<BuiltinOverrideFactory> overrides(corrections);
  overrides.push_back(table.getFactory());
  auto compare = [&](ModuleOp program) {
    std::string expected = runAndPrint(passes, program, corrections);
    llvm::SaveAndRestore running(subject.tally->isRunning, true);
    if (!expected.empty() &&
        runAndPrint(passes, program, overrides) != expected)
      subject.tally->contradict(program);
  };

  // One op of each program. Those of the row's own input come first.
  SmallVector<unsigned> firsts;
  ModuleOp last;
  for (auto [site, op] : llvm::enumerate(subject.sites))
    if (auto program = op->getParentOfType<ModuleOp>();
        std::exchange(last, program) != program && firsts.size() != kNumSites)
      firsts.push_back(site);
  runTrials(firsts.size() + kNumMutants, [&](size_t number) {
    if (subject.isSettled())
      return;
    if (number < firsts.size()) {
      unsigned numUses = subject.tally->numUses;
      compare(subject.sites[firsts[number]]->getParentOfType<ModuleOp>());
      if (subject.tally->numUses != numUses)
        subject.addHit(firsts[number]);
      return;
    }
    Random random(number);
    Copy copy(subject.pickSite(random));
    if (succeeded(copy.mutate(random)))
      compare(*copy.program);
  });
}

void mlir::ext::detail::tryShortcuts(
    MutableArrayRef<Subject> subjects, MLIRContext &context,
    ArrayRef<BuiltinOverrideFactory> corrections) {
  for (Subject &subject : subjects)
    if (isa<Shortcut>(subject.row))
      tryShortcut(subject, context, corrections);
}
