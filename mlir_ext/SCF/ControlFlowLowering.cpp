//===- ControlFlowLowering.cpp - SCF to CF, quickly -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/SCF/ControlFlowLowering.h"

#include "mlir_ext/Support/Releases.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Iterators.h"
#include "mlir/Rewrite/PatternApplicator.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::ext {

/// Those whose patterns we have read.
static constexpr detail::Releases kLoweringReleases{22, 22};

static bool needsLowering(Operation *op) {
  return op->getNumRegions() != 0 &&
         isa<scf::ExecuteRegionOp, scf::ForallOp, scf::ForOp, scf::IfOp,
             scf::IndexSwitchOp, scf::ParallelOp, scf::WhileOp>(op);
}

namespace {
/// Parallel loops are lowered to other SCF ops, which then have their turn.
class Worklist final : public RewriterBase::ForwardingListener {
public:
  using ForwardingListener::ForwardingListener;

  void notifyOperationInserted(Operation *op,
                               OpBuilder::InsertPoint previous) override {
    ForwardingListener::notifyOperationInserted(op, previous);
    if (!previous.isSet() && needsLowering(op))
      created.push_back(op);
  }

  /// Null at the end. An op has to come before those in it, as its pattern
  /// expects regions of one block.
  Operation *pop() {
    ops.append(created.rbegin(), created.rend());
    created.clear();
    return ops.empty() ? nullptr : ops.pop_back_val();
  }

  SmallVector<Operation *> ops;

private:
  SmallVector<Operation *> created;
};

/// The patterns were written for a driver that replaces and frees nothing until
/// it ends, and they go on using what they have given up. So this does the
/// same.
class DeferringRewriter final : public PatternRewriter {
public:
  using PatternRewriter::PatternRewriter;

  ~DeferringRewriter() override {
    for (Value old : llvm::make_first_range(replacements))
      old.replaceAllUsesWith(findLast(old));
    for (Operation *op : erasedOps)
      op->dropAllReferences();
    for (Operation *op : erasedOps)
      op->erase();
  }

  void replaceOp(Operation *op, ValueRange values) override {
    replace(op->getResults(), values);
    eraseOp(op);
  }
  void replaceOp(Operation *op, Operation *other) override {
    replaceOp(op, other->getResults());
  }

  void eraseOp(Operation *op) override {
    if (getInsertionPoint() == op->getIterator())
      setInsertionPointAfter(op);
    op->remove();
    erasedOps.push_back(op);
  }

  void inlineBlockBefore(Block *source, Block *target, Block::iterator before,
                         ValueRange arguments) override {
    replace(source->getArguments(), arguments);
    target->getOperations().splice(before, source->getOperations());
    erasedBlocks.emplace_back(source->getParent()->getBlocks().remove(source));
  }

private:
  void replace(ValueRange values, ValueRange others) {
    for (auto [value, other] : llvm::zip_equal(values, others))
      replacements[value] = other;
  }

  /// A replacement may have been replaced too.
  Value findLast(Value value) {
    Value last = value;
    while (Value next = replacements.lookup(last))
      last = next;
    while (value != last)
      value = std::exchange(replacements[value], last);
    return last;
  }

  llvm::MapVector<Value, Value> replacements;
  SmallVector<Operation *> erasedOps;
  SmallVector<std::unique_ptr<Block>> erasedBlocks;
};
} // namespace

LogicalResult lowerToControlFlow(Operation *root,
                                 const FrozenRewritePatternSet &patterns,
                                 RewriterBase::Listener *listener) {
  if (!kLoweringReleases.includeThisOne() || needsLowering(root))
    return failure();
  // Like the conversion driver, this walk leaves out unreachable blocks.
  Worklist worklist(listener);
  root->walk<WalkOrder::PostOrder, ForwardDominanceIterator<>>(
      [&](Operation *op) {
        if (needsLowering(op))
          worklist.ops.push_back(op);
      });
  if (llvm::any_of(worklist.ops, [](Operation *op) {
        return isa<scf::ForallOp>(op) && op->getNumResults() != 0;
      }))
    return failure();

  // That driver also tries to fold each op first.
  SmallVector<OpFoldResult> results;
  for (Operation *op : worklist.ops)
    while (isa<scf::IfOp>(op) && succeeded(op->fold(results)))
      assert(results.empty() && "scf.if folds only in place");

  DeferringRewriter rewriter(root->getContext());
  rewriter.setListener(&worklist);
  PatternApplicator applicator(patterns);
  applicator.applyDefaultCostModel();
  while (Operation *op = worklist.pop()) {
    auto begin = [&](const Pattern &pattern) {
      worklist.notifyPatternBegin(pattern, op);
      return true;
    };
    auto onFailure = [&](const Pattern &pattern) {
      worklist.notifyPatternEnd(pattern, failure());
    };
    auto onSuccess = [&](const Pattern &pattern) {
      worklist.notifyPatternEnd(pattern, success());
      return success();
    };
    if (failed(applicator.matchAndRewrite(op, rewriter, begin, onFailure,
                                          onSuccess)))
      return failure();
  }
  return success();
}

} // namespace mlir::ext
