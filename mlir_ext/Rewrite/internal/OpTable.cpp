//===- OpTable.cpp - What is known of each op name ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/internal/OpTable.h"

#include "mlir_ext/Rewrite/Features.h"

#include "mlir/IR/RegionKindInterface.h"
#include "mlir/IR/SymbolTable.h"
#include "llvm/ADT/DenseSet.h"

namespace mlir::ext::detail {

using Guard = OpRewriteOverride::Guard;

static Guard requireBoth(Guard first, Guard second) {
  if (!first)
    return second;
  if (!second)
    return first;
  return [first = std::move(first), second = std::move(second)](Operation *op) {
    return first(op) && second(op);
  };
}

OpTable::OpTable(const FrozenRewritePatternSet &patterns,
                 const DriverConfig &config, const UpstreamContract *contract)
    : patterns(patterns), contract(contract),
      options{config.corrections, /*improves=*/!contract,
              /*takesShortcuts=*/!config.checkPredictions, &symbols, &watched},
      mayCutCorners(!contract || !config.greedy.getListener()) {}

OpInfo::Candidate OpTable::makeCandidate(const RewritePattern &pattern,
                                         const Overrides &overrides) const {
  OpInfo::Candidate candidate;
  candidate.pattern = &pattern;
  for (const std::unique_ptr<OpRewriteOverride> &override : overrides.all)
    candidate.guard =
        requireBoth(std::move(candidate.guard), override->getGuard(pattern));
  if (!mayCutCorners)
    return candidate;
  Forecast &forecast = candidate.forecast;
  forecast.needs = Features::getDeclared(pattern);
  for (const std::unique_ptr<OpRewriteOverride> &override : overrides.all)
    forecast.prediction = requireBoth(std::move(forecast.prediction),
                                      override->getPrediction(pattern));
  for (BuiltinOverride *override : overrides.builtin) {
    for (Precondition precondition : override->getPreconditions(&pattern))
      forecast.needs.push_back(Features::of(precondition));
    if (!candidate.shortcut && options.takesShortcuts)
      candidate.shortcut = override->getShortcut(pattern);
  }
  return candidate;
}

void OpTable::addPatterns(OperationName name, OpInfo &info) {
  SmallVector<const RewritePattern *, 16> given;
  const auto &byName = patterns.getOpSpecificNativePatterns();
  if (auto it = byName.find(name); it != byName.end())
    llvm::append_range(given, it->second);
  for (const RewritePattern &pattern : patterns.getMatchAnyOpNativePatterns())
    given.push_back(&pattern);

  auto isKnown = [&](const RewritePattern *pattern) {
    return llvm::any_of(info.overrides.builtin, [&](BuiltinOverride *override) {
      return override->knows(*pattern);
    });
  };
  if (contract) {
    info.showsOrder =
        !mayCutCorners || hasPdl() || !llvm::all_of(given, isKnown);
    // The caller's patterns were collected without ours.
    if (llvm::any_of(given, isKnown))
      addCompanions(name, info, given);
  }
  // At equal benefit, upstream tries an op's own patterns first, in the order
  // in which they were added.
  info.patterns.reserve(given.size());
  for (const RewritePattern *pattern : given) {
    if (pattern->getBenefit().isImpossibleToMatch())
      continue;
    auto place = llvm::partition_point(
        info.patterns, [&](const OpInfo::Candidate &other) {
          return other.pattern->getBenefit() >= pattern->getBenefit();
        });
    info.patterns.insert(place, makeCandidate(*pattern, info.overrides));
  }
}

void OpTable::addCompanions(OperationName name, const OpInfo &info,
                            SmallVectorImpl<const RewritePattern *> &given) {
  RewritePatternSet all(name.getContext());
  for (BuiltinOverride *override : info.overrides.builtin)
    override->addCompanions(all);
  for (std::unique_ptr<RewritePattern> &pattern : all.getNativePatterns())
    if (pattern->getRootKind() == name &&
        llvm::none_of(given, [&](const Pattern *other) {
          return other->getDebugName() == pattern->getDebugName();
        }))
      given.push_back(companions.emplace_back(std::move(pattern)).get());
}

void OpTable::addOverrides(OperationName name, OpInfo &info) const {
  info.overrides = createOverrides(
      name, options,
      contract ? contract->overrides : ArrayRef<BuiltinOverrideFactory>());
  auto &[all, builtin] = info.overrides;
  for (size_t i = 1; i < all.size(); ++i)
    all[i - 1]->nextOverride = all[i].get();
  if (all.empty())
    return;
  // What we know of upstream's folder says nothing of a user's before it.
  if (all.size() != builtin.size()) {
    info.foldForecast.prediction = all.front()->getFoldPrediction();
    return;
  }
  for (BuiltinOverride *override : builtin) {
    info.foldForecast.prediction = requireBoth(
        std::move(info.foldForecast.prediction), override->getFoldPrediction());
    if (!info.dialectFold)
      for (Precondition precondition : override->getPreconditions(nullptr))
        info.foldForecast.needs.push_back(Features::of(precondition));
  }
}

const OpInfo &OpTable::lookUp(OperationName name) {
  std::unique_ptr<OpInfo> &info = infos[name];
  if (info)
    return *info;
  info = std::make_unique<OpInfo>();
  if (Dialect *dialect = name.getDialect())
    info->dialectFold = dialect->getRegisteredInterface<DialectFoldInterface>();
  addOverrides(name, *info);
  addPatterns(name, *info);
  for (uint64_t alternatives : info->foldForecast.needs)
    info->wantedFeatures |= alternatives;
  for (const OpInfo::Candidate &candidate : info->patterns)
    for (uint64_t alternatives : candidate.forecast.needs)
      info->wantedFeatures |= alternatives;
  info->featuresOfUsers = Features::ofProducer(name);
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
