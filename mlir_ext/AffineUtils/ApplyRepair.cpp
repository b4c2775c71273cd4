//===- ApplyRepair.cpp - Keeps affine.apply valid -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/AffineUtils/ApplyRepair.h"

#include "mlir_ext/AffineUtils/AffineSum.h"
#include "mlir_ext/AffineUtils/AppliedMap.h"
#include "mlir_ext/Support/Attributes.h"
#include "mlir_ext/Support/Walk.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::ext::detail {
using namespace affine;

/// Upstream's `expandAffineExpr` would bring SCF along, and would divide by
/// zero where the `affine.apply` only gives poison.
static Value expand(OpBuilder &builder, AffineApplyOp op, AffineExpr expr) {
  Location location = op.getLoc();
  auto createIndex = [&](int64_t value) -> Value {
    return arith::ConstantOp::create(builder, location,
                                     builder.getIndexAttr(value));
  };
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return createIndex(constant.getValue());
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary)
    return op.getOperand(getOperandPosition(expr, op.getMap().getNumDims()));
  Value lhs = expand(builder, op, binary.getLHS());
  Value rhs = expand(builder, op, binary.getRHS());
  if (expr.getKind() == AffineExprKind::Add)
    return arith::AddIOp::create(builder, location, lhs, rhs);
  if (expr.getKind() == AffineExprKind::Mul)
    return arith::MulIOp::create(builder, location, lhs, rhs);
  rhs = arith::MaxSIOp::create(builder, location, rhs, createIndex(1));
  if (expr.getKind() == AffineExprKind::CeilDiv)
    return arith::CeilDivSIOp::create(builder, location, lhs, rhs);
  Value quotient = arith::FloorDivSIOp::create(builder, location, lhs, rhs);
  if (expr.getKind() == AffineExprKind::FloorDiv)
    return quotient;
  Value whole = arith::MulIOp::create(builder, location, quotient, rhs);
  return arith::SubIOp::create(builder, location, lhs, whole);
}

/// The verifier asks upstream the same, so this costs no more than that.
static bool isInvalidSymbol(Value symbol, Operation *user) {
  Operation *producer = symbol.getDefiningOp();
  if (producer ? !passesOnDimensions(producer) : !getAffineLoopOf(symbol))
    return false;
  Region *scope = getAffineScope(user);
  return !isValidSymbol(symbol, scope) && isValidDim(symbol, scope);
}

bool hasInvalidSymbol(AffineApplyOp op) {
  return llvm::any_of(
      op->getOperands().drop_front(op.getMap().getNumDims()),
      [&](Value symbol) { return isInvalidSymbol(symbol, op); });
}

LogicalResult repairApply(RewriterBase &rewriter, AffineApplyOp op) {
  if (!hasInvalidSymbol(op))
    return failure();
  AffineMap map = op.getMap();
  bool needsSymbol = llvm::any_of(
      llvm::seq(map.getNumDims(), map.getNumInputs()), [&](unsigned position) {
        return hasToBeSymbol(map, position) &&
               isInvalidSymbol(op.getOperand(position), op);
      });
  if (needsSymbol) {
    OpBuilder::InsertionGuard guard(rewriter);
    rewriter.setInsertionPoint(op);
    rewriter.replaceOp(op, expand(rewriter, op, map.getResult(0)));
  } else {
    AppliedMap legal = demoteSymbols(getAppliedMap(op));
    rewriter.modifyOpInPlace(op, [&] { setAppliedMap(op, legal); });
  }
  return success();
}

/// For the map in the attribute `name`.
static bool preferSymbols(RewriterBase &rewriter, Operation *op, StringRef name,
                          ValueRange operands) {
  AffineMap map = findAttr<AffineMapAttr>(op, name).getValue();
  ValueRange symbols = operands.drop_front(map.getNumDims());
  if (llvm::none_of(operands.take_front(map.getNumDims()), [&](Value operand) {
        return llvm::is_contained(symbols, operand);
      }))
    return false;
  bool hasTwin = false;
  auto asSymbol = [&](AffineExpr leaf) {
    auto dimension = dyn_cast<AffineDimExpr>(leaf);
    auto twin = dimension
                    ? llvm::find(symbols, operands[dimension.getPosition()])
                    : symbols.end();
    if (twin == symbols.end())
      return leaf;
    hasTwin = true;
    return rewriter.getAffineSymbolExpr(twin - symbols.begin());
  };
  auto results = llvm::map_to_vector(map.getResults(), [&](AffineExpr expr) {
    return substitute(expr, asSymbol);
  });
  if (!hasTwin || llvm::is_contained(results, AffineExpr()))
    return false;
  map = AffineMap::get(map.getNumDims(), map.getNumSymbols(), results,
                       op->getContext());
  rewriter.modifyOpInPlace(op,
                           [&] { putAttr(op, name, AffineMapAttr::get(map)); });
  return true;
}

LogicalResult repairSubscripts(RewriterBase &rewriter, Operation *op) {
  bool changed = false;
  auto repair = [&](StringRef name, ValueRange operands) {
    changed |= preferSymbols(rewriter, op, name, operands);
  };
  if (isa<AffineLoadOp, AffineStoreOp, AffineVectorLoadOp, AffineVectorStoreOp,
          AffinePrefetchOp>(op)) {
    repair(AffineLoadOp::getMapAttrStrName(),
           getSoleMapOperands(op, getSoleMap(op)));
  } else if (auto start = dyn_cast<AffineDmaStartOp>(op)) {
    repair(AffineDmaStartOp::getSrcMapAttrStrName(), start.getSrcIndices());
    repair(AffineDmaStartOp::getDstMapAttrStrName(), start.getDstIndices());
    repair(AffineDmaStartOp::getTagMapAttrStrName(), start.getTagIndices());
  } else if (auto wait = dyn_cast<AffineDmaWaitOp>(op)) {
    repair(AffineDmaWaitOp::getTagMapAttrStrName(), wait.getTagIndices());
  } else if (auto loop = dyn_cast<AffineParallelOp>(op)) {
    repair(loop.getLowerBoundsMapAttrName(), loop.getLowerBoundsOperands());
    repair(loop.getUpperBoundsMapAttrName(), loop.getUpperBoundsOperands());
  }
  return success(changed);
}

void repairAffineOps(RewriterBase &rewriter, Operation *root) {
  walkOps(root->getRegions(), [&](Operation *op) {
    auto apply = dyn_cast<AffineApplyOp>(op);
    if (!apply) {
      (void)repairSubscripts(rewriter, op);
      return WalkResult::advance();
    }
    (void)repairApply(rewriter, apply);
    return WalkResult::skip();
  });
}

} // namespace mlir::ext::detail
