//===- Divisions.cpp - Divisions that ranges simplify ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Arith/internal/Divisions.h"

#include "mlir_ext/AffineUtils/IntegerOps.h"
#include "mlir_ext/Arith/internal/Bits.h"

#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"

namespace mlir::ext::detail {

template <typename ArithOp, typename IndexOp>
static LogicalResult replaceWith(PatternRewriter &rewriter, Operation *op) {
  if (isa<index::IndexDialect>(op->getDialect()))
    rewriter.replaceOpWithNewOp<IndexOp>(op, op->getOperand(0),
                                         op->getOperand(1));
  else
    rewriter.replaceOpWithNewOp<ArithOp>(op, op->getOperand(0),
                                         op->getOperand(1));
  return success();
}

/// A division that rounds, or that has to mind signs, lowers to several
/// instructions.
///
///   floordivsi(a, b)  ->  divui(a, b)    if neither is negative
///   ceildivsi(a, b)   ->  divsi(a, b)    if a is a multiple of b
static LogicalResult useCheaperOp(Operation *op, PatternRewriter &rewriter,
                                  RangeProver &prover) {
  using Kind = IntegerOp;
  Kind kind = classify(op);
  if (kind == Kind::DivUnsigned || kind == Kind::RemUnsigned)
    return rewriter.notifyMatchFailure(op, "the ranges do not decide it");
  Quantity dividend = prover.get(op->getOperand(0));
  Quantity divisor = prover.get(op->getOperand(1));
  bool isExact = (kind == Kind::FloorDivSigned || kind == Kind::CeilDivSigned ||
                  kind == Kind::CeilDivUnsigned) &&
                 prover.proveMultipleOf(op, dividend, divisor);

  if (prover.proveNonNegative(op, dividend) &&
      prover.proveNonNegative(op, divisor)) {
    if (kind == Kind::RemSigned)
      return replaceWith<arith::RemUIOp, index::RemUOp>(rewriter, op);
    if (isExact || kind == Kind::DivSigned || kind == Kind::FloorDivSigned)
      return replaceWith<arith::DivUIOp, index::DivUOp>(rewriter, op);
    if (kind == Kind::CeilDivSigned)
      return replaceWith<arith::CeilDivUIOp, index::CeilDivUOp>(rewriter, op);
  }
  if (isExact && kind != Kind::CeilDivUnsigned)
    return replaceWith<arith::DivSIOp, index::DivSOp>(rewriter, op);
  return rewriter.notifyMatchFailure(op, "the ranges do not decide it");
}

LogicalResult simplifyDivision(Operation *op, PatternRewriter &rewriter,
                               RangeProver &prover) {
  if (prover.getWidth(op->getResult(0)) < 2)
    return rewriter.notifyMatchFailure(op, "it is on no plain integer");
  return success(succeeded(replaceWithEqualValue(op, rewriter, prover)) ||
                 succeeded(useCheaperOp(op, rewriter, prover)));
}

} // namespace mlir::ext::detail
