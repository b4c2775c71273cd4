//===- Liveness.cpp - Values that only feed each other --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/internal/Liveness.h"

#include "mlir/IR/RegionKindInterface.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"

namespace mlir::ext::detail {
namespace {

/// Follows uses forwards from the candidates until they reach an effect, then
/// spreads liveness back along the way it came. An op is represented by its
/// first result.
class LivenessSearch {
public:
  LivenessSearch(Engine &engine, Region &region)
      : engine(engine), region(region) {}

  unsigned addCandidate(Value value) {
    auto [it, isNew] = indices.try_emplace(value, nodes.size());
    if (isNew)
      nodes.push_back({value});
    return it->second;
  }

  bool mayErase(Operation *op) {
    return engine.getConfig().eraseDeadOps &&
           op->getParentRegion() == &region && op->getNumResults() != 0 &&
           engine.getSimplifier().isRemovable(op);
  }

  DeadValues run();

private:
  struct Node {
    Value value;
    bool isLive = false;
    SmallVector<unsigned, 2> sources = {};
  };

  bool isRemovableArgument(BlockArgument argument);
  Value getDependent(OpOperand &use);
  void expand(unsigned index);

  Engine &engine;
  Region &region;
  SmallVector<Node, 0> nodes;
  DenseMap<Value, unsigned> indices;
};

} // namespace

bool LivenessSearch::isRemovableArgument(BlockArgument argument) {
  return llvm::all_of(argument.getOwner()->getUses(), [&](BlockOperand &edge) {
    auto branch = dyn_cast<BranchOpInterface>(edge.getOwner());
    return branch && engine.passesFilter(branch) &&
           !branch.getSuccessorOperands(edge.getOperandNumber())
                .isOperandProduced(argument.getArgNumber());
  });
}

/// The value whose liveness decides that of `use`, or null if it is live.
Value LivenessSearch::getDependent(OpOperand &use) {
  Operation *user = use.getOwner();
  if (user->getNumSuccessors() == 0)
    return mayErase(user) ? user->getResult(0) : Value();
  auto branch = dyn_cast<BranchOpInterface>(user);
  if (!branch || user->getParentRegion() != &region)
    return {};
  return branch.getSuccessorBlockArgument(use.getOperandNumber())
      .value_or(BlockArgument());
}

/// The counter of a loop is compared for a branch. To see that is much quicker
/// than to follow all that is computed from it.
static bool steersBranch(Value argument) {
  auto isCondition = [](OpOperand &use) {
    auto branch = use.getOwner()->getNumSuccessors() > 1
                      ? dyn_cast<BranchOpInterface>(use.getOwner())
                      : nullptr;
    return branch && !branch.getSuccessorBlockArgument(use.getOperandNumber());
  };
  Block *block = argument.getParentBlock();
  Operation *test = block->empty() ? nullptr : block->back().getPrevNode();
  return test && llvm::is_contained(test->getOperands(), argument) &&
         llvm::any_of(test->getUses(), isCondition);
}

void LivenessSearch::expand(unsigned index) {
  Value value = nodes[index].value;
  SmallVector<Value> dependents;
  auto reachesEffect = [&](auto uses) {
    return llvm::any_of(uses, [&](OpOperand &use) {
      return !dependents.emplace_back(getDependent(use));
    });
  };
  auto argument = dyn_cast<BlockArgument>(value);
  nodes[index].isLive =
      argument ? steersBranch(argument) || reachesEffect(value.getUses()) ||
                     !isRemovableArgument(argument)
               : reachesEffect(value.getDefiningOp()->getUses());
  if (nodes[index].isLive)
    return;
  for (Value dependent : dependents) {
    unsigned target = addCandidate(dependent);
    nodes[target].sources.push_back(index);
  }
}

DeadValues LivenessSearch::run() {
  SmallVector<unsigned> live;
  for (unsigned index = 0; index != nodes.size(); ++index) {
    expand(index);
    if (nodes[index].isLive)
      live.push_back(index);
  }
  while (!live.empty())
    for (unsigned source : nodes[live.pop_back_val()].sources)
      if (!std::exchange(nodes[source].isLive, true))
        live.push_back(source);

  DeadValues dead;
  for (const Node &node : nodes) {
    if (node.isLive)
      continue;
    if (auto argument = dyn_cast<BlockArgument>(node.value)) {
      BitVector &isDead = dead.arguments[argument.getOwner()];
      isDead.resize(argument.getOwner()->getNumArguments());
      isDead.set(argument.getArgNumber());
    } else {
      dead.ops.push_back(node.value.getDefiningOp());
    }
  }
  return dead;
}

DeadValues findDeadValues(Engine &engine, Region &region) {
  LivenessSearch search(engine, region);
  for (Block &block : llvm::drop_begin(region))
    for (Value argument : block.getArguments())
      if (!steersBranch(argument))
        search.addCandidate(argument);
  if (mayBeGraphRegion(region))
    for (Operation &op : region.getOps())
      if (search.mayErase(&op))
        search.addCandidate(op.getResult(0));
  return search.run();
}

} // namespace mlir::ext::detail
