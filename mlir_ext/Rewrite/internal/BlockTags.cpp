//===- BlockTags.cpp - Blocks whose address may be taken ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/internal/BlockTags.h"

#include "mlir_ext/Support/Walk.h"

namespace mlir::ext::detail {

static constexpr StringLiteral kEndOfStub = "llvm.unreachable";

static bool isTag(Operation *op) {
  return op->getName().getStringRef() == "llvm.blocktag";
}

void moveTagsToStubs(RewriterBase &rewriter, Block &block) {
  SmallVector<Operation *> tags;
  for (Operation &top : block)
    forEachOp(&top, [&](Operation *op) {
      if (isTag(op))
        tags.push_back(op);
    });
  OpBuilder::InsertionGuard guard(rewriter);
  for (Operation *tag : tags) {
    rewriter.createBlock(block.getParent(), block.getParent()->end());
    Operation *end = rewriter.create(
        tag->getLoc(), rewriter.getStringAttr(kEndOfStub), ValueRange());
    rewriter.moveOpBefore(tag, end);
  }
}

bool isTagStub(Block &block) {
  return llvm::hasNItems(block, 2) && isTag(&block.front()) &&
         block.back().getName().getStringRef() == kEndOfStub;
}

bool holdsTagStub(Region &region) {
  return !walkOps(MutableArrayRef(region), [](Operation *op) {
    return WalkResult(success(!isTag(op) || !isTagStub(*op->getBlock())));
  });
}

} // namespace mlir::ext::detail
