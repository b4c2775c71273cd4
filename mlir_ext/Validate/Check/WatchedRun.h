//===- WatchedRun.h - Runs a pipeline once, and looks on --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_CHECK_WATCHEDRUN_H
#define MLIR_EXT_VALIDATE_CHECK_WATCHEDRUN_H

#include "mlir_ext/Support/Subprocess.h"
#include "mlir_ext/Validate/Check/Baseline.h"
#include "mlir_ext/Validate/Check/Report.h"

#include "mlir/IR/Action.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/ADT/MapVector.h"

#include <map>

namespace mlir::ext::detail {

/// Some of the rewrites that succeed in one execution of a pass, counted
/// from 1.
struct Window {
  uint64_t pass = 0;
  /// The IR is right after `lastGood` rewrites, and wrong after `firstBad`.
  uint64_t lastGood = 0;
  uint64_t firstBad = 0;
  /// The fault is IR that is invalid, and not a difference.
  bool isInvalid = false;
};

/// Where a run stops to check the IR.
struct WatchPlan {
  bool eachRewrite = false;
  /// If set, the run checks only in here, and only so often that the window
  /// shrinks by a fixed factor.
  std::optional<Window> window;
  /// If not 0, the run checks nothing, and describes this step in place of
  /// taking it.
  uint64_t fatalStep = 0;
  /// If set, it is called in place of that description, with the IR as it is.
  function_ref<void(ModuleOp, Operation *passRoot, const Pass &)> inspect =
      nullptr;
  /// Another run has printed the messages of the passes.
  bool isRerun = false;
  /// A window is checked in no more places than this.
  uint64_t numChecks = 64;
  /// As in `PipelineOptions`.
  bool keepsEncodings = false;
};

/// Follows the passes, and the rewrites of our drivers, through MLIR's actions.
class WatchedRun {
public:
  WatchedRun(ModuleOp original, Baseline &baseline, Progress &progress,
             WatchPlan plan)
      : original(original), module(original.clone()), baseline(baseline),
        progress(progress), plan(plan) {}

  /// Skips all that follows a finding.
  LogicalResult run(PassManager &passes);
  OwningOpRef<ModuleOp> takeModule() { return std::move(module); }

  std::optional<Finding> finding;
  /// Where to look next, if the finding does not name its rewrite yet.
  std::optional<Window> badWindow;
  std::vector<std::string> firedRewrites, validatedRewrites;
  /// Where the finding is, as steps and as a count of passes.
  uint64_t faultyStep = 0;
  uint64_t faultyPassStep = 0;
  uint64_t faultyPass = 0;

  /// A line for each pass of the pipeline that has run.
  std::vector<std::string> describePasses() const;

private:
  enum class Status : uint8_t { Right, Invalid, Different };
  /// What the executions of one pass have shown.
  struct PassRecord {
    std::string name;
    /// By the paths of the functions that it has changed.
    std::map<std::string, Verdict> verdicts = {};
    bool isFaulty = false;
  };

  void handle(function_ref<void()> transform, const tracing::Action &action);
  void handlePass(function_ref<void()> transform, const Pass &pass,
                  Operation *op);
  void handleRewrite(function_ref<void()> transform,
                     const tracing::Action &action);
  void checkRewrite(StringRef name, Operation *around);
  void takeStep(function_ref<void()> transform, uint64_t step);
  /// Checks `changed`, and describes a fault in `latest`.
  Status examine(Operation *changed, bool reparses,
                 Moment moment = Moment::AfterRewrite);
  /// Makes `latest` the finding.
  void blameLatest();
  void narrow(Status status);
  /// How many rewrites apart the checks in the window are, or 0 outside it.
  uint64_t getStride() const;

  ModuleOp original;
  OwningOpRef<ModuleOp> module;
  Baseline &baseline;
  Progress &progress;
  WatchPlan plan;

  uint64_t numSteps = 0;
  uint64_t numPasses = 0;
  /// The outermost pass that is running, and the rewrites in it so far.
  Operation *passRoot = nullptr;
  const Pass *runningPass = nullptr;
  uint64_t passStep = 0;
  uint64_t latestStep = 0;
  llvm::MapVector<const Pass *, PassRecord> records;
  /// Of each execution of a pass.
  std::vector<const Pass *> executions;
  uint64_t numRewrites = 0;
  /// Of the step that is being checked.
  Finding latest;
  /// The function that the last check found to differ.
  std::string differing;
  uint64_t checkedFingerprint = 0;
  bool hasFailed = false;
  bool isDone = false;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_CHECK_WATCHEDRUN_H
