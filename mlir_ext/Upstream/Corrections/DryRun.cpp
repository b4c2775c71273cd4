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

/// No pattern that gets a dry run looks further back.
static constexpr unsigned kMaxLookBack = 4;
/// Of a producer with more, only the terminators are copied.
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
  /// A producer that the rewrite may merge with the op is missing.
  bool isIncomplete = false;

private:
  /// Copies `op` after what it needs.
  Operation *add(Operation *op, unsigned depth);
  /// The same, with nothing in its regions but their terminators.
  void addHollow(Operation *op, unsigned depth);
  /// Gives `value` a counterpart, if only an unknown one.
  void provide(Value value, Operation *user, unsigned depth);
  /// Fails if no rewrite would read `producer`, or to copy it costs too much.
  LogicalResult addProducer(Operation *producer, Value value, Operation *user,
                            unsigned depth);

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
      if (!holder || !op->isAncestor(holder))
        provide(operand, inner, depth);
    }
  });
  return builder.clone(*op, copies);
}

void Stage::addHollow(Operation *op, unsigned depth) {
  for (Value operand : op->getOperands())
    provide(operand, op, depth);
  for (Region &region : op->getRegions())
    for (Value yielded : region.front().back().getOperands())
      provide(yielded, op, /*depth=*/0);
  Operation *hollow = builder.cloneWithoutRegions(*op, copies);
  OpBuilder::InsertionGuard guard(builder);
  for (auto [from, to] : llvm::zip(op->getRegions(), hollow->getRegions())) {
    Block *block = builder.createBlock(&to);
    for (BlockArgument argument : from.getArguments())
      copies.map(argument,
                 block->addArgument(argument.getType(), argument.getLoc()));
    builder.clone(from.front().back(), copies);
  }
}

void Stage::provide(Value value, Operation *user, unsigned depth) {
  Operation *producer = value.getDefiningOp();
  if (copies.contains(value) ||
      (producer && succeeded(addProducer(producer, value, user, depth))))
    return;
  copies.map(value, UnrealizedConversionCastOp::create(
                        builder, user->getLoc(), value.getType(), ValueRange())
                        .getResult(0));
}

LogicalResult Stage::addProducer(Operation *producer, Value value,
                                 Operation *user, unsigned depth) {
  if (producer->hasTrait<OpTrait::ConstantLike>())
    return success(add(producer, 0));
  bool isKin = producer->getDialect() == user->getDialect();
  if (depth == 0 || !(isKin || isa<ShapedType>(value.getType())))
    return failure();
  if (producer->getNumOperands() > kMaxOperands) {
    // Each of many users would copy it again.
    bool mayBeMerged = isKin && depth == kMaxLookBack;
    isIncomplete |= mayBeMerged && !producer->hasOneUse();
    if (!mayBeMerged || isIncomplete)
      return failure();
    depth = 1;
  }
  if (holdsAtMost(producer->getRegions(), kMaxNestedOps))
    return success(add(producer, depth - 1));
  if (!llvm::all_of(producer->getRegions(), [](Region &region) {
        return region.hasOneBlock() && region.front().mightHaveTerminator() &&
               region.front().back().getNumRegions() == 0;
      }))
    return failure();
  addHollow(producer, depth - 1);
  return success();
}

static bool hasNegativeSize(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  return shaped && shaped.hasRank() &&
         llvm::any_of(shaped.getShape(), [](int64_t size) {
           return size < 0 && !ShapedType::isDynamic(size);
         });
}

static bool isValid(Operation *op) {
  return llvm::none_of(op->getResultTypes(), hasNegativeSize) &&
         passesOwnVerifier(op);
}

bool isRejectedForConstants(
    Operation *op, function_ref<bool(Attribute, OpOperand &)> isSuspect) {
  SmallVector<std::pair<OpOperand *, Value>> suspects;
  for (OpOperand &operand : op->getOpOperands())
    if (Attribute value = getConstant(operand.get());
        value && isSuspect(value, operand))
      suspects.emplace_back(&operand, operand.get());
  if (suspects.empty() || isValid(op))
    return false;
  Block unknowns;
  for (auto [operand, constant] : suspects)
    operand->set(unknowns.addArgument(constant.getType(), op->getLoc()));
  bool isValidWithout = isValid(op);
  for (auto [operand, constant] : suspects)
    operand->set(constant);
  return isValidWithout;
}

bool hasRejectedIndex(Operation *op) {
  return isRejectedForConstants(op, [](Attribute value, OpOperand &operand) {
    return isa<IntegerAttr>(value) && operand.get().getType().isIndex();
  });
}

/// An op that needs its parent is invalid on the stage from the start.
static size_t countInvalidOps(ModuleOp module) {
  size_t count = 0;
  forEachOp(module->getRegions(),
            [&](Operation *op) { count += !isValid(op); });
  return count;
}

static bool holdsEncoding(ModuleOp module) {
  return !walkOps(module->getRegions(), [](Operation *op) {
    return WalkResult(
        success(llvm::none_of(op->getResultTypes(), getEncoding)));
  });
}

/// Those in use that have no encoding. A cast only names a tensor anew.
static size_t countPlainTensors(ModuleOp module) {
  size_t count = 0;
  forEachOp(module->getRegions(), [&](Operation *op) {
    if (!isNamed(op, "tensor.cast"))
      count += llvm::count_if(op->getResults(), [](Value result) {
        return isa<RankedTensorType>(result.getType()) &&
               !getEncoding(result.getType()) && !result.use_empty();
      });
  });
  return count;
}

static bool losesEncoding(ModuleOp before, ModuleOp after) {
  return EncodingCasts(before).findNew(after) ||
         (holdsEncoding(before) &&
          countPlainTensors(after) > countPlainTensors(before));
}

bool leavesInvalidIR(Operation *op, const RewritePattern *pattern) {
  Stage stage(op);
  if (stage.isIncomplete)
    return true;
  Operation *copy = stage.copy;

  PlainRewriter rewriter(op->getContext());
  rewriter.setInsertionPoint(copy);
  if (pattern) {
    if (failed(pattern->matchAndRewrite(copy, rewriter)))
      return false;
  } else {
    SmallVector<OpFoldResult> results;
    auto constants = llvm::map_to_vector(copy->getOperands(), getConstant);
    screenConstants(copy, constants);
    if (failed(runFolders(copy, constants, results)))
      return false;
  }
  // Most attempts fail, so only now is there a copy to compare with.
  Stage before(op);
  return losesEncoding(*before.module, *stage.module) ||
         before.sink->getOperandTypes() != stage.sink->getOperandTypes() ||
         countInvalidOps(*stage.module) > countInvalidOps(*before.module);
}

} // namespace mlir::ext::detail
