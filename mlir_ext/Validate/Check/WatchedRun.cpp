//===- WatchedRun.cpp - Runs a pipeline once, and looks on ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Check/WatchedRun.h"

#include "mlir_ext/Rewrite/RewriteAction.h"
#include "mlir_ext/Support/Encodings.h"
#include "mlir_ext/Support/Fingerprint.h"
#include "mlir_ext/Support/Printing.h"

#include "mlir/IR/AsmState.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/Pass.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::ext::detail {

/// The errors that `action` emits.
static std::string captureErrors(MLIRContext *context,
                                 function_ref<void()> action) {
  std::string errors;
  ScopedDiagnosticHandler handler(context, [&](Diagnostic &diagnostic) {
    if (diagnostic.getSeverity() == DiagnosticSeverity::Error)
      errors += describeLocation(diagnostic.getLocation()) + ": " +
                diagnostic.str() + "\n";
  });
  action();
  return errors;
}

/// Why the printed form of `op` does not parse, or "".
static std::string reparse(Operation *op) {
  return captureErrors(op->getContext(), [&] {
    // The op alone may lack the symbols that it uses.
    ParserConfig config(op->getContext(), /*verifyAfterParse=*/false);
    Block block;
    std::string text;
    llvm::raw_string_ostream os(text);
    op->print(os, OpPrintingFlags().useLocalScope());
    (void)parseSourceString(text, &block, config, "output");
  });
}

/// The function around `op`, which outlives a rewrite of `op`, or else `root`.
static Operation *findSurroundings(Operation *op, Operation *root) {
  Operation *function = op->getParentOfType<FunctionOpInterface>();
  return function && root->isAncestor(function) ? function : root;
}

/// The function in `root` that the end of `path` names, or else `root`.
static Operation *findFunction(Operation *root, StringRef path) {
  Operation *found = root;
  root->walk<WalkOrder::PreOrder>([&](FunctionOpInterface function) {
    if (path.ends_with(("@" + function.getName()).str()))
      found = function;
    return WalkResult::skip();
  });
  return found;
}

WatchedRun::Status WatchedRun::examine(Operation *changed, bool reparses,
                                       Moment moment) {
  // The verifier and the printer may crash on what a pass has left.
  latest.explanation =
      captureErrors(changed->getContext(), [&] { (void)verify(changed); });
  latest.symptom = "leaves invalid IR";
  if (latest.explanation.empty() && reparses) {
    latest.explanation = reparse(changed);
    latest.symptom = "leaves IR that does not parse once it is printed";
    if (!latest.explanation.empty() && !reparse(original).empty())
      latest.explanation.clear();
  }
  if (latest.explanation.empty() && plan.keepsEncodings) {
    latest.symptom = "loses the encoding of a tensor";
    if (Operation *cast = EncodingCasts(original).findNew(changed))
      latest.explanation = "it adds " + printBriefly(cast);
  }
  if (!latest.explanation.empty())
    return Status::Invalid;

  uint64_t step = progress.step.exchange(0);
  const Verdict *verdict = nullptr;
  for (const Verdict *one :
       baseline.compare(*module, changed, numPasses, moment)) {
    records[runningPass].verdicts[one->function] = *one;
    if (!verdict && one->kind == Verdict::Kind::Differs)
      verdict = one;
  }
  progress.step = step;
  if (!verdict)
    return Status::Right;
  latest.symptom = "changes what " + verdict->function + " does";
  latest.explanation = verdict->explanation;
  if (uint64_t unseen = baseline.getFirstUnseenPass();
      unseen != 0 && unseen < numPasses)
    latest.explanation += "\nthe fault may also be in a pass from " +
                          records[executions[unseen - 1]].name +
                          " on, whose output could not be run";
  if (latest.rewrite.empty()) {
    latest.location = describeLocation(verdict->location);
    differing = verdict->function;
  }
  return Status::Different;
}

void WatchedRun::blameLatest() {
  finding = latest;
  faultyStep = latest.rewrite.empty() ? passStep : latestStep;
  faultyPassStep = passStep;
  faultyPass = numPasses;
  records[runningPass].isFaulty = true;
}

std::vector<std::string> WatchedRun::describePasses() const {
  std::vector<std::string> lines;
  for (const auto &[pass, record] : records) {
    size_t numAgreeing = 0;
    std::string doubt;
    for (const auto &[path, verdict] : record.verdicts) {
      numAgreeing += verdict.kind == Verdict::Kind::Agrees;
      if (verdict.kind == Verdict::Kind::Unchecked && doubt.empty())
        doubt = path + ": " + verdict.explanation;
    }
    lines.push_back("pass " + record.name + ": ");
    if (record.isFaulty)
      lines.back() += "wrong";
    else if (record.verdicts.empty())
      lines.back() += "no function changed";
    else
      lines.back() +=
          llvm::formatv("{0} of {1} changed functions agree{2}", numAgreeing,
                        record.verdicts.size(),
                        doubt.empty() ? "" : "; not checked is " + doubt);
  }
  return lines;
}

void WatchedRun::takeStep(function_ref<void()> transform, uint64_t step) {
  uint64_t outer = progress.step.exchange(step);
  transform();
  progress.step = outer;
}

uint64_t WatchedRun::getStride() const {
  if (!plan.window || plan.window->pass != numPasses ||
      numRewrites < plan.window->lastGood)
    return 0;
  return llvm::divideCeil(plan.window->firstBad - plan.window->lastGood,
                          plan.numChecks);
}

/// Hears of the IR after `numRewrites` rewrites. Invalid IR may be mended by a
/// later rewrite, so it counts only if it lasts.
void WatchedRun::narrow(Status status) {
  if (status == Status::Right) {
    badWindow->lastGood = numRewrites;
    badWindow->firstBad = plan.window->firstBad;
    finding.reset();
  } else if ((status == Status::Invalid) == badWindow->isInvalid && !finding) {
    badWindow->firstBad = numRewrites;
    blameLatest();
    isDone = status == Status::Different;
  }
}

void WatchedRun::handleRewrite(function_ref<void()> transform,
                               const tracing::Action &action) {
  const auto &rewrite = cast<RewriteAction>(action);
  auto *op = cast<Operation *>(action.getContextIRUnits().front());
  uint64_t step = latestStep = ++numSteps;
  if (step == plan.fatalStep && plan.inspect) {
    isDone = true;
    return plan.inspect(*module, passRoot, *runningPass);
  }
  bool isClose = getStride() == 1;
  Operation *around = findSurroundings(op, passRoot);

  // A pass can also change the IR between two rewrites of a driver.
  if (isClose && checkedFingerprint != fingerprintTree(passRoot)) {
    checkedFingerprint = fingerprintTree(passRoot);
    latest.rewrite.clear();
    narrow(examine(passRoot, badWindow->isInvalid));
    if (isDone)
      return;
  }
  if (isClose || step == plan.fatalStep) {
    latest.rewrite = rewrite.getName();
    latest.location = describeLocation(op->getLoc());
    latest.before = printForReport(around);
  }
  if (step == plan.fatalStep) {
    latest.explanation = "on " + printBriefly(op);
    blameLatest();
    isDone = true;
    // A crash on invalid IR is the fault of the rewrite that left it.
    if (failed(verify(around)))
      badWindow = Window{numPasses, 0, numRewrites, /*isInvalid=*/true};
    return;
  }
  takeStep(
      [&] {
        transform();
        if (rewrite.hasSucceeded())
          checkRewrite(rewrite.getName(), around);
      },
      step);
}

void WatchedRun::checkRewrite(StringRef name, Operation *around) {
  uint64_t stride = getStride();
  ++numRewrites;
  ++progress.numRewrites;
  if (stride != 0 && (numRewrites - plan.window->lastGood) % stride == 0) {
    if (stride == 1)
      latest.after = printForReport(around);
    narrow(examine(passRoot, badWindow->isInvalid));
    checkedFingerprint = fingerprintTree(passRoot);
  }
  isDone |= stride != 0 && numRewrites == plan.window->firstBad;
  if (!plan.eachRewrite)
    return;
  firedRewrites.push_back(name.str());
  Status status = examine(around, /*reparses=*/false);
  if (status == Status::Right && baseline.isValidated(around))
    validatedRewrites.push_back(name.str());
  if (status != Status::Different)
    return;
  blameLatest();
  badWindow = Window{numPasses, 0, numRewrites, /*isInvalid=*/false};
  isDone = true;
}

void WatchedRun::handlePass(function_ref<void()> transform, const Pass &pass,
                            Operation *op) {
  uint64_t step = passStep = ++numSteps;
  runningPass = executions.emplace_back(&pass);
  ++numPasses;
  ++progress.numPasses;
  numRewrites = 0;
  latest = {};
  latest.pass =
      pass.getArgument().empty() ? pass.getName() : pass.getArgument();
  latest.location = describeLocation(op->getLoc());
  records[&pass].name = latest.pass;
  if (step == plan.fatalStep && plan.inspect) {
    isDone = true;
    return plan.inspect(*module, op, pass);
  }
  if (step == plan.fatalStep) {
    latest.before = printForReport(op);
    blameLatest();
    isDone = true;
    return;
  }
  bool checks = !plan.window && plan.fatalStep == 0;
  // It is kept to be shown if the pass is to blame.
  OwningOpRef<Operation *> before = checks ? op->clone() : nullptr;
  uint64_t fingerprint = checks ? fingerprintTree(op) : 0;
  llvm::SaveAndRestore root(passRoot, op);
  takeStep(
      [&] {
        transform();
        isDone |= plan.window && plan.window->pass == numPasses;
        if (!checks || isDone || hasFailed ||
            fingerprint == fingerprintTree(op))
          return;
        Status status = examine(op, /*reparses=*/true, Moment::AfterPass);
        if (status == Status::Right)
          return;
        latest.before = printForReport(findFunction(*before, differing));
        latest.after = printForReport(findFunction(op, differing));
        blameLatest();
        if (numRewrites != 0)
          badWindow =
              Window{numPasses, 0, numRewrites, status == Status::Invalid};
        isDone = true;
      },
      step);
}

void WatchedRun::handle(function_ref<void()> transform,
                        const tracing::Action &action) {
  if (isDone)
    return;
  if (isa<RewriteAction>(action) && passRoot)
    return handleRewrite(transform, action);
  // An adaptor only runs other passes. A pass within a pass is a part of it.
  const auto *execution = dyn_cast<PassExecutionAction>(&action);
  if (!execution || passRoot ||
      execution->getPass().getName().ends_with("OpToOpPassAdaptor"))
    return transform();
  handlePass(transform, execution->getPass(), execution->getOp());
}

LogicalResult WatchedRun::run(PassManager &passes) {
  MLIRContext *context = module->getContext();
  badWindow = plan.window;
  baseline.rewind();
  context->registerActionHandler(
      [this](function_ref<void()> transform, const tracing::Action &action) {
        handle(transform, action);
      });
  // What a pass leaves after an error is not its output. A second run would
  // only repeat the messages of the first.
  bool isRerun = plan.isRerun || plan.window || plan.fatalStep != 0;
  ScopedDiagnosticHandler listener(context, [&](Diagnostic &diagnostic) {
    hasFailed |= diagnostic.getSeverity() == DiagnosticSeverity::Error;
    return success(isRerun || isDone);
  });
  LogicalResult result = passes.run(*module);
  context->registerActionHandler(nullptr);
  return failure(failed(result) || hasFailed);
}

} // namespace mlir::ext::detail
