//===- Conditions.cpp - Conditions at their uses --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Arith/Conditions.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"

namespace mlir::ext::detail {

LogicalResult decideFirstOperand(Operation *op, PatternRewriter &rewriter,
                                 RangeProver &prover) {
  Value condition = op->getOperand(0);
  std::optional<bool> outcome;
  if (condition.getType().isInteger(1) &&
      !matchPattern(condition, m_Constant()) &&
      op->getContext()->getLoadedDialect<arith::ArithDialect>())
    outcome = prover.decideCondition(op, condition);
  if (!outcome)
    return rewriter.notifyMatchFailure(op, "the ranges allow both outcomes");
  Value constant = arith::ConstantOp::create(rewriter, op->getLoc(),
                                             rewriter.getBoolAttr(*outcome));
  rewriter.modifyOpInPlace(op, [&] { op->setOperand(0, constant); });
  return success();
}

} // namespace mlir::ext::detail
