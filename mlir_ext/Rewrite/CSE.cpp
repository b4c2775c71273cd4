//===- CSE.cpp - Common subexpression elimination -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/CSE.h"

#include "mlir_ext/Support/Fingerprint.h"
#include "mlir_ext/Support/Walk.h"

#include "mlir/IR/RegionKindInterface.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace mlir::ext {
namespace {
using detail::Hasher;

/// The ops that a later one may be replaced with, innermost last. Each is
/// hashed once, and leaving a scope only unlinks its entries.
class AvailableOps {
public:
  struct Entry {
    Operation *op;
    uint64_t hash;
    /// How many ops with effects its block had before it.
    size_t numEffectsBefore;
    /// One more than the position of the next older entry in its bucket.
    size_t older = 0;
  };

  static uint64_t hash(Operation *op) {
    Hasher hasher;
    hasher.add(detail::hashHeader(op));
    // A sum, as the op may be commutative.
    uint64_t operands = 0;
    uint64_t weight = 1;
    bool commutes =
        op->getNumOperands() > 1 && op->hasTrait<OpTrait::IsCommutative>();
    for (OpOperand &operand : op->getOpOperands()) {
      operands +=
          weight * Hasher().add(operand.get().getAsOpaquePointer()).get();
      weight += commutes ? 0 : 2;
    }
    return hasher.add(operands).get();
  }

  /// The newest equivalent of `op` among the entries from `first` on, or null.
  const Entry *find(Operation *op, uint64_t hash, size_t first) {
    for (size_t i = getBucket(hash); i > first; i = entries[i - 1].older)
      if (const Entry &entry = entries[i - 1];
          entry.hash == hash &&
          (entry.op == op ||
           OperationEquivalence::isEquivalentTo(
               op, entry.op, OperationEquivalence::IgnoreLocations)))
        return &entry;
    return nullptr;
  }

  void push(const Entry &entry) {
    entries.push_back(entry);
    size_t firstUnlinked = entries.size() - 1;
    if (2 * entries.size() > buckets.size()) {
      buckets.assign(4 * buckets.size(), 0);
      firstUnlinked = 0;
    }
    for (size_t i = firstUnlinked; i != entries.size(); ++i)
      entries[i].older = std::exchange(getBucket(entries[i].hash), i + 1);
  }

  void truncate(size_t size) {
    for (; entries.size() != size; entries.pop_back())
      getBucket(entries.back().hash) = entries.back().older;
  }

  size_t size() const { return entries.size(); }

private:
  size_t &getBucket(uint64_t hash) {
    return buckets[hash & (buckets.size() - 1)];
  }

  std::vector<Entry> entries;
  std::vector<size_t> buckets = std::vector<size_t>(64);
};

/// The ops of one block that have effects. Each is asked at most once whether
/// it writes, and only if it stands between two equal reads.
class Effects {
public:
  void add(Operation *op) { unasked.emplace_back(op, ++count); }
  size_t size() const { return count; }

  /// Whether an op after the first `numSkipped` may write.
  bool mayWriteAfter(size_t numSkipped) {
    while (lastWriter <= numSkipped && !unasked.empty() &&
           unasked.back().second > numSkipped) {
      auto [op, number] = unasked.pop_back_val();
      auto effects = getEffectsRecursively(op);
      if (!effects || llvm::any_of(*effects, [](const auto &effect) {
            return isa<MemoryEffects::Write>(effect.getEffect());
          }))
        lastWriter = number;
    }
    return lastWriter > numSkipped;
  }

private:
  /// They are numbered from 1.
  SmallVector<std::pair<Operation *, size_t>, 0> unasked;
  size_t count = 0;
  size_t lastWriter = 0;
};

class Eliminator {
public:
  explicit Eliminator(DominanceInfo &dominance) : dominance(dominance) {}

  CSECounts run(Operation *root);

private:
  /// A block, and then the blocks that it immediately dominates.
  struct Scope {
    Block *block;
    /// Null in a region of one block.
    DominanceInfoNode *node;
    bool isGraph;
    /// The entries before this are outside an isolated op.
    size_t firstVisible;
    size_t numOuterEntries;
    Operation *current = nullptr;
    unsigned numRegionsDone = 0;
    /// Whether `current` holds an op that stays for its effects. That spares a
    /// look into each loop of a nest.
    bool holdsEffect = false;
    unsigned numChildrenDone = 0;
    Effects effects = {};
  };

  void enter(Block *block, DominanceInfoNode *node, bool isGraph,
             size_t firstVisible);
  void enter(Region &region, size_t firstVisible);
  void advance();
  void simplify(Operation *op, Scope &scope);
  void replace(Operation *op, Operation *earlier, const Scope &scope);

  DominanceInfo &dominance;
  AvailableOps available;
  std::vector<Scope> scopes;
  /// They are erased last, so an op that only they use stays, as upstream's
  /// does.
  std::vector<Operation *> doomed;
  CSECounts counts;
};

} // namespace

void Eliminator::enter(Block *block, DominanceInfoNode *node, bool isGraph,
                       size_t firstVisible) {
  scopes.push_back({block, node, isGraph, firstVisible, available.size(),
                    detail::getNextOp(nullptr, block)});
}

void Eliminator::enter(Region &region, size_t firstVisible) {
  if (region.hasOneBlock())
    enter(&region.front(), nullptr, mayBeGraphRegion(region), firstVisible);
  else if (!region.empty())
    enter(&region.front(), dominance.getRootNode(&region), /*isGraph=*/false,
          firstVisible);
}

void Eliminator::advance() {
  Scope &scope = scopes.back();
  while (Operation *op = scope.current) {
    if (scope.numRegionsDone != op->getNumRegions()) {
      bool isIsolated = op->mightHaveTrait<OpTrait::IsIsolatedFromAbove>();
      enter(op->getRegion(scope.numRegionsDone++),
            isIsolated ? available.size() : scope.firstVisible);
      return;
    }
    simplify(op, scope);
    scope.current = detail::getNextOp(op, scope.block);
    scope.numRegionsDone = 0;
  }
  if (scope.node && scope.numChildrenDone != scope.node->getNumChildren()) {
    DominanceInfoNode *child =
        *std::next(scope.node->begin(), scope.numChildrenDone++);
    enter(child->getBlock(), child, /*isGraph=*/false, scope.firstVisible);
    return;
  }
  available.truncate(scope.numOuterEntries);
  scopes.pop_back();
}

void Eliminator::simplify(Operation *op, Scope &scope) {
  if (op == &scope.block->back() && op->hasTrait<OpTrait::IsTerminator>())
    return;
  bool hasEffect = std::exchange(scope.holdsEffect, false) &&
                   op->hasTrait<OpTrait::HasRecursiveMemoryEffects>();
  bool isFree = !hasEffect && isMemoryEffectFree(op);
  bool isDead = !hasEffect && op->use_empty() && isOpTriviallyDead(op);
  if (!isFree && !isDead && op->use_empty() && !scope.node &&
      scopes.size() > 1 && op->isRegistered() && !isa<SymbolOpInterface>(op))
    scopes.end()[-2].holdsEffect = true;
  size_t numEffectsBefore = scope.effects.size();
  if (isDead) {
    doomed.push_back(op);
    ++counts.numDead;
  } else if (llvm::all_of(op->getRegions(),
                          [](Region &region) {
                            return region.empty() || region.hasOneBlock();
                          }) &&
             (isFree || hasSingleEffect<MemoryEffects::Read>(op))) {
    uint64_t hash = AvailableOps::hash(op);
    const auto *earlier = available.find(op, hash, scope.firstVisible);
    if (earlier &&
        (isFree || (earlier->op->getBlock() == scope.block &&
                    !scope.effects.mayWriteAfter(earlier->numEffectsBefore))))
      replace(op, earlier->op, scope);
    else
      available.push({op, hash, numEffectsBefore});
  }
  if (!isFree)
    scope.effects.add(op);
}

void Eliminator::replace(Operation *op, Operation *earlier,
                         const Scope &scope) {
  if (scope.isGraph) {
    // A user may come first here. Its hash has to stay as it is.
    op->replaceUsesWithIf(earlier->getResults(), [&](OpOperand &use) {
      Operation *user = use.getOwner();
      return !available.find(user, AvailableOps::hash(user),
                             scope.firstVisible);
    });
  } else {
    op->replaceAllUsesWith(earlier->getResults());
  }
  if (op->use_empty())
    doomed.push_back(op);
  if (isa<UnknownLoc>(earlier->getLoc()))
    earlier->setLoc(op->getLoc());
  ++counts.numReplaced;
}

CSECounts Eliminator::run(Operation *root) {
  for (Region &region : root->getRegions()) {
    enter(region, /*firstVisible=*/0);
    while (!scopes.empty())
      advance();
  }
  // It knows regions by their addresses, which are about to be free.
  if (llvm::any_of(doomed, [](Operation *op) { return op->getNumRegions(); }))
    dominance.invalidate();
  for (Operation *op : doomed)
    op->erase();
  counts.changed = !doomed.empty();
  return counts;
}

CSECounts eliminateCommonSubexpressions(Operation *root,
                                        DominanceInfo &dominance) {
  return Eliminator(dominance).run(root);
}

namespace {
struct CSEPass final : PassWrapper<CSEPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CSEPass)

  CSEPass() = default;
  CSEPass(const CSEPass &other) : PassWrapper(other) {}

  StringRef getName() const override { return "CSE"; }
  StringRef getArgument() const override { return "cse"; }
  StringRef getDescription() const override {
    return "Replace ops with equal ones that come before them";
  }

  void runOnOperation() override {
    CSECounts counts = eliminateCommonSubexpressions(
        getOperation(), getAnalysis<DominanceInfo>());
    // An MLIR without assertions leaves its statistics uninitialized, whatever
    // our own build has.
    if (LLVM_ENABLE_ABI_BREAKING_CHECKS || LLVM_FORCE_ENABLE_STATS) {
      numReplaced += counts.numReplaced;
      numDead += counts.numDead;
    }
    if (counts.changed)
      markAnalysesPreserved<DominanceInfo, PostDominanceInfo>();
    else
      markAllAnalysesPreserved();
  }

  Statistic numReplaced{this, "num-cse'd", "Ops replaced with equal ones"};
  Statistic numDead{this, "num-dce'd", "Unused ops erased"};
};
} // namespace

std::unique_ptr<Pass> createCSEPass() { return std::make_unique<CSEPass>(); }

} // namespace mlir::ext
