//===- SCF.cpp - Corrections for scf --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/AffineUtils/Poison.h"
#include "mlir_ext/Range/LoopRemoval.h"
#include "mlir_ext/SCF/LoopAxes.h"
#include "mlir_ext/SCF/ShapeFlow.h"
#include "mlir_ext/Support/Compatibility.h"
#include "mlir_ext/Support/IndexWidth.h"
#include "mlir_ext/Support/Walk.h"
#include "mlir_ext/Upstream/Corrections/Correction.h"
#include "mlir_ext/Upstream/internal/Conditions.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"

namespace mlir::ext::detail {

/// Upstream takes a loop not to run if its span or its step has the sign bit
/// set, and in MLIR 21 it takes `lb + c` not to wrap.
static bool isMiscounted(OpFoldResult lower, OpFoldResult upper,
                         OpFoldResult step, unsigned width, bool isUnsigned) {
  auto isNegative = [](OpFoldResult value) {
    return getConstantInteger(value).value_or(0) < 0;
  };
  std::optional<int64_t> high = getConstantInteger(upper);
  std::optional<int64_t> low = high ? getConstantInteger(lower) : std::nullopt;
  // It keeps only the low 64 bits of the count.
  if (width > 64)
    return true;
  if (isUnsigned && isNegative(step))
    return !low || static_cast<uint64_t>(*high) > static_cast<uint64_t>(*low);
  auto end = dyn_cast<Value>(upper);
  if (auto sum = end ? end.getDefiningOp<arith::AddIOp>() : nullptr)
    return llvm::is_contained(sum->getOperands(), dyn_cast<Value>(lower)) &&
           (isUnsigned ? isNegative(sum.getRhs()) : !sum.hasNoSignedWrap());
  if (!low || isUnsigned)
    return false;
  Wide span = Wide{*high} - *low;
  return !WideInterval::ofSigned(width).contains({span, span});
}

static bool isMiscountedFor(Operation *op) {
  // This runs on every loop, and the op's own accessors are slow.
  Value step = op->getOperand(2);
  Type type = step.getType();
  return isMiscounted(op->getOperand(0), op->getOperand(1), step,
                      type.isIndex() ? IndexType::kInternalStorageBitWidth
                                     : type.getIntOrFloatBitWidth(),
                      comparesUnsigned(cast<scf::ForOp>(op)));
}

template <typename Range>
static bool hasMiscountedAxis(Range lower, Range upper, Range steps) {
  return llvm::any_of(llvm::zip_equal(lower, upper, steps), [](auto axis) {
    auto [low, high, step] = axis;
    return isMiscounted(low, high, step, IndexType::kInternalStorageBitWidth,
                        /*isUnsigned=*/false);
  });
}

static bool isMiscountedParallel(Operation *op) {
  auto loop = cast<scf::ParallelOp>(op);
  return hasMiscountedAxis(loop.getLowerBound(), loop.getUpperBound(),
                           loop.getStep());
}

static bool isMiscountedForall(Operation *op) {
  auto loop = cast<scf::ForallOp>(op);
  return hasMiscountedAxis(loop.getMixedLowerBound(), loop.getMixedUpperBound(),
                           loop.getMixedStep());
}

static bool insertsOutOfOrder(Operation *op) {
  auto loop = cast<scf::ForallOp>(op);
  return !llvm::all_of_zip(
      loop.getTerminator().getYieldingOps(), loop.getRegionOutArgs(),
      [](Operation &insertion, Value output) {
        auto insert = dyn_cast<tensor::ParallelInsertSliceOp>(insertion);
        return insert && insert.getDest() == output;
      });
}

/// The type with more static sizes that `init` is cast from, or null.
static Type getTypeBeforeCast(Value init) {
  auto cast = init.getDefiningOp<tensor::CastOp>();
  return cast && tensor::preservesStaticInformation(cast.getType(),
                                                    cast.getSource().getType())
             ? cast.getSource().getType()
             : Type();
}

static bool mayChangeCastShape(Operation *op) {
  auto loop = cast<scf::ForOp>(op);
  return llvm::any_of(llvm::enumerate(loop.getInitArgs()), [&](auto init) {
    Type type = getTypeBeforeCast(init.value());
    return type && !keepsShape(loop, init.index(), type);
  });
}

/// Whether `op` follows an `scf.if` that gives an affine op a symbol. In the
/// merged op it would get what a branch yields, which need not be one.
static bool followsIfThatGivesSymbol(Operation *op) {
  return isa_and_present<scf::IfOp>(op->getPrevNode()) &&
         llvm::any_of(op->getPrevNode()->getResults(), isRoleNeeded);
}

static bool forwardsIfResultTwice(Operation *op) {
  llvm::SmallDenseSet<Value> forwarded;
  return llvm::any_of(cast<scf::WhileOp>(op).getConditionOp().getArgs(),
                      [&](Value value) {
                        return value.getDefiningOp<scf::IfOp>() &&
                               !forwarded.insert(value).second;
                      });
}

/// The `scf.if` that WhileMoveIfDown would move into the second region.
static scf::IfOp getIfToMove(Operation *op) {
  return dyn_cast_if_present<scf::IfOp>(
      cast<scf::WhileOp>(op).getConditionOp()->getPrevNode());
}

static bool movesIfThatNeedsFirstRegion(Operation *op) {
  scf::IfOp moved = getIfToMove(op);
  if (!moved)
    return false;
  auto isLeftBehind = [&](Value value) {
    return value.getParentRegion() == moved->getParentRegion();
  };
  bool needsRole = false;
  forEachOp(moved.getThenRegion(), [&](Operation *inner) {
    for (Value operand : inner->getOperands())
      needsRole |= isLeftBehind(operand) && isRoleNeeded(operand);
  });
  return needsRole ||
         llvm::any_of(moved.thenYield().getOperands(), isLeftBehind);
}

/// The `scf.if` that is all there is in the first branch of `outer`, or null.
static scf::IfOp getSoleInnerIf(scf::IfOp outer) {
  auto body = outer.thenBlock()->without_terminator();
  return llvm::hasSingleElement(body) ? dyn_cast<scf::IfOp>(*body.begin())
                                      : nullptr;
}

static bool guardsPoisonCondition(Operation *op) {
  scf::IfOp inner = getSoleInnerIf(cast<scf::IfOp>(op));
  return inner && !isNeverPoison(inner.getCondition());
}

static bool guardsUndefinedParallel(Operation *op) {
  auto inner =
      dyn_cast<scf::ParallelOp>(cast<scf::ParallelOp>(op).getBody()->front());
  if (!inner)
    return false;
  auto isPositive = [](Value step) {
    return getConstantIntValue(step).value_or(0) > 0;
  };
  auto isDefined = [&](Value bound) {
    return llvm::is_contained(op->getOperands().drop_back(op->getNumResults()),
                              bound) ||
           isNeverPoison(bound);
  };
  return !llvm::all_of(inner.getStep(), isPositive) ||
         !llvm::all_of(inner.getLowerBound(), isDefined) ||
         !llvm::all_of(inner.getUpperBound(), isDefined);
}

static bool insertsFromOutput(Operation *op) {
  return llvm::any_of(
      cast<scf::ForallOp>(op).getRegionOutArgs(), [](Value output) {
        return llvm::any_of(output.getUses(), [](OpOperand &use) {
          auto insertion =
              dyn_cast<tensor::ParallelInsertSliceOp>(use.getOwner());
          return insertion && &use == &insertion.getSourceMutable();
        });
      });
}

static bool hasCaseWithExcessBits(Operation *op) {
  unsigned width = getIndexWidth(op);
  return llvm::any_of(
      cast<scf::IndexSwitchOp>(op).getCases(),
      [&](int64_t value) { return !llvm::isIntN(width, value); });
}

static bool endsWithoutYield(Operation *op) {
  return !isa<scf::YieldOp>(op->getRegion(0).front().back());
}

/// Whether one step from `low` is known to reach `high` without wrapping.
static bool endsAfterOneStep(scf::ForOp loop, const APInt &low,
                             const APInt &high) {
  APInt step;
  if (!matchPattern(loop.getStep(), m_ConstantInt(&step)))
    return false;
  bool wraps = false;
  bool ends = comparesUnsigned(loop) ? low.uadd_ov(step, wraps).uge(high)
                                     : low.sadd_ov(step, wraps).sge(high);
  return ends && !wraps;
}

namespace {
/// Takes over the loops with constant bounds that upstream would miscount.
///
///   scf.for %i = %c100 to %cMinus100 : i8 iter_args(%a = %x) {...}  ->  %x
struct SimplifyMiscountedLoop : OpRewritePattern<scf::ForOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(scf::ForOp loop,
                                PatternRewriter &rewriter) const override {
    APInt low;
    APInt high;
    if (!isMiscountedFor(loop) ||
        !matchPattern(loop.getUpperBound(), m_ConstantInt(&high)) ||
        !matchPattern(loop.getLowerBound(), m_ConstantInt(&low)))
      return rewriter.notifyMatchFailure(loop, "no constant is miscounted");
    if (comparesUnsigned(loop) ? high.ule(low) : high.sle(low))
      return replaceWithInits(rewriter, loop, loop.getInitArgs());

    ValueRange yielded = loop.getYieldedValues();
    if (llvm::hasSingleElement(*loop.getBody()) &&
        llvm::all_of(yielded, [&](Value value) {
          return loop.isDefinedOutsideOfLoop(value);
        }))
      return tryReplace(rewriter, loop, asNewValues(yielded));

    if (!endsAfterOneStep(loop, low, high))
      return rewriter.notifyMatchFailure(loop, "it may run several times");
    return inlineIteration(rewriter, {loop, getAxis(loop), loop.getInitArgs()},
                           loop.getLowerBound());
  }
};

/// Merges the nested ifs that upstream would branch on poison for. Unlike an
/// `andi`, a `select` drops the inner condition when the outer one is false.
///
///   scf.if %a { scf.if %b {...} }  ->  scf.if select(%a, %b, false) {...}
struct CombineNestedIfsBySelect : OpRewritePattern<scf::IfOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(scf::IfOp outer,
                                PatternRewriter &rewriter) const override {
    scf::IfOp inner = getSoleInnerIf(outer);
    if (!inner || outer.elseBlock() || inner.elseBlock() ||
        !guardsPoisonCondition(outer))
      return rewriter.notifyMatchFailure(outer,
                                         "it is no such pair without else");
    Value no = arith::ConstantOp::create(rewriter, outer.getLoc(),
                                         rewriter.getBoolAttr(false));
    Value both =
        arith::SelectOp::create(rewriter, outer.getLoc(), outer.getCondition(),
                                inner.getCondition(), no);
    rewriter.modifyOpInPlace(inner,
                             [&] { inner.getConditionMutable().assign(both); });
    rewriter.moveOpBefore(inner, outer);
    rewriter.eraseOp(outer);
    return success();
  }
};
} // namespace

static bool lacksControlFlowDialect(Operation *op) {
  return !op->getContext()->getLoadedDialect("cf");
}

static bool isBadStep(Value step) {
  return getConstantInteger(step).value_or(1) <= 0;
}

static bool hasBadStep(Operation *op) {
  return llvm::any_of(cast<scf::ParallelOp>(op).getStep(), isBadStep);
}

/// Such a loop is undefined, so any step will do.
///
///   scf.parallel ... step (%c0)  ->  scf.parallel ... step (%c1)
static LogicalResult replaceBadSteps(RewriterBase &rewriter, Operation *op) {
  Value one = detail::create<arith::ConstantIndexOp>(rewriter, op->getLoc(), 1);
  rewriter.modifyOpInPlace(op, [&] {
    for (OpOperand &step : cast<scf::ParallelOp>(op).getStepMutable())
      if (isBadStep(step.get()))
        step.set(one);
  });
  return success();
}

static void addPatterns(RewritePatternSet &patterns) {
  patterns.add<SimplifyMiscountedLoop, CombineNestedIfsBySelect>(
      patterns.getContext());
}

static std::vector<Correction> makeRows() {
  const std::vector<Hook> trivialForall = {
      {"scf.forall", "ForallOpSingleOrZeroIterationDimsFolder"}};
  return {
      correct<isMiscountedFor>(
          "narrow-span",
          {{"scf.for", "SimplifyTrivialLoops", {"InlineRegionBranchOp"}}},
          "deletes a loop that runs",
          "a loop whose span, or unsigned step, has the sign bit set, or whose "
          "type has over 64 bits. Our own "
          "pattern simplifies those with constant bounds"),
      correct<isMiscountedParallel>(
          "wide-parallel-span",
          {{"scf.parallel", "ParallelOpSingleOrZeroIterationDimsFolder"}},
          "miscounts the points of a dimension",
          "a loop with a span that has the sign bit set"),
      correct<isMiscountedForall>(
          "wide-forall-span", trivialForall,
          "miscounts the points of a dimension",
          "a loop with a span that has the sign bit set"),
      correct<insertsOutOfOrder>(
          "inlined-insertions-out-of-order", trivialForall,
          "gives the n-th insertion to the n-th result when it inlines the "
          "loop",
          "a loop whose insertions are not one for each output, in order"),
      correct<insertsOutOfOrder>(
          "cast-insertions-out-of-order",
          {{"scf.forall", "FoldTensorCastOfOutputIntoForallOp"}},
          "gives the n-th insertion to the n-th result when it folds a cast",
          "a loop whose insertions are not one for each output, in order"),
      correct<mayChangeCastShape>(
          "shrinking-iter-arg", {{"scf.for", "ForOpTensorCastFolder"}},
          "gives an `iter_arg` the static shape of its first value",
          "a loop that is not seen to keep that shape, such as one that yields "
          "the result of a call"),
      correct<forwardsIfResultTwice>(
          "value-forwarded-twice", {{"scf.while", "WhileMoveIfDown"}},
          "redirects only one of two copies of an `scf.if` result",
          "such a loop, until another pattern has merged the copies", 219456),
      correct<followsIfThatGivesSymbol>(
          "result-used-as-a-symbol", {{"scf.if", "CombineIfs"}},
          "merges two ops into invalid IR",
          "an `scf.if` after one whose result an affine op needs"),
      correct<movesIfThatNeedsFirstRegion>(
          "while-if-uses-a-symbol", {{"scf.while", "WhileMoveIfDown"}},
          "moves a branch away from the values that it needs, and leaves "
          "invalid IR",
          "a branch that yields a value of the first region, or gives one to "
          "an affine op"),
      correct<guardsPoisonCondition>(
          "nested-if-on-poison", {{"scf.if", "CombineNestedIfs"}},
          "branches on an `andi` with a condition that may be poison when the "
          "outer one is false",
          "an inner condition that may be poison, as an argument may. Our own "
          "pattern merges such ifs with a `select`"),
      correct<guardsUndefinedParallel>(
          "nested-parallel-that-is-not-reached",
          {{"scf.parallel", "MergeNestedParallelLoops"}},
          "uses the step of an inner loop that is never reached",
          "an inner loop whose step may not be positive, or whose bounds may "
          "be poison"),
      correct<insertsFromOutput>(
          "forall-output-is-a-source",
          {{"scf.forall", "ForallOpIterArgsFolder"}},
          "erases an insertion that only reads an unused output",
          "a loop that inserts one of its outputs"),
      correct<hasUnstorableIndex>(
          "forall-bound-is-the-dynamic-marker",
          {{"scf.forall", "ForallOpControlOperandsFolder"}},
          "stores the least index as a static bound, where it means "
          "\"dynamic\"",
          "a loop with that index, or poison, as a bound or a step"),
      dryRun<isFedBy<tensor::CastOp>>(
          "forall-output-cast-contradicts",
          {{"scf.forall", "FoldTensorCastOfOutputIntoForallOp"}},
          "gives an output a shape that an insertion does not fit"),
      correct<hasCaseWithExcessBits>(
          "narrow-index-switch",
          {{"scf.index_switch", "FoldConstantCase", {"InlineRegionBranchOp"}}},
          "compares the cases in 64 bits, whatever the width of an index",
          "a case that an index cannot hold"),
      correct<endsWithoutYield>("execute-region-without-yield",
                                {{"scf.execute_region",
                                  "SingleBlockExecuteInliner",
                                  {"InlineRegionBranchOp"}}},
                                "takes any terminator for a yield, and crashes",
                                "a block that ends otherwise"),
      correct<lacksControlFlowDialect>(
          "execute-region-needs-cf",
          {{"scf.execute_region", "MultiBlockExecuteInliner"}},
          "makes a `cf.br`, though that dialect may not be loaded",
          "an op in a context without it"),
      repair<hasBadStep, replaceBadSteps>(
          "step-becomes-constant", {"scf.parallel"},
          "makes a step that is not positive a constant, which is invalid",
          "make it 1, as the loop was undefined")
          .seenOn(21),
  };
}

Table correctSCF() { return makeCorrections("scf", makeRows(), addPatterns); }

} // namespace mlir::ext::detail
