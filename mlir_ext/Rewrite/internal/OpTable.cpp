//===- OpTable.cpp - What is known of each op name ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/internal/OpTable.h"

#include "mlir_ext/Rewrite/OverrideTable.h"
#include "mlir_ext/Support/Compatibility.h"

#include "mlir/IR/RegionKindInterface.h"
#include "mlir/IR/SymbolTable.h"
#include "llvm/ADT/DenseSet.h"

namespace mlir::ext::detail {

using Guard = OpRewriteOverride::Guard;

static Guard requireBoth(Guard first, Guard second) {
  if (!first || !second)
    return first ? first : second;
  return [first = std::move(first), second = std::move(second)](Operation *op) {
    return first(op) && second(op);
  };
}

void OpTable::addPatterns(OperationName name, OpInfo &info) const {
  // At equal benefit, upstream tries an op's own patterns first, in the order
  // in which they were added.
  auto add = [&](const RewritePattern &pattern) {
    if (pattern.getBenefit().isImpossibleToMatch())
      return;
    auto *place = llvm::partition_point(
        info.patterns, [&](const OpInfo::Candidate &other) {
          return other.pattern->getBenefit() >= pattern.getBenefit();
        });
    OpInfo::Candidate candidate{&pattern, nullptr, nullptr};
    for (const std::unique_ptr<OpRewriteOverride> &override : info.overrides) {
      candidate.guard =
          requireBoth(std::move(candidate.guard), override->getGuard(pattern));
      candidate.prediction = requireBoth(std::move(candidate.prediction),
                                         override->getPrediction(pattern));
    }
    info.patterns.insert(place, std::move(candidate));
  };
  const auto &byName = patterns.getOpSpecificNativePatterns();
  if (auto it = byName.find(name); it != byName.end())
    for (const RewritePattern *pattern : it->second)
      add(*pattern);
  for (const RewritePattern &pattern : patterns.getMatchAnyOpNativePatterns())
    add(pattern);
}

const OpInfo &OpTable::lookUp(OperationName name) {
  std::unique_ptr<OpInfo> &info = infos[name];
  if (info)
    return *info;
  info = std::make_unique<OpInfo>();
  if (Dialect *dialect = name.getDialect())
    info->dialectFold = dialect->getRegisteredInterface<DialectFoldInterface>();
  info->overrides = createOverrides(name);
  for (size_t i = 1; i < info->overrides.size(); ++i)
    info->overrides[i - 1]->nextOverride = info->overrides[i].get();
  if (!info->overrides.empty())
    info->foldPrediction = info->overrides.front()->getFoldPrediction();
  addPatterns(name, *info);
  info->effects = name.getInterface<MemoryEffectOpInterface>();
  info->isConstant = name.hasTrait<OpTrait::ConstantLike>();
  info->isPinned = name.mightHaveTrait<OpTrait::IsTerminator>() ||
                   name.hasInterface<SymbolOpInterface>();
  info->hasRecursiveEffects =
      name.hasTrait<OpTrait::HasRecursiveMemoryEffects>();
  info->mayBeIsolated = name.mightHaveTrait<OpTrait::IsIsolatedFromAbove>();
  info->mayHaveGraphRegions = name.mightHaveInterface<RegionKindInterface>();
  return *info;
}

PatternApplicator &OpTable::getPdlApplicator() {
  if (pdlApplicator)
    return *pdlApplicator;
  DenseSet<const Pattern *> native;
  for (const auto &entry : patterns.getOpSpecificNativePatterns())
    native.insert_range(entry.second);
  for (const RewritePattern &pattern : patterns.getMatchAnyOpNativePatterns())
    native.insert(&pattern);
  pdlApplicator = std::make_unique<PatternApplicator>(patterns);
  pdlApplicator->applyCostModel([&](const Pattern &pattern) {
    return native.contains(&pattern) ? PatternBenefit::impossibleToMatch()
                                     : pattern.getBenefit();
  });
  return *pdlApplicator;
}

} // namespace mlir::ext::detail
