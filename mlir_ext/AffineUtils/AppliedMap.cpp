//===- AppliedMap.cpp - An affine map with its operands -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/AffineUtils/AppliedMap.h"

#include "mlir_ext/AffineUtils/AffineSum.h"
#include "mlir_ext/Support/Compatibility.h"
#include "mlir_ext/Support/IndexWidth.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::ext::detail {
using namespace affine;

AppliedMap AppliedMap::of(OpFoldResult value) {
  MLIRContext *context = value.getContext();
  if (auto operand = dyn_cast<Value>(value))
    return {AffineMap::get(0, 1, getAffineSymbolExpr(0, context)), {operand}};
  auto constant = cast<IntegerAttr>(cast<Attribute>(value));
  return {AffineMap::getConstantMap(constant.getInt(), context), {}};
}

Value AppliedMap::getSoleOperand() const {
  if (map.getNumResults() != 1 ||
      !isa<AffineDimExpr, AffineSymbolExpr>(map.getResult(0)))
    return {};
  return operands[getOperandPosition(map.getResult(0), map.getNumDims())];
}

bool AppliedMap::usesOperand(unsigned position) const {
  return position < map.getNumDims()
             ? map.isFunctionOfDim(position)
             : map.isFunctionOfSymbol(position - map.getNumDims());
}

bool AppliedMap::hasOnlySymbols() const {
  return llvm::all_of(
      operands, [](Value operand) { return getRole(operand) == Role::Symbol; });
}

namespace {
/// The operands of a map that is being built.
class OperandList {
public:
  explicit OperandList(MLIRContext *context) : context(context) {}

  /// Reuses an equal operand, unless its leaf is among those `taken`.
  AffineExpr add(Value operand, bool isDim, ArrayRef<AffineExpr> taken = {}) {
    SmallVectorImpl<Value> &list = isDim ? dims : symbols;
    for (auto [position, other] : llvm::enumerate(list))
      if (other == operand &&
          !llvm::is_contained(taken, getLeaf(position, isDim)))
        return getLeaf(position, isDim);
    list.push_back(operand);
    return getLeaf(list.size() - 1, isDim);
  }

  AppliedMap apply(ArrayRef<AffineExpr> results) const {
    AppliedMap applied{
        AffineMap::get(dims.size(), symbols.size(), results, context), dims};
    llvm::append_range(applied.operands, symbols);
    return applied;
  }

  /// For `leaves` that are all different. Upstream then rebuilds the same
  /// expressions, so none of its simplifications can go wrong.
  AppliedMap rename(AffineMap map, ArrayRef<AffineExpr> leaves) const {
    return apply(llvm::map_to_vector(map.getResults(), [&](AffineExpr expr) {
      return expr.replaceDimsAndSymbols(leaves.take_front(map.getNumDims()),
                                        leaves.drop_front(map.getNumDims()));
    }));
  }

private:
  AffineExpr getLeaf(unsigned position, bool isDim) const {
    return isDim ? getAffineDimExpr(position, context)
                 : getAffineSymbolExpr(position, context);
  }

  MLIRContext *context;
  SmallVector<Value, 4> dims, symbols;
};
} // namespace

SmallVector<Value, 4> alignOperands(MutableArrayRef<AppliedMap> maps) {
  OperandList list(maps.front().map.getContext());
  SmallVector<SmallVector<AffineExpr, 4>, 2> leaves(maps.size());
  for (auto [applied, own] : llvm::zip_equal(maps, leaves))
    for (auto [position, operand] : llvm::enumerate(applied.operands))
      own.push_back(
          list.add(operand, position < applied.map.getNumDims(), own));
  for (auto [applied, own] : llvm::zip_equal(maps, leaves))
    applied = list.rename(applied.map, own);
  return maps.front().operands;
}

static bool mayBeOnlyDimension(Role role) {
  return role == Role::Dimension || role == Role::Unknown;
}

AppliedMap demoteSymbols(const AppliedMap &applied) {
  AffineMap map = applied.map;
  OperandList list(map.getContext());
  SmallVector<AffineExpr> leaves(applied.operands.size());
  for (auto [position, operand] : llvm::enumerate(applied.operands))
    if (applied.usesOperand(position))
      leaves[position] = list.add(operand,
                                  position < map.getNumDims() ||
                                      (mayBeOnlyDimension(getRole(operand)) &&
                                       !hasToBeSymbol(map, position)),
                                  leaves);
  return list.rename(map, leaves);
}

/// One round of `canonicalizeOperands`. Merged operands may cancel, which
/// leaves some unused for the next.
static AppliedMap mergeOperands(const AppliedMap &applied) {
  AffineMap map = applied.map;
  OperandList list(map.getContext());
  SmallVector<AffineExpr> leaves(applied.operands.size());
  SmallVector<unsigned> switched;
  for (auto [position, operand] : llvm::enumerate(applied.operands)) {
    if (!applied.usesOperand(position))
      continue;
    bool isDim = position < map.getNumDims();
    Role role = getRole(operand);
    if (std::optional<int64_t> constant = getIndexConstant(operand))
      leaves[position] = getAffineConstantExpr(*constant, map.getContext());
    else if (isDim ? role == Role::Symbol
                   : role == Role::Dimension && !hasToBeSymbol(map, position))
      switched.push_back(position);
    else
      leaves[position] = list.add(operand, isDim);
  }
  // As in upstream, those that change their kind come last.
  for (unsigned position : switched)
    leaves[position] =
        list.add(applied.operands[position], position >= map.getNumDims());
  if (AppliedMap same = list.apply({});
      same.operands == applied.operands &&
      same.map.getNumDims() == map.getNumDims() && switched.empty())
    return applied;

  SmallVector<AffineExpr> results;
  for (AffineExpr expr : map.getResults())
    if (!results.emplace_back(substitute(expr, [&](AffineExpr leaf) {
          return leaves[getOperandPosition(leaf, map.getNumDims())];
        })))
      return applied;
  return list.apply(results);
}

AppliedMap canonicalizeOperands(const AppliedMap &applied) {
  if (applied.operands.empty())
    return applied;
  AppliedMap merged = mergeOperands(applied);
  bool mayHaveCancelled = merged.operands.size() < applied.operands.size();
  return mayHaveCancelled ? canonicalizeOperands(merged) : merged;
}

AppliedMap concatenate(const AppliedMap &first, const AppliedMap &second) {
  std::array maps = {first, second};
  SmallVector<Value, 4> operands = alignOperands(maps);
  AffineMap map = maps[0].map;
  for (AffineExpr result : maps[1].map.getResults())
    map = map.insertResult(result, map.getNumResults());
  return canonicalizeOperands({map, operands});
}

Value buildExtremum(OpBuilder &builder, Location location,
                    const AppliedMap &applied, bool isMax) {
  const auto &[map, operands] = applied;
  assert(map.getNumResults() != 0 && "there is no extremum of nothing");
  if (map.isConstant()) {
    SmallVector<int64_t> values = map.getConstantResults();
    return create<arith::ConstantIndexOp>(builder, location,
                                          isMax ? *llvm::max_element(values)
                                                : *llvm::min_element(values));
  }
  if (Value operand = applied.getSoleOperand())
    return operand;
  if (map.getNumResults() == 1) {
    AppliedMap legal = demoteSymbols(applied);
    return AffineApplyOp::create(builder, location, legal.map, legal.operands);
  }
  if (isMax)
    return AffineMaxOp::create(builder, location, map, operands);
  return AffineMinOp::create(builder, location, map, operands);
}

template <typename Result, typename Callback>
static Result onSoleMapOp(Operation *op, Callback &&callback) {
  return llvm::TypeSwitch<Operation *, Result>(op)
      .template Case<AffineApplyOp, AffineLoadOp, AffineStoreOp, AffineMinOp,
                     AffineMaxOp, AffineVectorLoadOp, AffineVectorStoreOp,
                     AffinePrefetchOp>(callback)
      .Default([](Operation *) -> Result {
        llvm_unreachable("the op has no sole map");
      });
}

AffineMap getSoleMap(Operation *op) {
  return onSoleMapOp<AffineMap>(op, [](auto typed) { return typed.getMap(); });
}

AppliedMap getAppliedMap(Operation *op) {
  AffineMap map = getSoleMap(op);
  return {map, getSoleMapOperands(op, map)};
}

void setAppliedMap(Operation *op, const AppliedMap &applied) {
  unsigned numInputs = getSoleMap(op).getNumInputs();
  op->setOperands(op->getNumOperands() - numInputs, numInputs,
                  applied.operands);
  onSoleMapOp<void>(op, [&](auto typed) { typed.setMap(applied.map); });
}

} // namespace mlir::ext::detail
