//===- ProverScopes.cpp - What holds where an op runs ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/internal/Prover.h"

#include "mlir/IR/RegionKindInterface.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

namespace mlir::ext::detail {

/// The guards of regions further out than this are not collected at once, so
/// that a first question costs the same at any depth.
static constexpr size_t kMaxNewRegions = 64;
/// A search for assumptions passes this many ops for each value in reach.
static constexpr size_t kOpsPerReach = 4;
/// A search leaves a note this often, which ends the next one there.
static constexpr size_t kOpsBetweenNotes = 64;

bool Prover::leavesAssumption(Operation *op) {
  auto [it, isNew] = assumingOps.try_emplace(op->getName());
  if (isNew)
    it->second = llvm::any_of(getSources(op), [](const RangeSource &source) {
      return source.describeAssumption != nullptr;
    });
  return it->second;
}

const Prover::Scope *Prover::extendScope(
    const Scope *parent, Operation *op, Operation *holder,
    function_ref<void(const RangeSource &, GuardFacts &)> describe) {
  GuardFacts facts(*this);
  for (const RangeSource &source : getSources(op))
    describe(source, facts);

  Scope scope{parent, {}, parent ? parent->support : 0};
  auto add = [&](ArrayRef<LinearForm> clause) {
    uint64_t support = 0;
    for (const LinearForm &form : clause) {
      if (!form.isKnown() || algebra.getInterval(form).low >= 0)
        return;
      support |= algebra.getSupport(form);
    }
    scope.guards.push_back({Clause(clause), support});
    scope.support |= support;
  };
  llvm::for_each(facts.constraints.rows, add);
  llvm::for_each(facts.constraints.clauses, add);
  if (scope.guards.empty())
    return parent;
  // The regions between an assumption and its loop may yet be inlined.
  while (holder && holder != op && !isa<LoopLikeOpInterface>(holder))
    holder = holder->getParentOp();
  if (isa_and_present<LoopLikeOpInterface>(holder)) {
    scope.loopBegin = getId(&holder->getRegion(0));
    scope.loopEnd = scope.loopBegin + holder->getNumRegions();
  }
  return &scopeStorage.emplace_front(std::move(scope));
}

Block *Prover::findDominator(Block *block) {
  Region *region = block->getParent();
  auto [it, isNew] = branchingRegions.try_emplace(region);
  if (isNew)
    it->second = llvm::hasNItemsOrLess(*region, kOpsPerReach * options.reach);
  if (Block *only = block->getUniquePredecessor())
    return only;
  auto *node = it->second ? dominance.getNode(block) : nullptr;
  return node && node->getIDom() ? node->getIDom()->getBlock() : nullptr;
}

std::optional<unsigned> Prover::findSoleEdge(Block *from, Block *to) {
  std::optional<unsigned> edge;
  for (BlockOperand &use : to->getUses()) {
    Block *source = use.getOwner()->getBlock();
    if (source == from ? edge.has_value() : !dominance.dominates(to, source))
      return std::nullopt;
    if (source == from)
      edge = use.getOperandNumber();
  }
  return edge;
}

const Prover::Scope *Prover::findWayBack(Operation *op,
                                         SmallVectorImpl<Step> &steps) {
  size_t opsLeft = kOpsPerReach * options.reach;
  for (size_t numRegions = 0;
       op && op->getParentOp() && numRegions != kMaxNewRegions;) {
    if (auto it = scopesBefore.find(op); it != scopesBefore.end())
      return it->second;
    steps.push_back({Step::Kind::Arrive, op});
    Region *region = op->getParentRegion();
    // In a graph region, no op comes before another.
    if (opsLeft != 0 && !mayBeGraphRegion(*region)) {
      Operation *earlier = op->getPrevNode();
      for (size_t passed = 1;
           earlier && passed != kOpsBetweenNotes &&
           !leavesAssumption(earlier) && !scopesBefore.contains(earlier);
           ++passed)
        earlier = earlier->getPrevNode();
      Block *block = op->getBlock();
      if (earlier) {
        opsLeft -= std::min<size_t>(
            opsLeft, std::distance(earlier->getIterator(), op->getIterator()));
        steps.push_back({Step::Kind::Pass, earlier});
        op = earlier;
        continue;
      }
      if (Block *dominator =
              block->isEntryBlock() ? nullptr : findDominator(block)) {
        --opsLeft;
        op = &dominator->back();
        if (std::optional<unsigned> edge = findSoleEdge(dominator, block))
          steps.push_back({Step::Kind::Branch, op, *edge});
        continue;
      }
    }
    if (auto it = scopes.find(region); it != scopes.end())
      return it->second;
    op = region->getParentOp();
    steps.push_back({Step::Kind::Enter, op, region->getRegionNumber()});
    if (op->hasTrait<OpTrait::IsIsolatedFromAbove>())
      break;
    ++numRegions;
  }
  return nullptr;
}

const Prover::Scope *Prover::takeStep(const Scope *scope, Step step) {
  Operation *op = step.op;
  switch (step.kind) {
  case Step::Kind::Arrive:
    return scopesBefore[op] = scope;
  case Step::Kind::Pass:
    if (!leavesAssumption(op))
      return scope;
    return extendScope(scope, op, op->getParentOp(),
                       [&](const RangeSource &source, GuardFacts &facts) {
                         if (source.describeAssumption)
                           source.describeAssumption(op, facts);
                       });
  case Step::Kind::Branch:
    return extendScope(scope, op, op->getParentOp(),
                       [&](const RangeSource &source, GuardFacts &facts) {
                         if (source.describeBranch)
                           source.describeBranch(op, step.index, facts);
                       });
  case Step::Kind::Enter:
    Region &region = op->getRegion(step.index);
    // A guard's source may ask about its op, which must not lead back here.
    scopes[&region] = scope;
    scope = extendScope(scope, op, op,
                        [&](const RangeSource &source, GuardFacts &facts) {
                          if (source.describeGuard)
                            source.describeGuard(op, region, facts);
                        });
    return scopes[&region] = scope;
  }
  llvm_unreachable("every kind is handled");
}

const Prover::Scope *Prover::getScope(Operation *at) {
  if (soleSource)
    return nullptr;
  SmallVector<Step, 16> steps;
  const Scope *scope = findWayBack(at, steps);
  for (Step step : llvm::reverse(steps))
    scope = takeStep(scope, step);
  return scope;
}

} // namespace mlir::ext::detail
