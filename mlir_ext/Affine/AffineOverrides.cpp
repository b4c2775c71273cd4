//===- AffineOverrides.cpp - Our folds, in upstream's place ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Affine/AffineForFold.h"
#include "mlir_ext/Affine/internal/MapTriage.h"
#include "mlir_ext/Affine/internal/MapUses.h"
#include "mlir_ext/Rewrite/RewriteOverride.h"

#include "mlir/IR/IntegerSet.h"
#include "mlir/Interfaces/FoldInterfaces.h"

namespace mlir::ext {
using namespace affine;
using namespace detail;
using Verdict = MapTriage::Verdict;

/// Stands in for upstream's canonicalization where that is unsafe. Returns
/// whether it changed `applied`.
static bool tidyInPlace(Operation *op, AppliedMap &applied) {
  AppliedMap tidied = tidy(applied);
  tidied.map = cancelDivisions(op, tidied.map, tidied.operands);
  bool isSame =
      tidied.map == applied.map && tidied.operands == applied.operands;
  applied = std::move(tidied);
  return !isSame;
}

/// Upstream merges a min into the min that uses it, for ever if they form a
/// cycle.
static bool hasFewProducersToMerge(Operation *op) {
  constexpr unsigned maxProducers = 256;
  SmallVector<Operation *> reached = {op};
  for (size_t i = 0; i != reached.size() && i != maxProducers; ++i)
    for (Value operand : reached[i]->getOperands())
      if (Operation *producer = operand.getDefiningOp();
          producer && producer->getName() == op->getName())
        reached.push_back(producer);
  return reached.size() > 1 && reached.size() < maxProducers;
}

namespace {

class ForOverride final : public OpRewriteOverride {
public:
  LogicalResult fold(Operation *op, ArrayRef<Attribute> operands,
                     SmallVectorImpl<OpFoldResult> &results) override {
    auto loop = cast<AffineForOp>(op);
    if (succeeded(foldAffineFor(loop, results)))
      return success();
    Verdict verdict = judge(loop);
    if (verdict != Verdict::Unsafe)
      return verdict == Verdict::Settled
                 ? failure()
                 : op->getName().foldHook(op, operands, results);
    AffineAxis axis = getAxis(loop);
    bool lowerChanged = tidyInPlace(op, axis.lower);
    if (!tidyInPlace(op, axis.upper) && !lowerChanged)
      return failure();
    loop.setLowerBound(axis.lower.operands, axis.lower.map);
    loop.setUpperBound(axis.upper.operands, axis.upper.map);
    return success();
  }

  Guard getGuard(const Pattern &pattern) override {
    // MLIR 21 has this as a pattern. It miscounts, and our fold covers it.
    if (pattern.getDebugName().ends_with("::AffineForEmptyLoopFolder"))
      return [this](Operation *op) {
        return judge(cast<AffineForOp>(op)) != Verdict::Unsafe;
      };
    return nullptr;
  }

private:
  Verdict judge(AffineForOp loop) {
    return std::max(triage.judge(loop.getLowerBoundMap(),
                                 loop.getLowerBoundOperands(), true),
                    triage.judge(loop.getUpperBoundMap(),
                                 loop.getUpperBoundOperands(), true));
  }

  MapTriage triage;
};

class ParallelOverride final : public OpRewriteOverride {
public:
  LogicalResult fold(Operation *op, ArrayRef<Attribute> operands,
                     SmallVectorImpl<OpFoldResult> &results) override {
    auto loop = cast<AffineParallelOp>(op);
    if (std::max(triage.judge(loop.getLowerBoundsMap(),
                              loop.getLowerBoundsOperands(), false),
                 triage.judge(loop.getUpperBoundsMap(),
                              loop.getUpperBoundsOperands(), false)) !=
        Verdict::MayChange)
      return failure();
    return op->fold(operands, results);
  }

private:
  MapTriage triage;
};

class IfOverride final : public OpRewriteOverride {
public:
  LogicalResult fold(Operation *op, ArrayRef<Attribute> operands,
                     SmallVectorImpl<OpFoldResult> &results) override {
    AffineMap map = getConstraintMap(cast<AffineIfOp>(op).getIntegerSet());
    if (triage.judge(map, op->getOperands(), false) != Verdict::Unsafe)
      return op->fold(operands, results);
    AppliedMap applied{map, op->getOperands()};
    if (!tidyInPlace(op, applied))
      return failure();
    auto ifOp = cast<AffineIfOp>(op);
    ifOp.setConditional(IntegerSet::get(applied.map.getNumDims(),
                                        applied.map.getNumSymbols(),
                                        applied.map.getResults(),
                                        ifOp.getIntegerSet().getEqFlags()),
                        applied.operands);
    return success();
  }

private:
  MapTriage triage;
};

/// For the ops whose map upstream simplifies in a pattern.
class SoleMapOverride final : public OpRewriteOverride {
public:
  explicit SoleMapOverride(StringAttr mapName) : mapName(mapName) {}

  LogicalResult fold(Operation *op, ArrayRef<Attribute> operands,
                     SmallVectorImpl<OpFoldResult> &results) override {
    if (succeeded(op->getName().foldHook(op, operands, results)))
      return success();
    AffineMap map = getSoleMap(op, mapName);
    OperandRange inputs = op->getOperands().take_back(map.getNumInputs());
    if (!triage.isIntricate(map) ||
        triage.judge(map, inputs, false) != Verdict::Unsafe)
      return failure();
    AppliedMap applied{map, inputs};
    if (!tidyInPlace(op, applied))
      return failure();
    setSoleMap(op, mapName, applied);
    return success();
  }

  Guard getGuard(const Pattern &pattern) override {
    if (pattern.getDebugName().contains("MergeAffineMinMaxOp<"))
      return hasFewProducersToMerge;
    if (!pattern.getDebugName().contains("::SimplifyAffineOp<mlir::affine::"))
      return nullptr;
    return [this](Operation *op) {
      AffineMap map = getSoleMap(op, mapName);
      return triage.judge(map, op->getOperands().take_back(map.getNumInputs()),
                          false) == Verdict::MayChange;
    };
  }

private:
  StringAttr mapName;
  MapTriage triage;
};

struct AffineOverrides final : DialectRewriteOverrideInterface {
  using DialectRewriteOverrideInterface::DialectRewriteOverrideInterface;

  std::unique_ptr<OpRewriteOverride>
  createOverride(OperationName name) const override {
    if (name.getTypeID() == TypeID::get<AffineForOp>())
      return std::make_unique<ForOverride>();
    if (name.getTypeID() == TypeID::get<AffineParallelOp>())
      return std::make_unique<ParallelOverride>();
    if (name.getTypeID() == TypeID::get<AffineIfOp>())
      return std::make_unique<IfOverride>();
    StringAttr mapName = getSoleMapName(name);
    return mapName ? std::make_unique<SoleMapOverride>(mapName) : nullptr;
  }
};

struct AffineFolds final : DialectFoldInterface {
  using DialectFoldInterface::DialectFoldInterface;

  LogicalResult fold(Operation *op, ArrayRef<Attribute> /*operands*/,
                     SmallVectorImpl<OpFoldResult> &results) const override {
    auto loop = dyn_cast<AffineForOp>(op);
    return loop ? foldAffineFor(loop, results) : failure();
  }
};
} // namespace

void registerAffineFoldExtension(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *, AffineDialect *dialect) {
    dialect->addInterfaces<AffineFolds, AffineOverrides>();
  });
}

} // namespace mlir::ext
