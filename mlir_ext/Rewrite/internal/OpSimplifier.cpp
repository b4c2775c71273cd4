//===- OpSimplifier.cpp - Erases, folds or matches an op ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/internal/OpSimplifier.h"

#include "mlir_ext/Rewrite/Features.h"
#include "mlir_ext/Rewrite/FoldGuards.h"
#include "mlir_ext/Rewrite/NarrowFold.h"
#include "mlir_ext/Rewrite/internal/Engine.h"
#include "mlir_ext/Support/Compatibility.h"
#include "mlir_ext/Support/Fingerprint.h"

#include "mlir/IR/Matchers.h"
#include "llvm/Support/Debug.h"

#define DEBUG_TYPE "ext-driver"

namespace mlir::ext::detail {

OpSimplifier::OpSimplifier(Engine &engine)
    : engine(engine), table(engine.getTable()), config(engine.getConfig()),
      deadOps(table, config) {}

template <typename Attempt>
bool OpSimplifier::runUnlessPredicted(bool isPredictedToFail, Rewrite rewrite,
                                      Operation *op, Attempt &&attempt) {
  if (isPredictedToFail && LLVM_LIKELY(!config.checkPredictions)) {
    LLVM_DEBUG(llvm::dbgs() << "  " << rewrite.getName() << ": skipped\n");
    return false;
  }
  ranOpaqueCode = true;
  Location location = op->getLoc();
  bool isOver = attempt();
  LLVM_DEBUG(llvm::dbgs() << "  " << rewrite.getName()
                          << (isOver ? ": applied\n" : ": failed\n"));
  if (isOver && isPredictedToFail && !engine.getWatchdog().isHalted()) {
    emitError(location) << rewrite.getName()
                        << " was predicted to fail, but succeeded";
    engine.getWatchdog().halt();
  }
  return isOver;
}

uint64_t OpSimplifier::findFeatures(Operation *op, uint64_t wanted) {
  uint64_t features =
      wanted & Features::kOwn ? Features::findOwn(op, wanted) : 0;
  if (wanted & ~Features::kOwn)
    for (OpOperand &operand : op->getOpOperands())
      if (auto result = dyn_cast<OpResult>(operand.get()))
        features |= table.get(result.getOwner()).featuresOfUsers;
  return features;
}

bool OpSimplifier::visit(Operation *op) {
  const OpInfo &info = table.get(op);
  if (eraseIfDead(op, info))
    return false;
  if (NarrowIndex &narrow = engine.getNarrowIndex();
      LLVM_UNLIKELY(narrow.getWidth(op) != 0) && narrow.readsExcessBits(op))
    return true;
  ranOpaqueCode = table.hasPdl() ||
                  info.overrides.all.size() != info.overrides.builtin.size();
  uint64_t features = findFeatures(op, info.wantedFeatures);
  // A constant would fold to itself for ever.
  Folding folding = Folding::Declined;
  if (config.greedy.isFoldingEnabled() && !info.isConstant) {
    Rewrite rewrite = Rewrite::of(Rewrite::Kind::Fold, op);
    runUnlessPredicted(info.foldPrefilter.rejects(op, features), rewrite, op,
                       [&] {
                         return engine.attempt(rewrite, op, [&] {
                           folding = fold(op, info);
                           return folding == Folding::Done;
                         });
                       });
  }
  if (folding == Folding::Declined && !engine.getWatchdog().isHalted() &&
      (!info.patterns.empty() || table.hasPdl()))
    match(op, info, features);
  return ranOpaqueCode;
}

bool OpSimplifier::eraseIfDead(Operation *op) {
  return eraseIfDead(op, table.get(op));
}

bool OpSimplifier::eraseIfDead(Operation *op, const OpInfo &info) {
  if (!config.eraseDeadOps || info.isPinned || !op->use_empty() ||
      !deadOps.isRemovable(op, info))
    return false;
  return engine.attempt(Rewrite::of(Rewrite::Kind::Erasure, op), op, [&] {
    engine.getRewriter().eraseOp(op);
    return true;
  });
}

Attribute OpSimplifier::getConstantValue(Operation *producer) {
  if (!producer || !table.get(producer).isConstant)
    return {};
  size_t slot =
      DenseMapInfo<Operation *>::getHashValue(producer) % knownConstants.size();
  KnownConstant &known = knownConstants[slot];
  if (known.op != producer || known.version != constantsVersion) {
    known = {producer, constantsVersion, {}};
    matchPattern(producer, m_Constant(&known.value));
  }
  return known.value;
}

OpSimplifier::Folding OpSimplifier::fold(Operation *op, const OpInfo &info) {
  SmallVector<Operation *, 8> producers;
  SmallVector<Attribute, 8> constants;
  bool hasConstant = false;
  for (OpOperand &operand : op->getOpOperands()) {
    producers.push_back(operand.get().getDefiningOp());
    constants.push_back(getConstantValue(producers.back()));
    hasConstant |= static_cast<bool>(constants.back());
  }
  if (hasConstant && config.corrections)
    screenConstants(op, constants);
  // In a graph region, a fold to the op's own result looks like one in place.
  bool usesItself = llvm::is_contained(producers, op);
  uint64_t before = usesItself ? fingerprintOp(op) : 0;
  SmallVector<OpFoldResult, 4> results;
  // The two hooks are those of `Operation::fold`, which would look up the
  // dialect's each time.
  auto runFolder = [&](Operation *target, ArrayRef<Attribute> values,
                       SmallVectorImpl<OpFoldResult> &found) {
    if (!info.overrides.all.empty())
      return info.overrides.all.front()->fold(target, values, found);
    return success(succeeded(runOwnFolder(target, values, found)) ||
                   (info.dialectFold &&
                    succeeded(info.dialectFold->fold(target, values, found))));
  };
  unsigned width = engine.getNarrowIndex().getWidth(op);
  if (failed(LLVM_LIKELY(width == 0)
                 ? runFolder(op, constants, results)
                 : foldAtWidth(width, op, constants, results, runFolder)))
    return Folding::Declined;
  if (!results.empty() && ((config.corrections && !fitsResults(op, results)) ||
                           !replaceWithFoldResults(op, results)))
    return Folding::Declined;
  if (results.empty() && usesItself && before == fingerprintOp(op))
    return Folding::GaveItself;
  // A fold can drop uses of the op without telling anyone.
  for (auto [index, producer] : llvm::enumerate(producers))
    if (producer != op && (index >= op->getNumOperands() ||
                           op->getOperand(index).getDefiningOp() != producer))
      engine.getScheduler().defer(producer);
  if (op->getNumSuccessors() != 0)
    engine.getReachability().search(*op->getParentRegion());
  if (results.empty())
    engine.notifyOperationModified(op);
  else
    engine.getRewriter().eraseOp(op);
  return Folding::Done;
}

/// Fails, with the IR as it was, if a constant cannot be materialized.
bool OpSimplifier::replaceWithFoldResults(Operation *op,
                                          ArrayRef<OpFoldResult> results) {
  assert(results.size() == op->getNumResults() &&
         "a folder gives all results or none");
  PatternRewriter &rewriter = engine.getRewriter();
  rewriter.setInsertionPoint(op);
  SmallVector<Value, 4> values;
  SmallVector<Operation *, 4> constants;
  for (auto [result, type] : llvm::zip_equal(results, op->getResultTypes())) {
    auto value = dyn_cast<Value>(result);
    if (!value) {
      Operation *constant = op->getDialect()->materializeConstant(
          rewriter, cast<Attribute>(result), type, op->getLoc());
      if (!constant)
        break;
      constants.push_back(constant);
      value = constant->getResult(0);
    }
    // In a graph region, an op can be its own producer.
    if (value.getDefiningOp() == op)
      break;
    values.push_back(value);
  }
  if (values.size() != results.size()) {
    for (Operation *constant : constants)
      rewriter.eraseOp(constant);
    return false;
  }
  rewriter.replaceAllOpUsesWith(op, values);
  return true;
}

template <typename Body>
bool OpSimplifier::attemptPattern(const Pattern &pattern, Operation *op,
                                  Body &&body) {
  bool applied = engine.attempt(Rewrite::of(pattern), op, [&] {
    RewriterBase::Listener *listener = config.greedy.getListener();
    if (listener)
      listener->notifyPatternBegin(pattern, op);
    engine.getRewriter().setInsertionPoint(op);
    LogicalResult result = body();
    if (listener)
      listener->notifyPatternEnd(pattern, result);
    return succeeded(result);
  });
  numPatternRewrites += applied;
  return applied || engine.getWatchdog().isHalted();
}

LogicalResult OpSimplifier::apply(const OpInfo::Candidate &candidate,
                                  Operation *op) {
  PatternRewriter &rewriter = engine.getRewriter();
  auto run = [&] {
    std::optional<LogicalResult> result =
        candidate.shortcut
            ? candidate.shortcut(*candidate.pattern, op, rewriter)
            : std::nullopt;
    return result ? *result : candidate.pattern->matchAndRewrite(op, rewriter);
  };
  if (LLVM_LIKELY(!engine.hasActionHandler()))
    return run();
  // Keeps the debug counters that users have for upstream's driver working.
  LogicalResult result = failure();
  rewriter.getContext()->executeAction<ApplyPatternAction>(
      [&] { result = run(); }, {op}, *candidate.pattern);
  return result;
}

void OpSimplifier::match(Operation *op, const OpInfo &info, uint64_t features) {
  PatternRewriter &rewriter = engine.getRewriter();
  // Declining every PDL match lists them, best first, so that they can take
  // their turns among the native patterns.
  SmallVector<const Pattern *, 2> pdlMatches;
  if (table.hasPdl())
    (void)table.getPdlApplicator().matchAndRewrite(
        op, rewriter, [&](const Pattern &pattern) {
          pdlMatches.push_back(&pattern);
          return false;
        });
  ArrayRef<const Pattern *> pdlLeft = pdlMatches;
  auto tryNextPdl = [&] {
    const Pattern *wanted = pdlLeft.front();
    pdlLeft = pdlLeft.drop_front();
    return attemptPattern(*wanted, op, [&] {
      return table.getPdlApplicator().matchAndRewrite(
          op, rewriter,
          [&](const Pattern &pattern) { return &pattern == wanted; });
    });
  };

  for (const OpInfo::Candidate &candidate : info.patterns) {
    const RewritePattern &pattern = *candidate.pattern;
    while (!pdlLeft.empty() &&
           pdlLeft.front()->getBenefit() > pattern.getBenefit())
      if (tryNextPdl())
        return;
    if (runUnlessPredicted(candidate.prefilter.rejects(op, features),
                           Rewrite::of(pattern), op, [&] {
                             return (!candidate.guard || candidate.guard(op)) &&
                                    attemptPattern(pattern, op, [&] {
                                      return apply(candidate, op);
                                    });
                           }))
      return;
  }
  while (!pdlLeft.empty())
    if (tryNextPdl())
      return;
}

} // namespace mlir::ext::detail
