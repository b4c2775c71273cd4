//===- PipelineCheck.cpp - Finds the first wrong pass and rewrite ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Check/PipelineCheck.h"

#include "mlir_ext/Validate/Check/WatchedRun.h"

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

/// Runs the pipeline again until the window holds the one rewrite to blame.
static void blameRewrite(ModuleOp original, Baseline &baseline,
                         PassManager &passes, Progress &progress, Window window,
                         Finding &finding) {
  while (true) {
    WatchedRun run(original, baseline, progress, {false, window, 0});
    (void)run.run(passes);
    if (run.finding && !run.finding->rewrite.empty()) {
      finding = std::move(*run.finding);
      return;
    }
    Window next = *run.badWindow;
    if (next.lastGood == next.firstBad ||
        next.firstBad - next.lastGood >= window.firstBad - window.lastGood)
      return;
    window = next;
  }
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
  WatchedRun run(
      *original, baseline, progress,
      {options.eachRewrite && fatalStep == 0, std::nullopt, fatalStep});
  LogicalResult result = run.run(passes);
  report.validatedRewrites = std::move(run.validatedRewrites);
  report.finding = std::move(run.finding);
  if (run.badWindow)
    blameRewrite(*original, baseline, passes, progress, *run.badWindow,
                 *report.finding);
  else if (!report.finding && failed(result))
    report.failure = Report::kPipelineFailed;
  else if (!report.finding && fatalStep == 0)
    report.addVerdicts(baseline.getVerdicts());
  output = run.takeModule();
  return report;
}

Report checkPipeline(ModuleSource source, PassManager &passes,
                     const PipelineOptions &options) {
  assert(!passes.getContext()->isMultithreadingEnabled() &&
         "a child process has only the thread that started it");
  Report report;
  auto runChild = [&](uint64_t fatalStep) {
    ChildResult result = runInChild(
        [&](Progress &progress) {
          OwningOpRef<ModuleOp> output;
          return llvm::formatv("{0}",
                               toJSON(checkHere(source, passes, options,
                                                progress, fatalStep, output)))
              .str();
        },
        // The way to the step that hung took the whole limit.
        fatalStep == 0 ? options.timeout : 4 * options.timeout,
        [&](const Progress &progress) {
          if (options.tick)
            options.tick(progress.numPasses, progress.numRewrites);
        });
    if (result.output)
      report = llvm::cantFail(llvm::json::parse<Report>(*result.output));
    return result;
  };
  ChildResult first = runChild(0);
  if (first.output)
    return report;
  if (first.lastStep == 0) {
    if (options.keepsProgram)
      runChild(kNoStep);
    report.failure = "the validator, or the semantics of an op, " + first.death;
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
