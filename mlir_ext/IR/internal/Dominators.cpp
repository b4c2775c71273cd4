//===- Dominators.cpp - Dominance among blocks ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/IR/internal/Dominators.h"

#include "mlir/IR/Operation.h"

#include <numeric>

namespace mlir::ext::detail {

void Dominators::search(Block *entry) {
  std::vector<std::pair<Block *, unsigned>> pending = {{entry, 0}};
  while (!pending.empty()) {
    auto [block, from] = pending.back();
    pending.pop_back();
    auto [known, isNew] = numbers.try_emplace(block, nodes.size());
    unsigned number = known->second;
    edges.emplace_back(number, from);
    if (!isNew)
      continue;
    nodes.push_back({block, from});
    for (BlockOperand &successor : block->back().getBlockOperands())
      pending.emplace_back(successor.get(), number);
  }
}

std::vector<unsigned> Dominators::findSemidominators() const {
  std::vector<unsigned> semi(nodes.size());
  std::iota(semi.begin(), semi.end(), 0);
  // The least semidominator on the path up to `above`, which is compressed.
  std::vector<unsigned> least = semi;
  std::vector<unsigned> above;
  above.reserve(nodes.size());
  for (const Node &node : nodes)
    above.push_back(node.parent);

  SmallVector<unsigned> path;
  for (auto [node, predecessor] : llvm::reverse(edges)) {
    // The nodes after `node` are done.
    unsigned top = predecessor;
    for (; top > node && above[top] > node; top = above[top])
      path.push_back(top);
    for (; !path.empty(); top = path.pop_back_val()) {
      least[path.back()] = std::min(least[path.back()], least[top]);
      above[path.back()] = above[top];
    }
    semi[node] = least[node] = std::min(
        semi[node], predecessor <= node ? predecessor : least[predecessor]);
  }
  return semi;
}

Dominators::Dominators(Region &region) {
  numbers.reserve(region.getBlocks().size());
  search(&region.front());
  llvm::sort(edges, llvm::less_first());
  std::vector<unsigned> semi = findSemidominators();
  for (unsigned i = 1; i != nodes.size(); ++i)
    while (nodes[i].parent > semi[i])
      nodes[i].parent = nodes[nodes[i].parent].parent;

  // A node comes after its parent. Its interval is first placed within that of
  // the parent, and then among all.
  for (Node &node : llvm::reverse(llvm::drop_begin(nodes))) {
    node.start = nodes[node.parent].size;
    nodes[node.parent].size += node.size;
  }
  for (Node &node : llvm::drop_begin(nodes))
    node.start += nodes[node.parent].start;
}

bool Dominators::dominates(Block *a, Block *b) const {
  auto outer = numbers.find(a);
  auto inner = numbers.find(b);
  if (outer == numbers.end() || inner == numbers.end())
    return inner == numbers.end();
  const Node &node = nodes[outer->second];
  return nodes[inner->second].start - node.start < node.size;
}

} // namespace mlir::ext::detail
