//===- DryRun.cpp - Tries a rewrite on a copy -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/Corrections/DryRun.h"

#include "mlir_ext/Rewrite/FoldGuards.h"
#include "mlir_ext/Support/Encodings.h"
#include "mlir_ext/Support/Validity.h"
#include "mlir_ext/Support/Walk.h"
#include "mlir_ext/Upstream/internal/Conditions.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/IRMapping.h"

namespace mlir::ext::detail {

/// No pattern that gets a dry run looks further back, or into a larger region.
static constexpr unsigned kMaxLookBack = 4;
static constexpr unsigned kMaxNestedOps = 16;

namespace {
/// A module of copies that use nothing of the real IR.
class Stage {
public:
  explicit Stage(Operation *op);

  OwningOpRef<ModuleOp> module;
  Operation *copy;
  /// Stands for the users of its results.
  Operation *sink;

private:
  /// Copies `op` after what it needs.
  Operation *add(Operation *op, unsigned depth);

  OpBuilder builder;
  IRMapping copies;
};

struct PlainRewriter : PatternRewriter {
  explicit PlainRewriter(MLIRContext *context) : PatternRewriter(context) {}
};
} // namespace

Stage::Stage(Operation *op)
    : module(ModuleOp::create(op->getLoc())),
      builder(OpBuilder::atBlockEnd(module->getBody())) {
  Operation *last = copy = add(op, kMaxLookBack);
  if (op->hasOneUse() && op->user_begin()->getNumRegions() == 0 &&
      op->user_begin()->getNumResults() != 0 &&
      op->user_begin()->getNumOperands() <= kMaxOperands)
    last = add(*op->user_begin(), 0);
  sink = UnrealizedConversionCastOp::create(builder, op->getLoc(), TypeRange(),
                                            last->getResults());
}

Operation *Stage::add(Operation *op, unsigned depth) {
  forEachOp(op, [&](Operation *inner) {
    for (Value operand : inner->getOperands()) {
      // During a dialect conversion, a value can be in a block of no op.
      Block *block = operand.getParentBlock();
      Operation *holder = block ? block->getParentOp() : nullptr;
      if (copies.contains(operand) || (holder && op->isAncestor(holder)))
        continue;
      Operation *producer = operand.getDefiningOp();
      bool matters =
          producer && (producer->hasTrait<OpTrait::ConstantLike>() ||
                       (depth != 0 &&
                        (isa<ShapedType>(operand.getType()) ||
                         producer->getDialect() == inner->getDialect()) &&
                        producer->getNumOperands() <= kMaxOperands &&
                        holdsAtMost(producer->getRegions(), kMaxNestedOps)));
      if (matters)
        add(producer, depth - 1);
      else
        copies.map(operand,
                   UnrealizedConversionCastOp::create(
                       builder, op->getLoc(), operand.getType(), ValueRange())
                       .getResult(0));
    }
  });
  return builder.clone(*op, copies);
}

static bool hasNegativeSize(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  return shaped && shaped.hasRank() &&
         llvm::any_of(shaped.getShape(), [](int64_t size) {
           return size < 0 && !ShapedType::isDynamic(size);
         });
}

bool isValid(Operation *op) {
  return llvm::none_of(op->getResultTypes(), hasNegativeSize) &&
         passesOwnVerifier(op);
}

/// An op that needs its parent is invalid on the stage from the start.
static size_t countInvalidOps(ModuleOp module) {
  size_t count = 0;
  forEachOp(module->getRegions(),
            [&](Operation *op) { count += !isValid(op); });
  return count;
}

bool leavesInvalidIR(Operation *op, const RewritePattern *pattern) {
  Stage stage(op);
  Operation *copy = stage.copy;

  PlainRewriter rewriter(op->getContext());
  rewriter.setInsertionPoint(copy);
  if (pattern) {
    if (failed(pattern->matchAndRewrite(copy, rewriter)))
      return false;
  } else {
    SmallVector<OpFoldResult> results;
    SmallVector<Attribute> constants;
    for (OpOperand &operand : copy->getOpOperands()) {
      Attribute value = getConstant(operand.get());
      constants.push_back(
          value && mayShowToFolder(value, operand, expectsPoison(op->getName()))
              ? value
              : Attribute());
    }
    if (failed(runFolders(copy, constants, results)))
      return false;
  }
  // Most attempts fail, so only now is there a copy to compare with.
  Stage before(op);
  return EncodingCasts(*before.module).findNew(*stage.module) ||
         before.sink->getOperandTypes() != stage.sink->getOperandTypes() ||
         countInvalidOps(*stage.module) > countInvalidOps(*before.module);
}

} // namespace mlir::ext::detail
