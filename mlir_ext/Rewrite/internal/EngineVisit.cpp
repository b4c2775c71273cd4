//===- EngineVisit.cpp - Erasing, folding, matching an op -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/internal/Engine.h"
#include "mlir_ext/Rewrite/internal/Fingerprint.h"

#include "mlir/IR/Matchers.h"

namespace mlir::ext::detail {

void Engine::visit(Operation *op) {
  const OpInfo &info = table.get(op);
  settledOps.push_back(op);
  if (eraseIfDead(op, info))
    return;
  // A constant would fold to itself for ever.
  Folding folding = Folding::Declined;
  if (config.greedy.isFoldingEnabled() && !info.isConstant)
    attempt(Rewrite::of(Rewrite::Kind::Fold, op), op, [&] {
      folding = fold(op, info);
      return folding == Folding::Done;
    });
  if (folding == Folding::Declined && !halted &&
      (!info.patterns.empty() || table.hasPdl()))
    match(op, info);
}

bool Engine::eraseIfDead(Operation *op, const OpInfo &info) {
  if (!config.eraseDeadOps || info.isPinned || !op->use_empty() ||
      !deadOps.isRemovable(op, info))
    return false;
  return attempt(Rewrite::of(Rewrite::Kind::Erasure, op), op, [&] {
    rewriter.eraseOp(op);
    return true;
  });
}

Attribute Engine::getConstantValue(Operation *producer) {
  if (!producer || !table.get(producer).isConstant)
    return {};
  size_t slot =
      DenseMapInfo<Operation *>::getHashValue(producer) % knownConstants.size();
  KnownConstant &known = knownConstants[slot];
  if (known.op != producer || known.epoch != epoch) {
    known = {producer, epoch, {}};
    matchPattern(producer, m_Constant(&known.value));
  }
  return known.value;
}

Engine::Folding Engine::fold(Operation *op, const OpInfo &info) {
  SmallVector<Operation *, 8> producers;
  SmallVector<Attribute, 8> constants;
  for (OpOperand &operand : op->getOpOperands()) {
    producers.push_back(operand.get().getDefiningOp());
    constants.push_back(getConstantValue(producers.back()));
  }
  // In a graph region, a fold to the op's own result looks like one in place.
  bool usesItself = llvm::is_contained(producers, op);
  uint64_t before = usesItself ? fingerprintOp(op) : 0;
  SmallVector<OpFoldResult, 4> results;
  bool folded =
      info.override
          ? succeeded(info.override->fold(op, constants, results))
          : succeeded(op->getName().foldHook(op, constants, results)) ||
                (info.dialectFold &&
                 succeeded(info.dialectFold->fold(op, constants, results)));
  if (!folded || (!results.empty() && !replaceWithFoldResults(op, results)))
    return Folding::Declined;
  if (results.empty() && usesItself && before == fingerprintOp(op))
    return Folding::GaveItself;
  // A fold can drop uses of the op without telling anyone.
  for (auto [index, producer] : llvm::enumerate(producers))
    if (producer != op && (index >= op->getNumOperands() ||
                           op->getOperand(index).getDefiningOp() != producer))
      suspect(producer);
  if (results.empty())
    notifyOperationModified(op);
  else
    rewriter.eraseOp(op);
  return Folding::Done;
}

/// Fails, with the IR as it was, if a constant cannot be materialized.
bool Engine::replaceWithFoldResults(Operation *op,
                                    ArrayRef<OpFoldResult> results) {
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
bool Engine::attemptPattern(const Pattern &pattern, Operation *op,
                            Body &&body) {
  bool applied = attempt(Rewrite::of(pattern), op, [&] {
    RewriterBase::Listener *listener = config.greedy.getListener();
    if (listener)
      listener->notifyPatternBegin(pattern, op);
    rewriter.setInsertionPoint(op);
    LogicalResult result = body();
    if (listener)
      listener->notifyPatternEnd(pattern, result);
    return succeeded(result);
  });
  numPatternRewrites += applied;
  return applied || halted;
}

void Engine::match(Operation *op, const OpInfo &info) {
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
    if (candidate.guard && !candidate.guard(op))
      continue;
    auto apply = [&] {
      MLIRContext *context = rewriter.getContext();
      if (LLVM_LIKELY(!isObserved))
        return pattern.matchAndRewrite(op, rewriter);
      // Keeps the debug counters that users have for upstream's driver working.
      LogicalResult result = failure();
      context->executeAction<ApplyPatternAction>(
          [&] { result = pattern.matchAndRewrite(op, rewriter); }, {op},
          pattern);
      return result;
    };
    if (attemptPattern(pattern, op, apply))
      return;
  }
  while (!pdlLeft.empty())
    if (tryNextPdl())
      return;
}

} // namespace mlir::ext::detail
