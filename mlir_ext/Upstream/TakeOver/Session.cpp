//===- Session.cpp - Serves a process's calls -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/TakeOver/Session.h"

#include "mlir_ext/Affine/AffineFacts.h"
#include "mlir_ext/IR/TraitChecks.h"
#include "mlir_ext/Rewrite/CSE.h"
#include "mlir_ext/Rewrite/ProfileFile.h"
#include "mlir_ext/SCF/ControlFlowLowering.h"
#include "mlir_ext/SCF/SCFFacts.h"
#include "mlir_ext/Support/Files.h"
#include "mlir_ext/Support/Releases.h"
#include "mlir_ext/Upstream/EquivalentSlices.h"
#include "mlir_ext/Upstream/LoneFold.h"
#include "mlir_ext/Upstream/Tables.h"
#include "mlir_ext/Upstream/TakeOver/ConversionProfiler.h"
#include "mlir_ext/Upstream/TakeOver/PassWatch.h"

#include "mlir/IR/Matchers.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/Support/SaveAndRestore.h"

#include <pthread.h>
#include <unistd.h>

namespace mlir::ext::detail {

static constexpr const char *kProfileJson = "MLIR_EXT_PROFILE_JSON";

Session::Session(SharedCounters &counters)
    : counters(counters), correctsFolds(isPartOn("MLIR_EXT_CORRECTIONS")),
      speedsCSE(isPartOn("MLIR_EXT_CSE") && Releases{21, 22}.includeThisOne()),
      speedsConversion(isPartOn("MLIR_EXT_CONVERSION")),
      speedsBufferization(isPartOn("MLIR_EXT_BUFFERIZATION")),
      printsProfile(isSwitchedOn("MLIR_EXT_PROFILE")),
      profilePath(getVariable(kProfileJson)) {
  counters.isActive = true;
  defaults.corrections =
      isSwitchedOn("MLIR_EXT_CORRECTIONS", /*byDefault=*/true);
  defaults.accelerators =
      isSwitchedOn("MLIR_EXT_ACCELERATORS", /*byDefault=*/true);
  defaults.explainNonConvergence = isSwitchedOn("MLIR_EXT_REPORT_CYCLES");
  defaults.checkPatterns = isPatternCheckWanted();
  defaults.checkPredictions = isSwitchedOn("MLIR_EXT_CHECK_PREDICTIONS");
  if (RewriteLog::isWanted())
    log.emplace();
  if (!printsProfile && profilePath.empty())
    return;
  profile.emplace();
  // The profile would not see the time of other threads.
  verification.usesThreads = false;
  if (!profilePath.empty() && !isStream(profilePath)) {
    // The program may change its directory.
    SmallString<128> absolute(profilePath);
    if (!llvm::sys::fs::make_absolute(absolute))
      profilePath = absolute.str();
    // A bad path ends the process before any work is lost.
    saveProfile();
  }
  // What the parent has done is for the parent to save.
  static Session *only;
  only = this;
  pthread_atfork(nullptr, nullptr, [] {
    PipelineProfile parents;
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access)
    only->profile->moveTo(parents);
    only->isForked = true;
  });
}

Session::~Session() {
  if (!profile)
    return;
  saveProfile();
  // `llvm::errs()` may be gone by now.
  llvm::raw_fd_ostream errors(STDERR_FILENO, /*shouldClose=*/false);
  if (printsProfile)
    saved.printTable(errors);
}

void Session::saveProfile() {
  PipelineProfile latest;
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access)
  profile->moveTo(latest);
  if (!profilePath.empty())
    if (llvm::Error error = addToProfileFile(
            profilePath, [&](raw_ostream &os) { latest.printJson(os); }))
      refuse(kProfileJson, toString(std::move(error)));
  latest.moveTo(saved);
}

void Session::saveProfileIfIdle() {
  if (!profilePath.empty() && !isStream(profilePath) && !findRunningPass())
    saveProfile();
}

bool Session::noteOffender(StringRef name) {
  std::scoped_lock lock(mutex);
  bool isNew = offenders.insert(name).second;
  counters.numOffenders += isNew;
  return isNew;
}

LogicalResult Session::runPasses(LogicalResult (*upstream)(PassManager &,
                                                           Operation *),
                                 PassManager &passes, Operation *op) {
  // With these, a correction can prove that more of upstream's rewrites are
  // right. The pass manager is about to extend the context in the same way.
  if (isTakeOverWanted() && defaults.corrections) {
    DialectRegistry facts;
    registerAffineRangeFacts(facts);
    registerSCFRangeFacts(facts);
    passes.getContext()->appendDialectRegistry(facts);
  }
  if (profile || log || speedsConversion)
    watchPasses(passes, profile ? &*profile : nullptr);
  verification.startPipeline(passes.getContext());
  LogicalResult result = upstream(passes, op);
  saveProfileIfIdle();
  return result;
}

LogicalResult Session::foldWith(
    LogicalResult (*upstream)(Operation *, AttributeList, FoldResults &),
    Operation *op, AttributeList operands, FoldResults &results) {
  // A dry run folds too, and so does every look at a constant.
  thread_local bool isFolding = false;
  if (!correctsFolds || isFolding ||
      (op->getNumOperands() == 0 && op->hasTrait<OpTrait::ConstantLike>()))
    return upstream(op, operands, results);
  llvm::SaveAndRestore folding(isFolding, true);
  return foldCorrectly(op, operands, results, upstream);
}

LogicalResult Session::fold(LogicalResult (*upstream)(Operation *,
                                                      FoldResults &),
                            Operation *op, FoldResults &results) {
  if (!correctsFolds)
    return upstream(op, results);
  // Upstream's would call its other `fold` directly, and so go past us.
  SmallVector<Attribute, 8> operands(op->getNumOperands());
  for (auto [value, operand] : llvm::zip_equal(operands, op->getOperands()))
    matchPattern(operand, m_Constant(&value));
  return op->fold(operands, results);
}

LogicalResult Session::verify(Verification::Upstream upstream, Operation *op,
                              bool isRecursive) {
  std::optional<TimedPart> part;
  if (profile)
    part.emplace("(verification)", *profile);
  return verification.verify(upstream, op, isRecursive);
}

LogicalResult Session::verifyIsolation(VerifyTrait upstream, Operation *op) {
  return acceptsIsolation(op) ? success() : upstream(op);
}

LogicalResult Session::verifySymbolTable(VerifyTrait upstream, Operation *op) {
  return acceptsSymbolTable(op) ? success() : upstream(op);
}

OwnedPass Session::createCSEPass(OwnedPass (*upstream)()) {
  return speedsCSE ? ext::createCSEPass() : upstream();
}

MaybeBool Session::compareSlices(CompareSlices upstream, MLIRContext *context,
                                 const HyperrectangularSlice &a,
                                 const HyperrectangularSlice &b) {
  if (speedsBufferization && areSurelyEquivalent(a, b))
    return true;
  return upstream(context, a, b);
}

/// No other pass is known to need no rollback.
static bool isLoweringSCF() {
  const Pass *pass = findRunningPass();
  return pass && pass->getArgument() == "convert-scf-to-cf" &&
         pass->getName() == "SCFToControlFlowPass";
}

LogicalResult Session::runConversion(OpList ops,
                                     const FrozenRewritePatternSet &patterns,
                                     ConversionConfig &config,
                                     function_ref<LogicalResult()> upstream) {
  // A listener or a handler would see the patterns in another order.
  bool mayLowerDirectly = speedsConversion && isLoweringSCF() &&
                          ops.size() == 1 && config.allowPatternRollback &&
                          !config.listener &&
                          !ops.front()->getContext()->hasActionHandler();
  std::optional<ConversionProfiler> profiler;
  if (profile && !ConversionProfiler::isOne(config.listener))
    config.listener =
        &profiler.emplace(*profile, getRunningPass(), config.listener);
  if (mayLowerDirectly &&
      succeeded(lowerToControlFlow(ops.front(), patterns, config.listener)))
    return success();
  return upstream();
}

template <typename Driver>
LogicalResult Session::run(const GreedyRewriteConfig &greedy, Driver &&driver) {
  counters.numCalls.fetch_add(1, std::memory_order_relaxed);
  DriverConfig config = defaults;
  config.greedy = greedy;
  if (profile)
    config.profile = &profile->getRewrites(getRunningPass());

  DriverRules rules = DriverRules::likeUpstream(config);
  // Never freed, as a driver may run while the process ends.
  static const auto *overrides =
      new std::vector<BuiltinOverrideFactory>(getOverrideFactories());
  rules.overrides = *overrides;
  auto note = [this](StringRef name) { return noteOffender(name); };
  rules.noteOffender = note;
  auto record = [this](function_ref<void()> attempt,
                       const RewriteAction &action) {
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access)
    log->run(getRunningPass(), attempt, action);
  };
  if (log)
    rules.handler = record;
  LogicalResult result = driver(config, rules);
  if (isForked)
    saveProfileIfIdle();
  return result;
}

LogicalResult Session::applyToRegion(Region &region,
                                     const FrozenRewritePatternSet &patterns,
                                     const GreedyRewriteConfig &config,
                                     bool *changed) {
  return run(config, [&](const DriverConfig &ours, const DriverRules &rules) {
    return detail::applyToRegion(region, patterns, ours, rules, changed);
  });
}

LogicalResult Session::applyToOps(ArrayRef<Operation *> ops,
                                  const FrozenRewritePatternSet &patterns,
                                  const GreedyRewriteConfig &config,
                                  bool *changed, bool *allErased) {
  return run(config, [&](const DriverConfig &ours, const DriverRules &rules) {
    return detail::applyToOps(ops, patterns, ours, rules, changed, allErased);
  });
}

} // namespace mlir::ext::detail
