//===- Engine.h - The worklist behind every driver --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_INTERNAL_ENGINE_H
#define MLIR_EXT_REWRITE_INTERNAL_ENGINE_H

#include "mlir_ext/Rewrite/DriverConfig.h"
#include "mlir_ext/Rewrite/internal/Attempt.h"
#include "mlir_ext/Rewrite/internal/DeadOps.h"
#include "mlir_ext/Rewrite/internal/OpTable.h"
#include "mlir_ext/Rewrite/internal/ProgressMonitor.h"
#include "mlir_ext/Rewrite/internal/RewriteTrace.h"
#include "mlir_ext/Rewrite/internal/Worklist.h"

namespace mlir::ext::detail {

struct Outcome {
  bool converged = true;
  bool changed = false;
  bool allErased = true;
};

/// How far a run follows its changes.
struct RunRules {
  Extent extent;
  GreedyRewriteStrictness strictness = GreedyRewriteStrictness::AnyOp;
  /// Whether ops around a change are visited even if they are not members.
  bool followsAncestors = true;
  /// Whether ops that neither use nor define a changed value are suspected.
  bool followsNeighbours = false;
  /// Replaces `DriverConfig::workLimit`, and passing it is not reported.
  std::optional<uint64_t> quietWorkLimit;
};

/// Visits ops and, as the listener of its rewriter, finds what to visit next.
///
/// The worklist gets exactly the ops that upstream's driver would visit at
/// once, which keeps its order. The ops around a change are visited when the
/// worklist is empty, once each. Other ops that a change may have affected are
/// only suspects; the driver on top decides when to look at them.
class Engine final : public RewriterBase::Listener {
public:
  Engine(MLIRContext *context, OpTable &table, const DriverConfig &config);
  ~Engine() override;

  /// Forgets the previous run.
  void start(const RunRules &newRules);

  /// Members are the ops that a strict run may visit.
  void addMember(Operation *op) {
    numOriginalMembers += members.try_emplace(op, /*isOriginal=*/true).second;
  }

  /// Visits ops until none is left, or until a limit is reached. `delegate`
  /// may take over an op with regions, and returns whether it did.
  void drain(int64_t maxPatternRewrites,
             function_ref<bool(Operation *)> delegate = nullptr);

  /// Drains the worklist and the suspects in turn until both are empty.
  void drainWithSuspects();

  /// Erases the waiting ops that are dead, and what dies with them.
  void eraseDeadLeftovers();

  /// Makes a suspect of every op that waits for a visit.
  void demoteToSuspects();

  /// Runs `body`, which returns whether it changed the IR, as one attempt.
  template <typename Body>
  bool attempt(Rewrite rewrite, Operation *op, Body &&body) {
    bool succeeded =
        LLVM_LIKELY(!isObserved) ? body() : attemptObserved(rewrite, op, body);
    if (succeeded)
      noteSuccess(rewrite);
    return succeeded;
  }

  /// Counts a change that another engine made on this one's behalf.
  void noteSuccess(Rewrite rewrite);

  /// Records the rewrites from now on, until `finishTrace`.
  void startTrace();
  std::unique_ptr<RewriteTrace> finishTrace();

  void addListener(RewriterBase::Listener *listener) {
    listeners.push_back(listener);
  }

  /// Queues `op` and the ops around it, if it is within the extent.
  bool enqueue(Operation *op);
  void suspect(Operation *op) {
    if (op)
      suspects.push(op, generation + 1);
  }
  bool isWithinExtent(Operation *op);
  bool passesFilter(Operation *op) const {
    return !config.filter || config.filter(op);
  }

  /// Ends the run at once; it fails.
  void halt() { halted = true; }
  bool isHalted() const { return halted; }
  bool hasFoundCycle() const { return foundCycle; }
  bool hasWaitingOps() const { return !worklist.empty() || !ancestors.empty(); }
  /// Counts rewrites, but not the placement of constants.
  uint64_t getNumRewrites() const { return monitor.getNumRewrites(); }
  /// Grows with every edit that this engine hears of.
  uint64_t getRevision() const { return revision; }
  const Extent &getExtent() const { return rules.extent; }
  Outcome getOutcome() const {
    return {!halted && !foundCycle && !hasWaitingOps(), changed,
            numOriginalMembers == 0};
  }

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

  OpTable &table;
  const DriverConfig &config;
  Rewriter rewriter;
  DeadOpOracle deadOps;
  Worklist worklist;
  Worklist suspects;
  /// Visited in vain since the last change, so that another visit would be too.
  SmallVector<Operation *, 4> settledOps;
  /// Gets the changes outside the extent.
  Engine *outer = nullptr;
  /// Set while every op is about to be visited anyway.
  bool isSeedingAll = false;

private:
  void visit(Operation *op);
  bool eraseIfDead(Operation *op, const OpInfo &info);
  enum class Folding : uint8_t { Declined, Done, GaveItself };
  Folding fold(Operation *op, const OpInfo &info);
  bool replaceWithFoldResults(Operation *op, ArrayRef<OpFoldResult> results);
  Attribute getConstantValue(Operation *producer);
  void match(Operation *op, const OpInfo &info);
  template <typename Body>
  bool attemptPattern(const Pattern &pattern, Operation *op, Body &&body);
  bool attemptObserved(Rewrite rewrite, Operation *op,
                       function_ref<bool()> body);

  Worklist::Entry popAncestor();
  bool mayVisit(Operation *op) const;
  bool findNewAncestors(Operation *op, SmallVectorImpl<Operation *> &chain);
  void followLostUse(Value value, Operation *user);
  void adoptContents();
  void release(Operation *op);
  void suspectUsersOfModifiedOps();
  void forget(Operation *op);
  void stopAtLimit(Operation *next, const std::string &limit);
  void updateObservers();

  RunRules rules;
  ProgressMonitor monitor;
  Worklist ancestors;
  Worklist modifiedOps;
  llvm::SmallDenseMap<Operation *, bool, 4> members;
  size_t numOriginalMembers = 0;
  /// Created in a region without an op. These can be freed unannounced, so the
  /// pointers are only compared.
  DenseSet<Operation *> detachedOps;
  /// New ops that may hold some of those.
  Worklist adopters;

  SmallVector<RewriterBase::Listener *, 2> listeners;
  SmallVector<std::unique_ptr<AttemptObserver>, 0> observers;
  std::unique_ptr<RewriteTrace> trace;
  /// The steps to trace before a proved cycle is reported.
  uint64_t cycleLength = 0;
  /// The last rewrite that added ops.
  std::optional<Rewrite> grower;
  int64_t lastGrowth = 0;

  struct KnownConstant {
    Operation *op = nullptr;
    uint64_t epoch = 0;
    Attribute value;
  };
  std::array<KnownConstant, 16> knownConstants;
  /// Grows whenever an op may have been freed or changed.
  uint64_t epoch = 1;

  unsigned generation = 0;
  uint64_t revision = 0;
  int64_t numPatternRewrites = 0;
  bool isObserved = false;
  bool changed = false;
  bool halted = false;
  bool foundCycle = false;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_INTERNAL_ENGINE_H
