//===- Reachability.cpp - Blocks that a rewrite cut off -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/internal/Reachability.h"

#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/PostOrderIterator.h"

namespace mlir::ext::detail {

SmallVector<Block *> findReachableBlocks(Region &region) {
  llvm::ReversePostOrderTraversal<Block *> order(&region.front());
  return {order.begin(), order.end()};
}

void Reachability::clear() {
  ranks.clear();
  cutOff.clear();
  doubted.clear();
}

void Reachability::forget(Block *block, bool isErased) {
  ranks.erase(block);
  cutOff.erase(block);
  if (isErased)
    doubted.erase(block);
}

void Reachability::search(Region &region) {
  for (Block &block : region)
    ranks.erase(&block);
  for (auto [rank, block] : llvm::enumerate(findReachableBlocks(region)))
    ranks[block] = rank;
  for (Block &block : region) {
    if (ranks.contains(&block))
      cutOff.erase(&block);
    else
      cutOff.insert(&block);
  }
}

void Reachability::recheck(Block *start) {
  // A successor that is erased before its branch leaves a null behind.
  Region *region = start ? start->getParent() : nullptr;
  if (!region)
    return;
  SmallVector<Block *> lost;
  SmallVector<Block *> pending = {start};
  while (!pending.empty()) {
    Block *block = pending.pop_back_val();
    if (cutOff.contains(block) || block->isEntryBlock())
      continue;
    auto rank = ranks.find(block);
    if (rank == ranks.end())
      return search(*region);
    if (llvm::any_of(block->getPredecessors(), [&](Block *predecessor) {
          auto other = ranks.find(predecessor);
          return other != ranks.end() && other->second < rank->second;
        }))
      continue;
    ranks.erase(rank);
    cutOff.insert(block);
    lost.push_back(block);
    llvm::append_range(pending, block->getSuccessors());
  }
  // An edge from outside into these shows that the ranks were misleading.
  for (Block *block : lost)
    for (Block *predecessor : block->getPredecessors())
      if (!cutOff.contains(predecessor))
        return search(*region);
}

bool Reachability::isInCutOffBlock(Operation *op) {
  // Each check is exact, so their order does not matter.
  for (Block *block : std::exchange(doubted, {}))
    recheck(block);
  for (; op && !cutOff.empty(); op = op->getParentOp())
    if (cutOff.contains(op->getBlock()))
      return true;
  return false;
}

} // namespace mlir::ext::detail
