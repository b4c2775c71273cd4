//===- TensorRangePatterns.cpp - Pads that add nothing --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Tensor/TensorRangePatterns.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"

namespace mlir::ext {

///   tensor.pad %t low[%a] high[%b]  ->  %t                  if a = b = 0
///                                   ->  low[%c0] high[%b]   if a = 0
static LogicalResult simplifyPad(tensor::PadOp op, PatternRewriter &rewriter,
                                 RangeProver &prover, const RangeOptions &) {
  auto isZero = [&](OpFoldResult amount) {
    return prover.proveEqual(op, prover.get(amount), 0);
  };
  RankedTensorType from = op.getSourceType();
  RankedTensorType to = op.getResultType();
  // `nofold` asks for the copy.
  if (!op.getNofold() && from.getEncoding() == to.getEncoding() &&
      tensor::CastOp::areCastCompatible(from, to) &&
      llvm::all_of(op.getMixedLowPad(), isZero) &&
      llvm::all_of(op.getMixedHighPad(), isZero)) {
    Value source = op.getSource();
    rewriter.replaceOp(op, from == to ? source
                                      : tensor::CastOp::create(
                                            rewriter, op.getLoc(), to, source));
    return success();
  }

  Value zero;
  for (OpOperand &amount : op->getOpOperands().drop_front()) {
    if (matchPattern(amount.get(), m_Constant()) || !isZero(amount.get()))
      continue;
    if (!zero)
      zero = arith::ConstantOp::create(rewriter, op.getLoc(),
                                       rewriter.getIndexAttr(0));
    rewriter.modifyOpInPlace(op, [&] { amount.set(zero); });
  }
  return zero ? success()
              : rewriter.notifyMatchFailure(op, "each amount may be positive");
}

void populateTensorRangePatterns(RewritePatternSet &patterns,
                                 const RangeOptions &options) {
  addRangePattern<tensor::PadOp>(patterns, options, "SimplifyPadByRange",
                                 simplifyPad);
}

void registerTensorRangePatterns(DialectRegistry &registry) {
  registerRangePatterns(registry, tensor::TensorDialect::getDialectNamespace(),
                        populateTensorRangePatterns);
}

} // namespace mlir::ext
