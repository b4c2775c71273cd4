//===- Scheduler.h - Which op to visit next ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_INTERNAL_SCHEDULER_H
#define MLIR_EXT_REWRITE_INTERNAL_SCHEDULER_H

#include "mlir_ext/Rewrite/internal/Extent.h"
#include "mlir_ext/Support/Worklist.h"

#include "mlir/IR/PatternMatch.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

namespace mlir::ext::detail {

/// Which ops a change leads to. Each includes the ones before it.
enum class Following : uint8_t {
  /// The users of what changed, and the producers of its operands.
  Uses,
  /// The ops around it.
  Ancestors,
  /// Ops that merely stand next to it, or share an operand with it.
  Neighbours,
};

/// Hears of edits, and keeps the ops that they affect in three queues:
///
/// - The worklist has exactly the ops that upstream's driver would visit at
///   once, which keeps its order.
/// - The ancestors of changed ops wait until the worklist is empty, so that
///   each is visited once, however many changes there are inside it.
/// - Deferred ops are all other ops that a change may have affected. The
///   driver on top decides when to visit them.
///
/// No queue ever holds an erased op.
class Scheduler final : public RewriterBase::Listener {
public:
  /// `parent` gets the edits outside the extent.
  explicit Scheduler(Scheduler *parent) : parent(parent) {}

  /// Forgets the previous run.
  void start(const Extent &newExtent, GreedyRewriteStrictness newStrictness,
             Following newFollowing);

  /// The ancestors that `test` accepts do not wait, but go on the worklist when
  /// upstream's driver would put them there.
  void keepUpstreamOrder(std::function<bool(Operation *)> test) {
    hasVisibleOrder = std::move(test);
  }

  const Extent &getExtent() const { return extent; }
  bool isWithinExtent(Operation *op);

  /// Members are the ops that a strict run may visit.
  void addMember(Operation *op) {
    numOriginalMembers += members.try_emplace(op, /*isOriginal=*/true).second;
  }
  bool mayVisit(Operation *op) const {
    return strictness == GreedyRewriteStrictness::AnyOp || members.contains(op);
  }
  bool areAllMembersErased() const { return numOriginalMembers == 0; }

  /// Puts `op`, which is within the extent, on the worklist as one that no
  /// rewrite led to.
  void seed(Operation *op) { worklist.push(op); }
  void unseed(Operation *op) { worklist.remove(op); }
  void reverseWorklist() { worklist.reverse(); }

  /// Runs `seedAll`, which seeds every op of the extent. The edits that it
  /// makes meanwhile need no following.
  void whileSeedingAll(function_ref<void()> seedAll);

  void defer(Operation *op) {
    if (op)
      deferred.push(op, chainLength + 1);
  }
  bool hasDeferredOps() const {
    return !deferred.empty() || !modifiedOps.empty();
  }
  /// Moves the deferred ops within the extent to the worklist.
  void queueDeferredOps();
  /// Copies those of them that have no uses to the worklist.
  void queueUnusedDeferredOps();
  /// Empties all three queues into `ops`.
  void takeAll(Worklist &ops);

  /// Completes the following of a rewrite that has ended.
  void finishRewrite() {
    if (LLVM_UNLIKELY(!adopters.empty()))
      adoptContents();
  }

  bool hasWaitingOps() const { return !worklist.empty() || !ancestors.empty(); }

  /// Takes the next op off the worklist or the ancestors, or returns null.
  /// `onChangedInside` hears of each op that has had a change inside it.
  Operation *takeNext(function_ref<void(Operation *)> onChangedInside);

  /// How many rewrites, each causing the next, led to the current visit.
  unsigned getChainLength() const { return chainLength; }

  /// Grows with every edit within the extent.
  uint64_t getNumEdits() const { return numEdits; }

  /// An edit in place may drop any use, and does not say which.
  void notifyModificationStarts(Operation *op);
  void notifyOperationInserted(Operation *op,
                               OpBuilder::InsertPoint previous) override;
  void notifyOperationModified(Operation *op) override;
  void notifyOperationErased(Operation *op) override;

private:
  bool keepsUpstreamOrder() const { return hasVisibleOrder != nullptr; }
  bool isQueued(Operation *op) const {
    return worklist.contains(op) || ancestors.contains(op) ||
           deferred.contains(op) || modifiedOps.contains(op);
  }
  bool findNewAncestors(Operation *op, SmallVectorImpl<Operation *> &chain);
  /// Both return whether `op` is within the extent.
  bool enqueueAncestors(Operation *op);
  bool enqueue(Operation *op);
  void enqueueAncestorsAtOnce(Operation *op);
  void followLostUse(Value value, Operation *user);
  void deferUsersOfModifiedOps();
  void adoptContents();
  void dequeue(Operation *op);
  void clearQueues();

  Scheduler *const parent;
  Extent extent;
  GreedyRewriteStrictness strictness = GreedyRewriteStrictness::AnyOp;
  Following following = Following::Uses;
  bool isSeedingAll = false;
  std::function<bool(Operation *)> hasVisibleOrder;

  Worklist worklist;
  /// If an op is here, so are all the ops around it within the extent.
  Worklist ancestors;
  Worklist deferred;
  /// Their users are deferred, but only once however often they change.
  Worklist modifiedOps;

  /// Each with whether it was there at the start.
  llvm::SmallDenseMap<Operation *, bool, 4> members;
  size_t numOriginalMembers = 0;

  /// Created in a region that has no op yet. These can be freed unannounced, so
  /// the pointers are only compared.
  DenseSet<Operation *> detachedOps;
  /// New ops whose regions may hold some of those.
  Worklist adopters;

  unsigned chainLength = 0;
  uint64_t numEdits = 0;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_INTERNAL_SCHEDULER_H
