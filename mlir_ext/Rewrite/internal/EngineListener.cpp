//===- EngineListener.cpp - What each edit affects ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/internal/Engine.h"

#include "mlir_ext/Rewrite/internal/Walk.h"

namespace mlir::ext::detail {

/// Returns whether `op` is within the extent, and collects the ops around it,
/// innermost first, that are not queued. One that is queued ends the climb,
/// which keeps the cost of a change independent of its depth.
bool Engine::findNewAncestors(Operation *op,
                              SmallVectorImpl<Operation *> &chain) {
  const Extent &extent = rules.extent;
  if (op == extent.op)
    return extent.includesOp;
  while (true) {
    Region *region = op->getParentRegion();
    if (region && region == extent.region)
      return true;
    Operation *parent = region ? region->getParentOp() : nullptr;
    if (!parent)
      return !extent.region && !extent.op && !op->getBlock();
    if (parent == extent.op && !extent.includesOp)
      return true;
    if (ancestors.contains(parent))
      return true;
    chain.push_back(parent);
    if (parent == extent.op)
      return true;
    op = parent;
  }
}

bool Engine::isWithinExtent(Operation *op) {
  SmallVector<Operation *, 8> chain;
  return findNewAncestors(op, chain);
}

bool Engine::enqueue(Operation *op) {
  if (!isSeedingAll) {
    SmallVector<Operation *, 8> chain;
    if (!findNewAncestors(op, chain)) {
      if (outer && outer->enqueue(op))
        outer->changed = true;
      return false;
    }
    for (Operation *ancestor : llvm::reverse(chain))
      ancestors.push(ancestor, generation + 1);
  }
  ++revision;
  worklist.push(op, generation + 1);
  return true;
}

void Engine::forget(Operation *op) {
  worklist.remove(op);
  suspects.remove(op);
  modifiedOps.remove(op);
  if (op->getNumRegions() != 0) {
    ancestors.remove(op);
    adopters.remove(op);
    deadOps.forget(op);
  }
}

/// Finds the ops that were built in an op before it had a place. This waits for
/// the end of the rewrite, as some clear a new op's regions unannounced.
void Engine::adoptContents() {
  while (Operation *op = adopters.pop().op)
    forEachOp(op->getRegions(), [&](Operation *nested) {
      if (detachedOps.erase(nested))
        suspect(nested);
    });
  detachedOps.clear();
}

void Engine::notifyOperationInserted(Operation *op,
                                     OpBuilder::InsertPoint previous) {
  for (RewriterBase::Listener *listener : listeners)
    listener->notifyOperationInserted(op, previous);
  ++epoch;
  bool isNew = !previous.isSet();
  if (isNew) {
    monitor.noteCreated();
    if (rules.strictness == GreedyRewriteStrictness::ExistingAndNewOps ||
        (rules.strictness == GreedyRewriteStrictness::AnyOp &&
         !rules.followsAncestors))
      members.try_emplace(op, /*isOriginal=*/false);
  } else if (rules.followsNeighbours && !isSeedingAll) {
    suspect(previous.getBlock()->getParentOp());
  }
  if (!enqueue(op)) {
    forget(op);
    detachedOps.insert(op);
  } else if (op->getNumRegions() != 0 && !detachedOps.empty()) {
    adopters.push(op, 0);
  }
}

void Engine::Rewriter::startOpModification(Operation *op) {
  // The edit may drop any of these uses, and will not say which.
  if (engine.isSeedingAll || !engine.isWithinExtent(op) ||
      !engine.modifiedOps.push(op, engine.generation))
    return;
  for (Value operand : op->getOperands())
    if (operand)
      engine.suspect(operand.getDefiningOp());
}

void Engine::Rewriter::replaceOp(Operation *op, ValueRange values) {
  // In a graph region a pattern can arrive at the op's own result. Erasing the
  // op would leave uses of it behind.
  for (auto [result, value] : llvm::zip(op->getResults(), values))
    if (value && value.getDefiningOp() == op && !result.use_empty())
      return;
  PatternRewriter::replaceOp(op, values);
}

void Engine::notifyOperationModified(Operation *op) {
  for (RewriterBase::Listener *listener : listeners)
    listener->notifyOperationModified(op);
  ++epoch;
  if (enqueue(op) && !isSeedingAll)
    modifiedOps.push(op, generation);
}

void Engine::suspectUsersOfModifiedOps() {
  while (Operation *op = modifiedOps.pop().op)
    for (Operation *user : op->getUsers())
      suspect(user);
}

void Engine::followLostUse(Value value, Operation *user) {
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
      suspect(producer);
    else
      enqueue(producer);
  }
  if (rules.followsNeighbours && !severalRemain)
    suspect(remaining);
}

void Engine::notifyOperationErased(Operation *op) {
  for (RewriterBase::Listener *listener : listeners)
    listener->notifyOperationErased(op);
  ++epoch;
  monitor.noteErased();
  // A constant that is merged while seeding is not in any list yet.
  if (isSeedingAll && op->getNumOperands() == 0 && members.empty())
    return;
  for (Value operand : op->getOperands())
    if (operand)
      followLostUse(operand, op);
  if (rules.followsNeighbours && op->getBlock())
    for (Operation *neighbour : {op->getPrevNode(), op->getNextNode()})
      if (neighbour && neighbour->getNumRegions() != 0)
        suspect(neighbour);

  SmallVector<Operation *, 8> chain;
  bool isInside = findNewAncestors(op, chain);
  if (isInside)
    for (Operation *ancestor : llvm::reverse(chain))
      ancestors.push(ancestor, generation + 1);
  ++revision;
  forget(op);
  if (auto it = members.find(op); it != members.end()) {
    numOriginalMembers -= it->second;
    members.erase(it);
  }
  bool isRoot =
      op == rules.extent.op ||
      (rules.extent.region && op == rules.extent.region->getParentOp());
  if (outer) {
    if (isRoot || !isInside)
      outer->enqueue(op);
    outer->forget(op);
  }
  if (isRoot) {
    rules.extent = {};
    for (Worklist *list :
         {&worklist, &suspects, &ancestors, &modifiedOps, &adopters})
      list->clear();
  }
}

void Engine::notifyOperationReplaced(Operation *op, Operation *replacement) {
  for (RewriterBase::Listener *listener : listeners)
    listener->notifyOperationReplaced(op, replacement);
}

void Engine::notifyOperationReplaced(Operation *op, ValueRange values) {
  for (RewriterBase::Listener *listener : listeners)
    listener->notifyOperationReplaced(op, values);
}

void Engine::notifyBlockInserted(Block *block, Region *previous,
                                 Region::iterator previousIt) {
  for (RewriterBase::Listener *listener : listeners)
    listener->notifyBlockInserted(block, previous, previousIt);
}

void Engine::notifyBlockErased(Block *block) {
  for (RewriterBase::Listener *listener : listeners)
    listener->notifyBlockErased(block);
}

void Engine::notifyMatchFailure(Location location,
                                function_ref<void(Diagnostic &)> explain) {
  for (RewriterBase::Listener *listener : listeners)
    listener->notifyMatchFailure(location, explain);
}

} // namespace mlir::ext::detail
