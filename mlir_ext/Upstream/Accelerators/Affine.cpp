//===- Affine.cpp - Where affine would fail -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/Table.h"
#include "mlir_ext/Upstream/internal/Conditions.h"
#include "mlir_ext/Upstream/internal/SettledMaps.h"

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

static Condition computesFromVariables() {
  return [plain = PlainMaps()](Operation *op) mutable {
    AffineMap map = getSoleMap(op);
    bool isTrivial =
        map.isConstant() || (map.getNumResults() == 1 &&
                             !isa<AffineBinaryOpExpr>(map.getResult(0)));
    return !isTrivial && llvm::none_of(op->getOperands(), getConstant) &&
           plain.contains(map);
  };
}

static Condition accessesPlainBuffer() {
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

const DialectRows &getAffinePredictions() {
  static const DialectRows table{
      "affine",
      {
          hasNoFolder({"affine.yield"}),
          predict(onEach({"affine.apply", "affine.min", "affine.max"}),
                  computesFromVariables, "would find no constant",
                  "a linear map of no constant, which is more than one operand "
                  "or constant"),
          predict(onEach({"affine.load", "affine.store"}), accessesPlainBuffer,
                  "would find no cast",
                  "a linear access to what is neither a cast nor a global"),
          shorten("clamps-alike",
                  {{"affine.min", "CanonicalizeAffineMinMaxOpExprAndTermOrder<"
                                  "mlir::affine::AffineMinOp>"},
                   {"affine.max", "CanonicalizeAffineMinMaxOpExprAndTermOrder<"
                                  "mlir::affine::AffineMaxOp>"}},
                  rememberFailures<getSoleMap, DenseSet<AffineMap>>,
                  "flattens and sorts the same map for each op",
                  "remember the maps that are in order"),
          shortenFold("loads-of-globals", "affine.load", readGlobalsByIndex,
                      "searches the module for a global at each load",
                      "keep an index of the module"),
          shortenFold("bounds-of-one-value", "affine.for", fixBoundsAtOnce,
                      "simplifies both maps twice to make a bound constant",
                      "evaluate a bound over loops that run once"),
      }};
  return table;
}

} // namespace mlir::ext::detail
