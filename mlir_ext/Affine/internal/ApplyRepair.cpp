//===- ApplyRepair.cpp - Keeps affine.apply valid -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Affine/internal/ApplyRepair.h"

#include "mlir_ext/Range/internal/AffineOperands.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::ext::detail {

using affine::AffineApplyOp;

static Value expand(OpBuilder &builder, AffineApplyOp op, AffineExpr expr) {
  Location location = op.getLoc();
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return arith::ConstantOp::create(builder, location,
                                     builder.getIndexAttr(constant.getValue()));
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return op.getDimOperands()[dim.getPosition()];
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return op.getSymbolOperands()[symbol.getPosition()];
  auto binary = cast<AffineBinaryOpExpr>(expr);
  Value lhs = expand(builder, op, binary.getLHS());
  Value rhs = expand(builder, op, binary.getRHS());
  if (expr.getKind() == AffineExprKind::Add)
    return arith::AddIOp::create(builder, location, lhs, rhs);
  if (expr.getKind() == AffineExprKind::Mul)
    return arith::MulIOp::create(builder, location, lhs, rhs);
  if (expr.getKind() == AffineExprKind::CeilDiv)
    return arith::CeilDivSIOp::create(builder, location, lhs, rhs);
  Value quotient = arith::FloorDivSIOp::create(builder, location, lhs, rhs);
  if (expr.getKind() == AffineExprKind::FloorDiv)
    return quotient;
  Value whole = arith::MulIOp::create(builder, location, quotient, rhs);
  return arith::SubIOp::create(builder, location, lhs, whole);
}

namespace {

struct ExpandApplyOfDimensions : OpRewritePattern<AffineApplyOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(AffineApplyOp op,
                                PatternRewriter &rewriter) const override {
    AffineMap map = op.getMap();
    auto isInvalid = [&](Value symbol) {
      return isDimensionOnly(symbol) &&
             !affine::isValidSymbol(symbol, affine::getAffineScope(op));
    };
    if (map.getResult(0).isPureAffine() ||
        llvm::none_of(op.getSymbolOperands(), isInvalid))
      return rewriter.notifyMatchFailure(op, "it is valid");
    rewriter.replaceOp(op, expand(rewriter, op, map.getResult(0)));
    return success();
  }
};

} // namespace

void populateApplyRepairPatterns(RewritePatternSet &patterns) {
  patterns.add<ExpandApplyOfDimensions>(patterns.getContext());
}

} // namespace mlir::ext::detail
