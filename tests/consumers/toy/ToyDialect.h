//===- ToyDialect.h - Two ops and a pattern ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_TESTS_CONSUMERS_TOY_TOYDIALECT_H
#define MLIR_EXT_TESTS_CONSUMERS_TOY_TOYDIALECT_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpDefinition.h"
#include "mlir/IR/PatternMatch.h"

namespace toy {

/// The position of a thread among 32.
struct LaneIdOp : mlir::Op<LaneIdOp, mlir::OpTrait::OneResult> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(LaneIdOp)
  using Op::Op;
  static llvm::StringRef getOperationName() { return "toy.lane_id"; }
  static llvm::ArrayRef<llvm::StringRef> getAttributeNames() { return {}; }
};

struct DoubleOp
    : mlir::Op<DoubleOp, mlir::OpTrait::OneResult, mlir::OpTrait::OneOperand> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(DoubleOp)
  using Op::Op;
  static llvm::StringRef getOperationName() { return "toy.double"; }
  static llvm::ArrayRef<llvm::StringRef> getAttributeNames() { return {}; }
};

struct ToyDialect : mlir::Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ToyDialect)
  explicit ToyDialect(mlir::MLIRContext *context)
      : Dialect(getDialectNamespace(), context,
                mlir::TypeID::get<ToyDialect>()) {
    context->loadDialect<mlir::arith::ArithDialect>();
    addOperations<LaneIdOp, DoubleOp>();
  }
  static llvm::StringRef getDialectNamespace() { return "toy"; }
};

struct LowerDouble : mlir::OpRewritePattern<DoubleOp> {
  using OpRewritePattern::OpRewritePattern;
  mlir::LogicalResult
  matchAndRewrite(DoubleOp op, mlir::PatternRewriter &rewriter) const override {
    rewriter.replaceOpWithNewOp<mlir::arith::AddIOp>(op, op.getOperand(),
                                                     op.getOperand());
    return mlir::success();
  }
};

} // namespace toy

#endif // MLIR_EXT_TESTS_CONSUMERS_TOY_TOYDIALECT_H
