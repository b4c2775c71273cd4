//===- Module.cpp - Stands for an extension module of Python --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;

namespace {
template <typename OpT>
LogicalResult mark(OpT op, PatternRewriter &rewriter) {
  if (op->hasAttr("marked"))
    return failure();
  rewriter.modifyOpInPlace(
      op, [&] { op->setAttr("marked", rewriter.getUnitAttr()); });
  llvm::errs() << "marked " << op->getName() << "\n";
  return success();
}

/// A pattern of upstream's that we correct has this name.
struct IndexCastOfIndexCast : OpRewritePattern<arith::IndexCastOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(arith::IndexCastOp op,
                                PatternRewriter &rewriter) const override {
    return mark(op, rewriter);
  }
};
} // namespace

extern "C" int run() {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.loadDialect<arith::ArithDialect, func::FuncDialect,
                      index::IndexDialect>();
  auto module = parseSourceString<ModuleOp>(R"(
    func.func @f(%a: index, %b: index) -> (i1, index) {
      %less = index.cmp slt(%a, %b)
      %narrow = arith.index_cast %a : index to i8
      %wide = arith.index_cast %narrow : i8 to index
      return %less, %wide : i1, index
    })",
                                            &context);
  RewritePatternSet patterns(&context);
  // A function has no name, like one that we correct on this op.
  patterns.add(mark<index::CmpOp>);
  patterns.add<IndexCastOfIndexCast>(&context);
  return !module || failed(applyPatternsGreedily(*module, std::move(patterns)));
}
