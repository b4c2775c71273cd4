//===- Reachability.h - Blocks that a rewrite cut off -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_INTERNAL_REACHABILITY_H
#define MLIR_EXT_REWRITE_INTERNAL_REACHABILITY_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace mlir::ext::detail {

/// The blocks that the entry of `region` leads to, in reverse post-order.
SmallVector<Block *> findReachableBlocks(Region &region);

/// Knows which blocks have become unreachable. Their ops may come to use their
/// own results, which patterns do not expect, so the driver leaves them alone.
///
/// A search of the region after each folded branch would take quadratic time.
/// Instead each reachable block has a rank, and a predecessor of a lower rank
/// shows that it still is reachable. Only an irreducible loop or a new block
/// leads to another search.
class Reachability {
public:
  void clear();

  /// Call before `branch` is edited or erased.
  void noteEdgesMayGo(Operation *branch) {
    if (LLVM_UNLIKELY(branch->getNumSuccessors() != 0))
      doubted.insert_range(branch->getSuccessors());
  }

  /// Call when `block` is inserted, moved or erased.
  void forget(Block *block, bool isErased);

  /// Finds the unreachable blocks of `region` afresh.
  void search(Region &region);

  /// Call only between rewrites.
  bool isCutOff(Operation *op) {
    return LLVM_UNLIKELY(!doubted.empty() || !cutOff.empty()) &&
           isInCutOffBlock(op);
  }

private:
  bool isInCutOffBlock(Operation *op);
  void recheck(Block *start);

  /// The positions of reachable blocks in a reverse post-order of their region.
  DenseMap<Block *, unsigned> ranks;
  DenseSet<Block *> cutOff;
  /// Blocks that may have lost a predecessor since they were last checked.
  SmallPtrSet<Block *, 4> doubted;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_INTERNAL_REACHABILITY_H
