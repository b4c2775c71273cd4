//===- Scheduler.cpp - Which op to visit next -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/internal/Scheduler.h"

#include "mlir_ext/Support/Walk.h"

#include "llvm/Support/SaveAndRestore.h"

namespace mlir::ext::detail {

void Scheduler::clearQueues() {
  for (Worklist *list :
       {&worklist, &deferred, &ancestors, &modifiedOps, &adopters})
    list->clear();
}

void Scheduler::start(const Extent &newExtent,
                      GreedyRewriteStrictness newStrictness,
                      Following newFollowing) {
  assert(!isSeedingAll && "a run is under way");
  extent = newExtent;
  strictness = newStrictness;
  following = newFollowing;
  clearQueues();
  members.clear();
  detachedOps.clear();
  numOriginalMembers = chainLength = 0;
}

void Scheduler::whileSeedingAll(function_ref<void()> seedAll) {
  assert(!hasWaitingOps() && !hasDeferredOps() &&
         "seeding starts from nothing");
  llvm::SaveAndRestore seeding(isSeedingAll, true);
  seedAll();
}

/// Returns whether `op` is within the extent, and collects the ops around it,
/// innermost first, that are not queued. One that is queued ends the climb,
/// which keeps the cost of a change independent of its depth.
bool Scheduler::findNewAncestors(Operation *op,
                                 SmallVectorImpl<Operation *> &chain) {
  if (op == extent.getOp())
    return extent.includesOp();
  while (true) {
    Region *region = op->getParentRegion();
    if (region && region == extent.getRegion())
      return true;
    Operation *holder = region ? region->getParentOp() : nullptr;
    if (!holder)
      return !extent.hasRoot() && !op->getBlock();
    if (holder == extent.getOp() && !extent.includesOp())
      return true;
    if (ancestors.contains(holder))
      return true;
    chain.push_back(holder);
    if (holder == extent.getOp())
      return true;
    op = holder;
  }
}

bool Scheduler::isWithinExtent(Operation *op) {
  SmallVector<Operation *, 8> chain;
  return findNewAncestors(op, chain);
}

bool Scheduler::enqueueAncestors(Operation *op) {
  SmallVector<Operation *, 8> chain;
  if (!findNewAncestors(op, chain))
    return false;
  for (Operation *ancestor : llvm::reverse(chain))
    ancestors.push(ancestor, chainLength + 1);
  return true;
}

bool Scheduler::enqueue(Operation *op) {
  if (!isSeedingAll && !enqueueAncestors(op)) {
    if (parent)
      parent->enqueue(op);
    return false;
  }
  ++numEdits;
  worklist.push(op, chainLength + 1);
  if (keepsUpstreamOrder())
    enqueueAncestorsAtOnce(op);
  return true;
}

void Scheduler::enqueueAncestorsAtOnce(Operation *op) {
  while (op != extent.getOp() && op->getParentRegion() != extent.getRegion() &&
         (op = op->getParentOp())) {
    if (op == extent.getOp() && !extent.includesOp())
      return;
    if (!isSeedingAll)
      ancestors.push(op, chainLength + 1);
    if (following != Following::Neighbours || hasVisibleOrder(op))
      worklist.push(op, chainLength + 1);
  }
}

void Scheduler::dequeue(Operation *op) {
  worklist.remove(op);
  deferred.remove(op);
  modifiedOps.remove(op);
  if (op->getNumRegions() != 0) {
    ancestors.remove(op);
    adopters.remove(op);
  }
}

Operation *
Scheduler::takeNext(function_ref<void(Operation *)> onChangedInside) {
  assert(!isSeedingAll && "no op is visited during seeding");
  Worklist::Entry entry = worklist.pop();
  while (!entry.op) {
    entry = ancestors.pop();
    if (!entry.op)
      return nullptr;
    onChangedInside(entry.op);
    if (following == Following::Uses && !members.contains(entry.op)) {
      entry = {};
    } else if (keepsUpstreamOrder() && (following != Following::Neighbours ||
                                        hasVisibleOrder(entry.op))) {
      // Under upstream's order, an edit has put such an op on the worklist. So
      // it is here only since an op in it was erased, on which upstream's
      // driver does not revisit the parent.
      defer(std::exchange(entry, {}).op);
    }
  }
  Operation *op = entry.op;
  chainLength = entry.chainLength;
  // Upstream's driver holds no pointer to the op that it visits, so there are
  // patterns that erase their root unannounced.
  if (modifiedOps.remove(op))
    for (Operation *user : op->getUsers())
      defer(user);
  deferred.remove(op);
  if (op->getNumRegions() != 0 && ancestors.remove(op))
    onChangedInside(op);
  assert(!isQueued(op) && "no queue holds the op that is visited");
  return op;
}

void Scheduler::deferUsersOfModifiedOps() {
  while (Operation *op = modifiedOps.pop().op)
    for (Operation *user : op->getUsers())
      defer(user);
}

void Scheduler::queueDeferredOps() {
  deferUsersOfModifiedOps();
  for (Worklist::Entry entry; (entry = deferred.pop()).op;)
    if (isWithinExtent(entry.op))
      worklist.push(entry.op, entry.chainLength);
}

void Scheduler::queueUnusedDeferredOps() {
  for (Operation *op : deferred.getOps())
    if (op->use_empty() && isWithinExtent(op))
      worklist.push(op);
}

void Scheduler::takeAll(Worklist &ops) {
  deferUsersOfModifiedOps();
  for (Worklist *list : {&worklist, &ancestors}) {
    for (Operation *op : list->getOps())
      defer(op);
    list->clear();
  }
  std::swap(ops, deferred);
  deferred.clear();
  chainLength = 0;
}

/// Finds the ops that were built in an op before it had a place. This waits for
/// the end of the rewrite, as some clear a new op's regions unannounced.
void Scheduler::adoptContents() {
  while (Operation *op = adopters.pop().op)
    walkOps(op->getRegions(), [&](Operation *nested) {
      if (detachedOps.erase(nested))
        defer(nested);
      return WalkResult(failure(detachedOps.empty()));
    });
  detachedOps.clear();
}

void Scheduler::notifyOperationInserted(Operation *op,
                                        OpBuilder::InsertPoint previous) {
  // To upstream, an op that is moved is new, and had no place in the worklist.
  if (keepsUpstreamOrder() &&
      strictness == GreedyRewriteStrictness::ExistingAndNewOps &&
      members.try_emplace(op, /*isOriginal=*/false).second)
    worklist.remove(op);
  if (!previous.isSet()) {
    // Where only uses are followed, membership also marks the ancestors that
    // are visited.
    if (strictness == GreedyRewriteStrictness::ExistingAndNewOps ||
        (strictness == GreedyRewriteStrictness::AnyOp &&
         following == Following::Uses))
      members.try_emplace(op, /*isOriginal=*/false);
  } else if (following == Following::Neighbours && !isSeedingAll) {
    defer(previous.getBlock()->getParentOp());
  }
  if (!enqueue(op)) {
    dequeue(op);
    detachedOps.insert(op);
  } else if (op->getNumRegions() != 0 && !detachedOps.empty()) {
    adopters.push(op);
  }
}

void Scheduler::notifyModificationStarts(Operation *op) {
  if (isSeedingAll || !isWithinExtent(op) || !modifiedOps.push(op, chainLength))
    return;
  for (Value operand : op->getOperands())
    if (operand)
      defer(operand.getDefiningOp());
}

void Scheduler::notifyOperationModified(Operation *op) {
  if (enqueue(op) && !isSeedingAll)
    modifiedOps.push(op, chainLength);
}

void Scheduler::followLostUse(Value value, Operation *user) {
  Operation *remaining = nullptr;
  bool severalRemain = false;
  for (Operation *other : value.getUsers()) {
    if (other == user || other == remaining)
      continue;
    severalRemain = remaining != nullptr;
    if (severalRemain)
      break;
    remaining = other;
  }
  if (Operation *producer = value.getDefiningOp()) {
    if (severalRemain)
      defer(producer);
    else
      enqueue(producer);
  }
  if (following == Following::Neighbours && !severalRemain)
    defer(remaining);
}

void Scheduler::notifyOperationErased(Operation *op) {
  // A constant that is merged while seeding is not in any queue yet.
  if (isSeedingAll && op->getNumOperands() == 0 && members.empty())
    return;
  for (Value operand : op->getOperands())
    if (operand)
      followLostUse(operand, op);
  if (following == Following::Neighbours && op->getBlock())
    for (Operation *neighbour : {op->getPrevNode(), op->getNextNode()})
      if (neighbour && neighbour->getNumRegions() != 0)
        defer(neighbour);

  bool isInside = enqueueAncestors(op);
  ++numEdits;
  dequeue(op);
  if (!detachedOps.empty())
    detachedOps.erase(op);
  if (auto it = members.find(op); it != members.end()) {
    assert(numOriginalMembers >= it->second && "each member is counted once");
    numOriginalMembers -= it->second;
    members.erase(it);
  }
  bool isRoot = op == extent.getRoot();
  if (parent) {
    if (isRoot || !isInside)
      parent->enqueue(op);
    parent->dequeue(op);
  }
  assert(!isQueued(op) && (!parent || !parent->isQueued(op)) &&
         "no queue holds an erased op");
  if (isRoot) {
    extent = {};
    clearQueues();
  }
}

} // namespace mlir::ext::detail
