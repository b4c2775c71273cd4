//===- Affine.cpp - Accelerators for affine -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Affine/ForFold.h"
#include "mlir_ext/Upstream/Accelerators/Accelerator.h"
#include "mlir_ext/Upstream/internal/AffineMaps.h"
#include "mlir_ext/Upstream/internal/Conditions.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace mlir::ext::detail {
using namespace affine;

namespace {
/// A map that is not plain may be unsafe, and then our own fold has work to do.
class PlainMaps {
public:
  bool contains(AffineMap map) {
    if (llvm::all_of(map.getResults(),
                     llvm::IsaPred<AffineDimExpr, AffineSymbolExpr>))
      return true;
    auto [it, isNew] = known.try_emplace(map);
    if (isNew)
      it->second = isLinearAndSmall(map);
    return it->second;
  }

private:
  DenseMap<AffineMap, bool> known;
};
} // namespace

static SkipCondition computesFromVariables() {
  return [plain = PlainMaps()](Operation *op) mutable {
    AffineMap map = getSoleMap(op);
    bool isTrivial =
        map.isConstant() || (map.getNumResults() == 1 &&
                             !isa<AffineBinaryOpExpr>(map.getResult(0)));
    return !isTrivial && llvm::none_of(op->getOperands(), getConstant) &&
           plain.contains(map);
  };
}

static SkipCondition accessesPlainBuffer() {
  return [plain = PlainMaps()](Operation *op) mutable {
    return !isFedBy<memref::CastOp, memref::GetGlobalOp>(op) &&
           plain.contains(getSoleMap(op));
  };
}

/// The value of a linear bound, if each of its operands is the variable of a
/// loop that runs once.
static std::optional<int64_t> getFixedBound(AffineMap map,
                                            ValueRange operands) {
  if (map.getNumResults() != 1 || operands.empty() || !isLinearAndSmall(map))
    return std::nullopt;
  AffineSum sum(map.getResult(0));
  Wide value = sum.constant;
  for (auto [leaf, coefficient] : sum.terms) {
    WideInterval range = getIntervalForUpstream(
        operands[getOperandPosition(leaf, map.getNumDims())]);
    if (range.low != range.high || isHuge(range.low))
      return std::nullopt;
    value += range.low * coefficient;
  }
  return isHuge(value) ? std::nullopt
                       : std::optional(static_cast<int64_t>(value));
}

static FoldShortcut fixBoundsAtOnce(const OverrideOptions &) {
  return [](Operation *op,
            SmallVectorImpl<OpFoldResult> &) -> std::optional<LogicalResult> {
    auto loop = cast<AffineForOp>(op);
    std::optional<int64_t> low =
        getFixedBound(loop.getLowerBoundMap(), loop.getLowerBoundOperands());
    std::optional<int64_t> high =
        getFixedBound(loop.getUpperBoundMap(), loop.getUpperBoundOperands());
    if (low)
      loop.setConstantLowerBound(*low);
    if (high)
      loop.setConstantUpperBound(*high);
    return low || high ? std::optional(success()) : std::nullopt;
  };
}

static FoldShortcut readGlobalsByIndex(const OverrideOptions &options) {
  SymbolCache &symbols = *options.symbols;
  return [&symbols](Operation *op, SmallVectorImpl<OpFoldResult> &results)
             -> std::optional<LogicalResult> {
    auto load = cast<AffineLoadOp>(op);
    auto source = load.getMemRef().getDefiningOp<memref::GetGlobalOp>();
    Operation *table =
        source ? source->getParentWithTrait<OpTrait::SymbolTable>() : nullptr;
    if (!table)
      return std::nullopt;
    auto global = dyn_cast_if_present<memref::GlobalOp>(
        symbols.lookUp(table, source.getNameAttr().getAttr()));
    auto elements = dyn_cast_if_present<DenseElementsAttr>(
        global ? global.getConstantInitValue() : nullptr);
    if (!elements || (!elements.isSplat() && !load.getMap().isConstant()))
      return failure();
    uint64_t position = 0;
    if (!elements.isSplat())
      for (auto [index, size] :
           llvm::zip_equal(load.getMap().getConstantResults(),
                           elements.getType().getShape()))
        position = position * size + index;
    results.push_back(elements.getValues<Attribute>()[position]);
    return success();
  };
}

static SkipCondition hasOnlyCanonicalMaps() {
  return [canonical = CanonicalMaps()](Operation *op) mutable {
    if (anyMap(op, [&](AffineMap map, ValueRange operands, bool isBound) {
          return !canonical.isCanonical(map, operands, isBound);
        }))
      return false;
    auto loop = dyn_cast<AffineForOp>(op);
    if (!loop || loop.getNumResults() == 0)
      return true;
    // Upstream's folder does more to a loop with results. Ours covers that, but
    // may decline an empty loop, or one that never runs, for its users' sake.
    SmallVector<OpFoldResult> results;
    WideInterval ends = getConstantEnds(loop);
    return !llvm::hasSingleElement(*loop.getBody()) && ends.low <= ends.high &&
           failed(foldAffineFor(loop, results));
  };
}

Table accelerateAffine() {
  std::vector<Prediction> predictions = {
      hasNoFolder({"affine.yield"}),
      predict<computesFromVariables>(
          onEach({"affine.apply", "affine.min", "affine.max"}),
          "would find no constant",
          "a linear map of no constant, which is more than one operand "
          "or constant"),
      predict<accessesPlainBuffer>(
          onEach({"affine.load", "affine.store"}), "would find no cast",
          "a linear access to what is neither a cast nor a global"),
      predict<hasOnlyCanonicalMaps>(
          getMapHooks(/*withIf=*/false),
          "would compose and simplify maps to no effect",
          "linear maps in upstream's own form, whose operands are distinct, in "
          "use, and neither constants nor results of `affine.apply`",
          "canonical-maps"),
      predict<followsNoneOfItsKind>(
          getMergeHooks(), "would find nothing to merge",
          "a min or max with no producer of its own kind", "canonical-maps"),
  };
  std::vector<Shortcut> shortcuts = {
      shorten<rememberFailures<getSoleMap, DenseSet<AffineMap>>>(
          "clamps-alike",
          {{"affine.min", "CanonicalizeAffineMinMaxOpExprAndTermOrder<"
                          "mlir::affine::AffineMinOp>"},
           {"affine.max", "CanonicalizeAffineMinMaxOpExprAndTermOrder<"
                          "mlir::affine::AffineMaxOp>"}},
          "flattens and sorts the same map for each op",
          "remember the maps that are in order"),
      shortenFold("loads-of-globals", "affine.load", readGlobalsByIndex,
                  "searches the module for a global at each load",
                  "keep an index of the module"),
      shortenFold("bounds-of-one-value", "affine.for", fixBoundsAtOnce,
                  "simplifies both maps twice to make a bound constant",
                  "evaluate a bound over loops that run once"),
  };
  return makeAccelerators("affine", std::move(predictions),
                          std::move(shortcuts));
}

} // namespace mlir::ext::detail
