//===- RegionCleanup.cpp - Simplifying control flow -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/internal/RegionCleanup.h"

#include "mlir_ext/Rewrite/internal/BlockTags.h"
#include "mlir_ext/Rewrite/internal/Liveness.h"
#include "mlir_ext/Support/Fingerprint.h"
#include "mlir_ext/Support/Walk.h"

#include "mlir/IR/Dominance.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Transforms/CSE.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace mlir::ext::detail {

template <typename Body>
static bool attemptOn(Engine &engine, Region &region, Body &&body) {
  Operation *holder = region.getParentOp();
  return engine.attempt(Rewrite::of(Rewrite::Kind::Region, holder), holder,
                        body);
}

static bool holdsFilteredOp(Engine &engine, Block &block) {
  return engine.getConfig().filter && llvm::any_of(block, [&](Operation &top) {
           return !walkOps(&top, [&](Operation *op) {
             return WalkResult(success(engine.passesFilter(op)));
           });
         });
}

/// If each block has a predecessor earlier in the region, all are reachable.
/// That is how they are usually laid out, and one pass shows it.
static bool areAllEnteredFromAbove(Region &region) {
  SmallPtrSet<Block *, 16> awaited = {&region.front()};
  for (Block &block : region) {
    if (!awaited.erase(&block))
      return false;
    if (!block.empty())
      for (BlockOperand &successor : block.back().getBlockOperands())
        awaited.insert(successor.get());
  }
  return true;
}

void eraseUnreachable(Engine &engine, Region &region) {
  if (region.empty() || region.hasOneBlock() || areAllEnteredFromAbove(region))
    return;
  SmallPtrSet<Block *, 32> reached(llvm::from_range,
                                   findReachableBlocks(region));

  bool keepsTags = engine.getConfig().corrections;
  SmallVector<Block *> unreachable;
  for (Block &block : region) {
    if (reached.contains(&block) || (keepsTags && isTagStub(block)))
      continue;
    unreachable.push_back(&block);
  }
  if (unreachable.empty())
    return;
  // The unreachable blocks may use each other's values, so all or none go.
  bool mayErase = llvm::none_of(unreachable, [&](Block *block) {
    return holdsFilteredOp(engine, *block);
  });
  if (!mayErase || !attemptOn(engine, region, [&] {
        for (Block *block : unreachable) {
          if (keepsTags)
            moveTagsToStubs(engine.getRewriter(), *block);
          block->dropAllDefinedValueUses();
          engine.getRewriter().eraseBlock(block);
        }
        return true;
      }))
    engine.getReachability().search(region);
}

static void eraseArguments(RewriterBase &rewriter, Block *block,
                           const BitVector &isDead) {
  for (BlockOperand &edge : block->getUses()) {
    auto branch = cast<BranchOpInterface>(edge.getOwner());
    rewriter.modifyOpInPlace(branch, [&] {
      SuccessorOperands operands =
          branch.getSuccessorOperands(edge.getOperandNumber());
      for (int i = isDead.find_last(); i >= 0; i = isDead.find_prev(i))
        operands.erase(i);
    });
  }
}

static void eraseDeadValues(Engine &engine, Region &region) {
  DeadValues dead = findDeadValues(engine, region);
  if (dead.ops.empty() && dead.arguments.empty())
    return;
  attemptOn(engine, region, [&] {
    for (const auto &[block, isDead] : dead.arguments)
      eraseArguments(engine.getRewriter(), block, isDead);
    for (Operation *op : llvm::reverse(dead.ops)) {
      op->dropAllUses();
      engine.getRewriter().eraseOp(op);
    }
    for (const auto &[block, isDead] : dead.arguments)
      block->eraseArguments(isDead);
    return true;
  });
}

static bool hasRedundantArgument(Block &block) {
  return llvm::any_of(block.getArguments(), [&](BlockArgument argument) {
    Value common;
    for (BlockOperand &edge : block.getUses()) {
      auto branch = dyn_cast<BranchOpInterface>(edge.getOwner());
      Value passed = branch
                         ? branch.getSuccessorOperands(
                               edge.getOperandNumber())[argument.getArgNumber()]
                         : Value();
      if (!passed || (common && passed != common))
        return false;
      common = passed;
    }
    return static_cast<bool>(common);
  });
}

/// A cheap necessary condition for upstream's block merging to do anything.
static bool mayMergeBlocks(Region &region) {
  DenseSet<uint64_t> outlines;
  for (Block &block : llvm::drop_begin(region)) {
    Hasher outline;
    for (Block *successor : block.getSuccessors())
      outline.add(successor);
    for (Operation &op : block)
      outline.add(hashHeader(&op));
    // DenseSet reserves the two largest keys.
    if (!outlines.insert(outline.get() >> 1).second ||
        hasRedundantArgument(block))
      return true;
  }
  return false;
}

/// Puts an equal argument, at an address that is not `taken`, in its place.
static void reallocate(BlockArgument argument, const DenseSet<Value> &taken) {
  Block *block = argument.getOwner();
  unsigned position = argument.getArgNumber();
  BlockArgument fresh = argument;
  unsigned numTries = 0;
  // Each try stays until the end, so that its address does not come up again.
  for (; taken.contains(fresh); ++numTries)
    fresh =
        block->insertArgument(position, argument.getType(), argument.getLoc());
  argument.replaceAllUsesWith(fresh);
  block->eraseArguments(position + 1, numTries);
}

static void mergeBlocks(Engine &engine, Region &region) {
  if (region.hasOneBlock() || !mayMergeBlocks(region) ||
      !engine.getConfig().eraseDeadOps ||
      llvm::any_of(
          region, [&](Block &block) { return holdsFilteredOp(engine, block); }))
    return;
  // The utility erases every unreachable block.
  if (engine.getConfig().corrections && holdsTagStub(region))
    return;
  attemptOn(engine, region, [&] {
    // The utility edits operands without telling the rewriter.
    DenseMap<Operation *, uint64_t> before;
    forEachOp(MutableArrayRef(region),
              [&](Operation *op) { before[op] = fingerprintOp(op); });
    const DenseSet<Value> *known = engine.argumentsAtStart;
    DenseMap<Value, Block *> owners;
    if (known && !known->empty())
      forEachArgument(region, [&](BlockArgument argument) {
        owners[argument] = argument.getOwner();
      });
    if (failed(simplifyRegions(engine.getRewriter(), region,
                               /*mergeBlocks=*/true)))
      return false;
    // No listener hears that an argument is erased. One that keeps results by
    // address, as --int-range-optimizations does, would take a new argument for
    // the old one that stood there.
    SmallVector<BlockArgument> mistakable;
    if (known && !known->empty())
      forEachArgument(region, [&](BlockArgument argument) {
        if (known->contains(argument) &&
            owners.lookup(argument) != argument.getOwner())
          mistakable.push_back(argument);
      });
    for (BlockArgument argument : mistakable)
      reallocate(argument, *known);
    forEachOp(MutableArrayRef(region), [&](Operation *op) {
      if (before.lookup(op) != fingerprintOp(op))
        engine.notifyOperationModified(op);
    });
    return true;
  });
}

void eliminateCommonSubexpressions(Engine &engine, Operation *root) {
  engine.attempt(Rewrite::of(Rewrite::Kind::Region, root), root, [&] {
    DominanceInfo dominance;
    bool changed = false;
    eliminateCommonSubExpressions(engine.getRewriter(), dominance, root,
                                  &changed);
    return changed;
  });
}

void cleanUpRegion(Engine &engine, Region &region) {
  eraseUnreachable(engine, region);
  eraseDeadValues(engine, region);
  if (engine.getConfig().greedy.getRegionSimplificationLevel() ==
      GreedySimplifyRegionLevel::Aggressive)
    mergeBlocks(engine, region);
}

} // namespace mlir::ext::detail
