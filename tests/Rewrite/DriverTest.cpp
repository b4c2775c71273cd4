//===- DriverTest.cpp - A fixture with ad hoc patterns --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tests/Rewrite/DriverTest.h"

#include "mlir/IR/ExtensibleDialect.h"
#include "mlir/IR/Verifier.h"

namespace mlir::ext::test {
namespace {

struct AdHocPattern : RewritePattern {
  using Body = std::function<LogicalResult(Operation *, PatternRewriter &)>;
  AdHocPattern(MLIRContext *context, StringRef name, StringRef root, Body body,
               unsigned benefit)
      : RewritePattern(root, benefit, context), body(std::move(body)) {
    setDebugName(name);
  }
  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    return body(op, rewriter);
  }
  Body body;
};

} // namespace

static void addFolders(DynamicDialect *dialect) {
  auto add = [&](StringRef name, bool givesOperand) {
    auto accept = [](Operation *) { return success(); };
    auto definition = DynamicOpDefinition::get(name, dialect, accept, accept);
    definition->setFoldHookFn([=](Operation *op, ArrayRef<Attribute>,
                                  SmallVectorImpl<OpFoldResult> &results) {
      if (givesOperand)
        results.push_back(op->getOperand(0));
      return success();
    });
    dialect->registerDynamicOp(std::move(definition));
  };
  add("spin", /*givesOperand=*/false);
  add("unwrap", /*givesOperand=*/true);
}

DriverTest::DriverTest() {
  context.getOrLoadDynamicDialect("f", addFolders);
  for (StringRef dialect : {"arith", "cf", "func", "scf"})
    context.getOrLoadDialect(dialect);
}

void DriverTest::parseBody(StringRef body) {
  module = context.parse(
      ("func.func @f(%a: i32, %b: i32) {\n" + body + "\nreturn }").str());
}

void DriverTest::addPattern(StringRef name, StringRef root, Body body,
                            unsigned benefit) {
  patterns.add<AdHocPattern>(&context, names.insert(name).first->getKey(), root,
                             std::move(body), benefit);
}

Operation *DriverTest::createLike(RewriterBase &rewriter, Operation *op,
                                  StringRef name) {
  return rewriter.create(op->getLoc(), rewriter.getStringAttr(name),
                         op->getOperands(), op->getResultTypes());
}

void DriverTest::addRenaming(StringRef from, StringRef to, unsigned benefit) {
  addPattern((from + " to " + to).str(), from,
             [to](Operation *op, PatternRewriter &rewriter) {
               rewriter.replaceOp(op, createLike(rewriter, op, to));
               return success();
             },
             benefit);
}

void DriverTest::addCanonicalizationPatterns() {
  RewritePatternSet all = context.getCanonicalizationPatterns();
  for (std::unique_ptr<RewritePattern> &pattern : all.getNativePatterns())
    patterns.add(std::move(pattern));
}

const FrozenRewritePatternSet &DriverTest::freeze() {
  if (!frozen)
    frozen = std::move(patterns);
  return *frozen;
}

bool DriverTest::converges() {
  LogicalResult result =
      ext::applyPatternsAndFoldGreedily(*module, freeze(), config, &changed);
  EXPECT_TRUE(succeeded(verify(*module))) << context.diagnostics;
  return succeeded(result);
}

} // namespace mlir::ext::test
