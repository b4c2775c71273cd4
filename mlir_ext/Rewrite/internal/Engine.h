//===- Engine.h - The loop behind every driver ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_INTERNAL_ENGINE_H
#define MLIR_EXT_REWRITE_INTERNAL_ENGINE_H

#include "mlir_ext/Rewrite/internal/AttemptRunner.h"
#include "mlir_ext/Rewrite/internal/CleanNests.h"
#include "mlir_ext/Rewrite/internal/NarrowIndex.h"
#include "mlir_ext/Rewrite/internal/OpSimplifier.h"
#include "mlir_ext/Rewrite/internal/Reachability.h"

namespace mlir::ext::detail {

struct DriverOutcome {
  /// Returns it as the public functions do. The pointers may be null.
  LogicalResult publish(bool *outChanged, bool *outAllErased = nullptr) const {
    if (outChanged)
      *outChanged = changed;
    if (outAllErased)
      *outAllErased = allErased;
    return success(converged);
  }

  bool converged = true;
  bool changed = false;
  bool allErased = true;
};

struct RunSetup {
  Extent extent;
  Following following = Following::Neighbours;
  GreedyRewriteStrictness strictness = GreedyRewriteStrictness::AnyOp;
  /// See `Watchdog::start`.
  bool isSpeculative = false;
};

/// Hands the ops that the `Scheduler` names to the `OpSimplifier`, for as long
/// as the `Watchdog` allows. As the listener of its rewriter, it passes
/// each edit on to them and to the user.
class Engine final : public RewriterBase::Listener {
public:
  Engine(MLIRContext *context, OpTable &table, const DriverConfig &config);

  /// An engine for a part of the extent of `parent`, with its configuration and
  /// listeners. One with a table of its own can run on another thread, and
  /// must edit nothing outside its part; otherwise `parent` hears of such
  /// edits.
  explicit Engine(Engine &parent, OpTable *ownTable);

  /// Forgets the previous run.
  void start(const RunSetup &setup);
  void finish() { attempts.finish(); }

  /// Visits ops until none waits, or until a limit is reached. `delegate` may
  /// take over an op with regions, and returns whether it did.
  void drain(int64_t maxPatternRewrites,
             function_ref<bool(Operation *)> delegate = nullptr);

  /// Drains the worklist and the deferred ops in turn until both are empty, and
  /// finishes.
  void drainWithDeferredOps();

  /// Erases the waiting ops and the deferred ops that are dead, and what dies
  /// with them. The other waiting ops are deferred.
  void eraseDeadLeftovers();

  /// Takes off the worklist the ops that have been visited in vain since the
  /// last change, as another visit would be in vain too.
  void skipRepeatedVisits();

  /// Runs `body`, which returns whether it changed the IR, as one attempt.
  template <typename Body>
  bool attempt(Rewrite rewrite, Operation *op, Body &&body) {
    bool succeeded = attempts.run(rewrite, op, body);
    if (succeeded)
      forgetVisits();
    return succeeded;
  }

  /// Counts a change that another engine made on this one's behalf.
  void noteSuccess(Rewrite rewrite) {
    attempts.noteSuccess(rewrite);
    forgetVisits();
  }

  void addListener(RewriterBase::Listener *listener) {
    listeners.push_back(listener);
  }
  /// Listeners and action handlers expect one event at a time, in one order.
  bool needsOneThread() const {
    return !listeners.empty() || hasActionHandler();
  }
  bool hasActionHandler() const { return attempts.hasActionHandler(); }

  bool passesFilter(Operation *op) const {
    return !config.filter || config.filter(op);
  }

  DriverOutcome getOutcome() const {
    return {!watchdog.hasFailed() && !scheduler.hasWaitingOps(),
            attempts.getNumSuccesses() != 0, scheduler.areAllMembersErased()};
  }
  uint64_t getNumRewrites() const { return watchdog.getNumRewrites(); }

  MLIRContext *getContext() const { return rewriter.getContext(); }
  const DriverConfig &getConfig() const { return config; }
  const DriverRules &getRules() const { return table.getRules(); }
  OpTable &getTable() { return table; }
  PatternRewriter &getRewriter() { return rewriter; }
  Scheduler &getScheduler() { return scheduler; }
  Watchdog &getWatchdog() { return watchdog; }
  OpSimplifier &getSimplifier() { return simplifier; }
  NarrowIndex &getNarrowIndex() { return narrowIndex; }
  CleanNests &getCleanNests() { return cleanNests; }
  Reachability &getReachability() { return reachability; }

  void notifyOperationInserted(Operation *op,
                               OpBuilder::InsertPoint previous) override;
  void notifyOperationModified(Operation *op) override;
  void notifyOperationErased(Operation *op) override;
  void notifyOperationReplaced(Operation *op, Operation *replacement) override;
  void notifyOperationReplaced(Operation *op, ValueRange values) override;
  void notifyBlockInserted(Block *block, Region *previous,
                           Region::iterator previousIt) override;
  void notifyBlockErased(Block *block) override;
  void notifyMatchFailure(Location location,
                          function_ref<void(Diagnostic &)> explain) override;

  /// In a run of the region driver, the block arguments that a listener may
  /// know by their addresses.
  DenseSet<Value> *argumentsAtStart = nullptr;

private:
  /// Also hears of an edit before it happens, which a listener does not.
  class Rewriter final : public PatternRewriter {
  public:
    Rewriter(MLIRContext *context, Engine &engine)
        : PatternRewriter(context), engine(engine) {
      setListener(&engine);
    }
    void startOpModification(Operation *op) override;
    using PatternRewriter::replaceOp;
    void replaceOp(Operation *op, ValueRange values) override;

  private:
    Engine &engine;
  };

  Engine(MLIRContext *context, OpTable &table, const DriverConfig &config,
         Scheduler *parentScheduler);

  Operation *takeNext();
  void visit(Operation *op);
  void forgetContents(Operation *op) {
    simplifier.forgetContents(op);
    cleanNests.markDirty(op);
  }
  void forgetVisits() {
    visitedInVain.clear();
    simplifier.forgetConstants();
  }
  template <typename Callback>
  void forEachListener(Callback &&callback);

  OpTable &table;
  const DriverConfig &config;
  Rewriter rewriter;
  Scheduler scheduler;
  Watchdog watchdog;
  AttemptRunner attempts;
  Reachability reachability;
  CleanNests cleanNests;
  NarrowIndex narrowIndex{*this};
  OpSimplifier simplifier;
  SmallVector<RewriterBase::Listener *, 2> listeners;
  bool isPart = false;
  /// The ops visited since the last change. None has been erased.
  SmallVector<Operation *, 4> visitedInVain;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_INTERNAL_ENGINE_H
