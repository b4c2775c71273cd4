//===- Dominators.h - Dominance among blocks --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_IR_INTERNAL_DOMINATORS_H
#define MLIR_EXT_IR_INTERNAL_DOMINATORS_H

#include "mlir/IR/Region.h"

namespace mlir::ext::detail {

/// The dominator tree of one region, by the Semi-NCA algorithm (Georgiadis,
/// 2005). It only answers whether one block dominates another, and so needs a
/// few arrays where MLIR's allocates for each block.
class Dominators {
public:
  /// Every successor has to be in `region`.
  explicit Dominators(Region &region);

  /// As in MLIR, every block dominates one that cannot be reached.
  bool dominates(Block *a, Block *b) const;

private:
  /// Blocks go by the order in which a depth-first search meets them.
  struct Node {
    Block *block;
    /// In the search at first, and then in the dominator tree.
    unsigned parent;
    /// The node and those that it dominates are an interval of this length.
    unsigned size = 1;
    unsigned start = 0;
  };

  void search(Block *entry);
  std::vector<unsigned> findSemidominators() const;

  std::vector<Node> nodes;
  DenseMap<Block *, unsigned> numbers;
  /// From a block to its predecessor.
  std::vector<std::pair<unsigned, unsigned>> edges;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_IR_INTERNAL_DOMINATORS_H
