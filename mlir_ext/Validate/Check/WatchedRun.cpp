//===- WatchedRun.cpp - Runs a pipeline once, and looks on ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Check/WatchedRun.h"

#include "mlir_ext/Rewrite/RewriteAction.h"
#include "mlir_ext/Support/Fingerprint.h"
#include "mlir_ext/Support/Printing.h"

#include "mlir/IR/AsmState.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/Pass.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::ext::detail {

/// A window of more rewrites than this is checked only in as many places.
static constexpr uint64_t kChecksInWindow = 64;

static std::string print(Operation *op, bool elides = true) {
  std::string text;
  llvm::raw_string_ostream os(text);
  OpPrintingFlags flags = OpPrintingFlags().useLocalScope();
  op->print(os, elides ? flags.elideLargeElementsAttrs(64) : flags);
  return text;
}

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
    (void)parseSourceString(print(op, /*elides=*/false), &block, config,
                            "output");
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

WatchedRun::Status WatchedRun::examine(Operation *changed, bool reparses) {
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
  if (!latest.explanation.empty())
    return Status::Invalid;

  uint64_t step = progress.step.exchange(0);
  const Verdict *verdict = baseline.compare(*module, changed);
  progress.step = step;
  if (!verdict)
    return Status::Right;
  latest.symptom = "changes what " + verdict->function + " does";
  latest.explanation = verdict->explanation;
  if (latest.rewrite.empty()) {
    latest.location = describeLocation(verdict->location);
    differing = verdict->function;
  }
  return Status::Different;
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
                          kChecksInWindow);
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
    finding = latest;
    isDone = status == Status::Different;
  }
}

void WatchedRun::handleRewrite(function_ref<void()> transform,
                               const tracing::Action &action) {
  const auto &rewrite = cast<RewriteAction>(action);
  auto *op = cast<Operation *>(action.getContextIRUnits().front());
  uint64_t step = ++numSteps;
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
    latest.before = print(around);
  }
  if (step == plan.fatalStep) {
    latest.explanation = "on " + printBriefly(op);
    finding = latest;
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
      latest.after = print(around);
    narrow(examine(passRoot, badWindow->isInvalid));
    checkedFingerprint = fingerprintTree(passRoot);
  }
  isDone |= stride != 0 && numRewrites == plan.window->firstBad;
  if (!plan.eachRewrite)
    return;
  Status status = examine(around, /*reparses=*/false);
  if (status == Status::Right && baseline.isValidated(around))
    validatedRewrites.push_back(name.str());
  if (status != Status::Different)
    return;
  finding = latest;
  badWindow = Window{numPasses, 0, numRewrites, /*isInvalid=*/false};
  isDone = true;
}

void WatchedRun::handlePass(function_ref<void()> transform, const Pass &pass,
                            Operation *op) {
  uint64_t step = ++numSteps;
  ++numPasses;
  ++progress.numPasses;
  numRewrites = 0;
  latest = {};
  latest.pass =
      pass.getArgument().empty() ? pass.getName() : pass.getArgument();
  latest.location = describeLocation(op->getLoc());
  if (step == plan.fatalStep) {
    latest.before = print(op);
    finding = latest;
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
        Status status = examine(op, /*reparses=*/true);
        if (status == Status::Right)
          return;
        latest.before = print(findFunction(*before, differing));
        latest.after = print(findFunction(op, differing));
        finding = latest;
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
  context->registerActionHandler(
      [this](function_ref<void()> transform, const tracing::Action &action) {
        handle(transform, action);
      });
  // What a pass leaves after an error is not its output. A second run would
  // only repeat the messages of the first.
  bool isRerun = plan.window || plan.fatalStep != 0;
  ScopedDiagnosticHandler listener(context, [&](Diagnostic &diagnostic) {
    hasFailed |= diagnostic.getSeverity() == DiagnosticSeverity::Error;
    return success(isRerun || isDone);
  });
  LogicalResult result = passes.run(*module);
  context->registerActionHandler(nullptr);
  return failure(failed(result) || hasFailed);
}

} // namespace mlir::ext::detail
