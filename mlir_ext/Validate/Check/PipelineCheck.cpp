//===- PipelineCheck.cpp - Finds the first wrong pass and rewrite ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Check/PipelineCheck.h"

#include "mlir_ext/Validate/Check/WatchedRun.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassRegistry.h"

namespace mlir::ext::detail {

/// In place of a fatal step, this asks only for the text of the program.
static constexpr uint64_t kNoStep = ~uint64_t{0};

LogicalResult parsePipeline(StringRef text, PassManager &passes) {
  FailureOr<OpPassManager> parsed = parsePassPipeline(text, llvm::errs());
  if (failed(parsed))
    return failure();
  static_cast<OpPassManager &>(passes) = std::move(*parsed);
  // We verify, so that we can say which rewrite is to blame.
  passes.enableVerifier(false);
  return success();
}

namespace {
/// Narrows a finding down by running the pipeline again, as often as it takes.
class Inquiry {
public:
  Inquiry(ModuleOp original, Baseline &baseline, PassManager &passes,
          Progress &progress, const PipelineOptions &options)
      : original(original), baseline(baseline), passes(passes),
        progress(progress), options(options) {}

  /// `first` has a finding.
  Finding run(std::unique_ptr<WatchedRun> first,
              std::vector<std::string> &passVerdicts);

private:
  std::unique_ptr<WatchedRun> rerun(WatchPlan plan) {
    plan.isRerun = true;
    plan.keepsEncodings = options.keepsEncodings;
    auto run = std::make_unique<WatchedRun>(original, baseline, progress, plan);
    (void)run->run(passes);
    return run;
  }
  /// The run that names the one rewrite in `window` to blame, or null.
  std::unique_ptr<WatchedRun> findRewrite(Window window, bool isCostly);

  ModuleOp original;
  Baseline &baseline;
  PassManager &passes;
  Progress &progress;
  const PipelineOptions &options;
};
} // namespace

std::unique_ptr<WatchedRun> Inquiry::findRewrite(Window window, bool isCostly) {
  while (true) {
    WatchPlan plan{/*eachRewrite=*/false, window};
    plan.numChecks = isCostly ? 2 : plan.numChecks;
    std::unique_ptr<WatchedRun> run = rerun(plan);
    if (run->finding && !run->finding->rewrite.empty())
      return run;
    Window next = run->badWindow.value_or(window);
    if (next.lastGood == next.firstBad ||
        next.firstBad - next.lastGood >= window.firstBad - window.lastGood)
      return nullptr;
    window = next;
  }
}

/// A pipeline that runs only `pass`, on ops such as `root`.
static std::string printAlone(const Pass &pass, Operation *root) {
  std::string text;
  llvm::raw_string_ostream os(text);
  const_cast<Pass &>(pass).printAsTextualPipeline(os);
  for (Operation *op = root; op; op = op->getParentOp())
    text = (op->getName().getStringRef() + "(" + text + ")").str();
  return text;
}

Finding Inquiry::run(std::unique_ptr<WatchedRun> blamed,
                     std::vector<std::string> &passVerdicts) {
  // An input that was found late may show the fault of an earlier pass.
  if (!baseline.focus())
    if (std::unique_ptr<WatchedRun> again = rerun({options.eachRewrite});
        again->finding && again->faultyPass < blamed->faultyPass) {
      blamed = std::move(again);
      std::vector<std::string> lines = blamed->describePasses();
      passVerdicts.resize(lines.size());
      passVerdicts.back() = lines.back();
    }
  // NOLINTBEGIN(bugprone-unchecked-optional-access)
  std::string explanation = blamed->finding->explanation;
  bool isDifference =
      StringRef(blamed->finding->symptom).starts_with("changes");
  if (blamed->badWindow)
    if (std::unique_ptr<WatchedRun> closer = findRewrite(
            *blamed->badWindow, StringRef(explanation).contains("native code")))
      blamed = std::move(closer);
  Finding finding = *blamed->finding;
  // NOLINTEND(bugprone-unchecked-optional-access)

  auto findCause = [&](ModuleOp module, Operation *, const Pass &) {
    options.findCause(
        [&](auto visit) {
          baseline.replayFault(module, blamed->faultyPass, visit);
        },
        finding);
  };
  if (options.findCause && isDifference)
    rerun({false, std::nullopt, blamed->faultyStep, findCause});
  auto isolate = [&](ModuleOp module, Operation *root, const Pass &pass) {
    llvm::raw_string_ostream(finding.passInput) << module;
    finding.passAlone = printAlone(pass, root);
  };
  if (options.isolatesPass)
    rerun({false, std::nullopt, blamed->faultyPassStep, isolate});
  return finding;
}

static Report checkHere(ModuleSource source, PassManager &passes,
                        const PipelineOptions &options, Progress &progress,
                        uint64_t fatalStep, OwningOpRef<ModuleOp> &output) {
  Report report;
  OwningOpRef<ModuleOp> original = source();
  if (!original)
    return report;
  if (options.keepsProgram) {
    llvm::raw_string_ostream os(report.program);
    original->print(os, OpPrintingFlags().useLocalScope());
  }
  if (fatalStep == kNoStep)
    return report;

  Baseline baseline(*original, options.compare);
  WatchPlan plan{options.eachRewrite && fatalStep == 0, std::nullopt,
                 fatalStep};
  plan.keepsEncodings = options.keepsEncodings;
  auto run = std::make_unique<WatchedRun>(*original, baseline, progress, plan);
  LogicalResult result = run->run(passes);
  report.firedRewrites = std::move(run->firedRewrites);
  report.validatedRewrites = std::move(run->validatedRewrites);
  if (fatalStep == 0)
    report.passVerdicts = run->describePasses();
  output = run->takeModule();
  if (run->finding)
    report.finding = Inquiry(*original, baseline, passes, progress, options)
                         .run(std::move(run), report.passVerdicts);
  else if (failed(result))
    report.failure = Report::kPipelineFailed;
  else if (fatalStep == 0)
    report.addVerdicts(baseline.getVerdicts());
  return report;
}

/// Sets `report` if the child gives one.
static ChildResult reportFromChild(function_ref<Report(Progress &)> task,
                                   unsigned timeout,
                                   const PipelineOptions &options,
                                   Report &report) {
  ChildResult result = runInChild(
      [&](Progress &progress) { return pack(task(progress)); }, timeout,
      [&](const Progress &progress) {
        if (options.tick)
          options.tick(progress.numPasses, progress.numRewrites);
      });
  if (result.output)
    report = unpackReport(*result.output);
  return result;
}

static constexpr StringLiteral kOwnFault =
    "the validator, or the semantics of an op, ";

Report compareModules(ModuleOp before, ModuleOp after,
                      const PipelineOptions &options) {
  auto compare = [&](Progress &) {
    Report report;
    Baseline baseline(before, options.compare);
    baseline.compare(after, after);
    std::vector<Verdict> verdicts = baseline.getVerdicts();
    report.addVerdicts(verdicts);
    for (const Verdict &verdict : verdicts) {
      if (verdict.kind != Verdict::Kind::Differs)
        continue;
      auto [changed, original] = baseline.findVersions(verdict.function);
      (report.finding ? report.moreFindings.emplace_back()
                      : report.finding.emplace()) = {
          "changes what " + verdict.function + " does",
          "",
          "",
          describeLocation(verdict.location),
          printForReport(original),
          changed ? printForReport(changed) : "",
          verdict.explanation};
    }
    return report;
  };
  Report report;
  if (ChildResult result = reportFromChild(compare, 0, options, report);
      !result.output)
    report.failure = kOwnFault.str() + result.death;
  return report;
}

Report checkPipeline(ModuleSource source, PassManager &passes,
                     const PipelineOptions &options) {
  assert(!passes.getContext()->isMultithreadingEnabled() &&
         "a child process has only the thread that started it");
  Report report;
  auto runChild = [&](uint64_t fatalStep) {
    return reportFromChild(
        [&](Progress &progress) {
          OwningOpRef<ModuleOp> output;
          return checkHere(source, passes, options, progress, fatalStep,
                           output);
        },
        // The way to the step that hung took the whole limit.
        fatalStep == 0 ? options.timeout : 4 * options.timeout, options,
        report);
  };

  ChildResult first = runChild(0);
  if (first.output)
    return report;
  if (first.lastStep == 0) {
    if (options.keepsProgram)
      runChild(kNoStep);
    report.failure = kOwnFault.str() + first.death;
    return report;
  }
  runChild(first.lastStep);
  if (!report.finding)
    report.finding =
        Finding{"", "of unknown name", "", "<unknown>", "", "", ""};
  if (report.finding->symptom.empty())
    report.finding->symptom = first.death;
  if (!report.finding->rewrite.empty() || options.eachRewrite || first.hasHung)
    return report;
  // The verifier may have crashed on what an earlier rewrite left.
  PipelineOptions closer = options;
  closer.eachRewrite = true;
  Report again = checkPipeline(source, passes, closer);
  if (again.finding && !again.finding->rewrite.empty())
    return again;
  return report;
}

Report checkPipelineInProcess(ModuleSource source, PassManager &passes,
                              const PipelineOptions &options,
                              OwningOpRef<ModuleOp> &output) {
  Progress progress;
  return checkHere(source, passes, options, progress, /*fatalStep=*/0, output);
}

} // namespace mlir::ext::detail
