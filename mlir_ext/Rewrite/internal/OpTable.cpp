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
                 const DriverConfig &config, const DriverRules &rules)
    : patterns(patterns), rules(rules),
      options{config.corrections,
              config.accelerators,
              rules.improves,
              /*takesShortcuts=*/!config.checkPredictions,
              &symbols,
              &watched} {}

OpInfo::Candidate OpTable::makeCandidate(const RewritePattern &pattern,
                                         const Overrides &overrides) const {
  OpInfo::Candidate candidate;
  candidate.pattern = &pattern;
  for (const std::unique_ptr<OpRewriteOverride> &override : overrides.all)
    candidate.guard =
        requireBoth(std::move(candidate.guard), override->getGuard(pattern));
  for (BuiltinOverride *override : overrides.builtin)
    candidate.guard =
        requireBoth(std::move(candidate.guard), override->getDryRun(pattern));
  if (!rules.skipsAttempts)
    return candidate;
  Prefilter &prefilter = candidate.prefilter;
  prefilter.preconditions = Features::getDeclared(pattern);
  for (const std::unique_ptr<OpRewriteOverride> &override : overrides.all)
    prefilter.prediction = requireBoth(std::move(prefilter.prediction),
                                       override->getPrediction(pattern));
  for (BuiltinOverride *override : overrides.builtin) {
    for (Precondition precondition : override->getPreconditions(&pattern))
      prefilter.preconditions.push_back(Features::of(precondition));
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
  info.hasVisibleOrder =
      !rules.delaysAllAncestors &&
      (!rules.skipsAttempts || hasPdl() || !llvm::all_of(given, isKnown));
  if (!rules.hasFallbackPatterns && llvm::any_of(given, isKnown))
    addFallbackPatterns(name, info, given);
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
  for (BuiltinOverride *override : info.overrides.builtin)
    if (auto [pattern, guard] = override->createRepair(name); pattern)
      info.patterns.insert(info.patterns.begin(),
                           {Prefilter(),
                            ownPatterns.emplace_back(std::move(pattern)).get(),
                            std::move(guard), nullptr});
}

void OpTable::addFallbackPatterns(
    OperationName name, const OpInfo &info,
    SmallVectorImpl<const RewritePattern *> &given) {
  RewritePatternSet all(name.getContext());
  for (BuiltinOverride *override : info.overrides.builtin)
    override->addFallbackPatterns(all);
  for (std::unique_ptr<RewritePattern> &pattern : all.getNativePatterns())
    if (pattern->getRootKind() == name &&
        llvm::none_of(given, [&](const Pattern *other) {
          return other->getDebugName() == pattern->getDebugName();
        }))
      given.push_back(ownPatterns.emplace_back(std::move(pattern)).get());
}

void OpTable::addOverrides(OperationName name, OpInfo &info) const {
  info.overrides = createOverrides(name, options, rules.overrides);
  auto &[all, builtin] = info.overrides;
  for (size_t i = 1; i < all.size(); ++i)
    all[i - 1]->nextOverride = all[i].get();
  if (all.empty())
    return;
  // What we know of upstream's folder says nothing of a user's before it.
  if (all.size() != builtin.size()) {
    info.foldPrefilter.prediction = all.front()->getFoldPrediction();
    return;
  }
  for (BuiltinOverride *override : builtin) {
    info.foldPrefilter.prediction =
        requireBoth(std::move(info.foldPrefilter.prediction),
                    override->getFoldPrediction());
    if (!info.dialectFold)
      for (Precondition precondition : override->getPreconditions(nullptr))
        info.foldPrefilter.preconditions.push_back(Features::of(precondition));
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
  for (uint64_t alternatives : info->foldPrefilter.preconditions)
    info->wantedFeatures |= alternatives;
  for (const OpInfo::Candidate &candidate : info->patterns)
    for (uint64_t alternatives : candidate.prefilter.preconditions)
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
