//===- SCFRows.cpp - Upstream's SCF rewrites ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/LoopRemoval.h"
#include "mlir_ext/SCF/LoopAxes.h"
#include "mlir_ext/SCF/ShapeFlow.h"
#include "mlir_ext/Support/Compatibility.h"
#include "mlir_ext/Upstream/Table.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"

namespace mlir::ext::detail {

/// Upstream takes a loop not to run if its span or its step has the sign bit
/// set, and in MLIR 21 it takes `lb + c` not to wrap.
static bool isMiscounted(OpFoldResult lower, OpFoldResult upper,
                         OpFoldResult step, unsigned width, bool isUnsigned) {
  auto isNegative = [](OpFoldResult value) {
    return getConstantIntValue(value).value_or(0) < 0;
  };
  std::optional<int64_t> high = getConstantIntValue(upper);
  std::optional<int64_t> low = high ? getConstantIntValue(lower) : std::nullopt;
  if (isUnsigned && isNegative(step))
    return !low || static_cast<uint64_t>(*high) > static_cast<uint64_t>(*low);
  auto end = dyn_cast<Value>(upper);
  if (auto sum = end ? end.getDefiningOp<arith::AddIOp>() : nullptr)
    return llvm::is_contained(sum->getOperands(), dyn_cast<Value>(lower)) &&
           (isUnsigned ? isNegative(sum.getRhs()) : !sum.hasNoSignedWrap());
  if (!low || isUnsigned || width > 64)
    return false;
  Wide span = Wide{*high} - *low;
  return !WideInterval::ofSigned(width).contains({span, span});
}

static bool isMiscountedFor(Operation *op) {
  auto loop = cast<scf::ForOp>(op);
  Type type = loop.getStep().getType();
  return isMiscounted(loop.getLowerBound(), loop.getUpperBound(),
                      loop.getStep(),
                      type.isIndex() ? IndexType::kInternalStorageBitWidth
                                     : type.getIntOrFloatBitWidth(),
                      comparesUnsigned(loop));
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

static bool hasNoCountToFind(Operation *op) {
  auto loop = cast<scf::ForOp>(op);
  return !loop.getUpperBound().getDefiningOp() &&
         loop.getUpperBound() != loop.getLowerBound() &&
         getConstantIntValue(loop.getStep()).value_or(1) >= 1;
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

static bool hasNoCastInit(Operation *op) {
  return llvm::none_of(cast<scf::ForOp>(op).getInitArgs(), getTypeBeforeCast);
}

static bool mayChangeCastShape(Operation *op) {
  auto loop = cast<scf::ForOp>(op);
  return llvm::any_of(llvm::enumerate(loop.getInitArgs()), [&](auto init) {
    Type type = getTypeBeforeCast(init.value());
    return type && !keepsShape(loop, init.index(), type);
  });
}

static bool followsNoIf(Operation *op) {
  return !isa_and_present<scf::IfOp>(op->getPrevNode());
}

/// Whether `op` follows an `scf.if` that gives an affine op a symbol. In the
/// merged op it would get what a branch yields, which need not be one.
static bool followsIfThatGivesSymbol(Operation *op) {
  return !followsNoIf(op) &&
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
struct SimplifyMiscountedLoop : OpRewritePattern<scf::ForOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(scf::ForOp loop,
                                PatternRewriter &rewriter) const override {
    APInt low;
    APInt high;
    if (!matchPattern(loop.getUpperBound(), m_ConstantInt(&high)) ||
        !matchPattern(loop.getLowerBound(), m_ConstantInt(&low)) ||
        !isMiscountedFor(loop))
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
} // namespace

static void addPatterns(RewritePatternSet &patterns) {
  patterns.add<SimplifyMiscountedLoop>(patterns.getContext());
}

static std::vector<Row> makeRows() {
  using Kind = Row::Kind;
  auto pattern = [](StringLiteral op, const char *name) {
    return std::vector<Hook>{
        {op, std::string("(anonymous namespace)::") + name}};
  };
  auto trivialFor = pattern("scf.for", "SimplifyTrivialLoops");
  auto trivialForall =
      pattern("scf.forall", "ForallOpSingleOrZeroIterationDimsFolder");
  auto castOfInit = pattern("scf.for", "ForOpTensorCastFolder");
  auto combineIfs = pattern("scf.if", "CombineIfs");
  return {
      {Kind::Correction, "narrow-span", trivialFor, stateless<isMiscountedFor>,
       "deletes a loop that runs",
       "a loop whose span, or unsigned step, has the sign bit set. Our own "
       "pattern simplifies those with constant bounds"},
      {Kind::Correction, "wide-parallel-span",
       pattern("scf.parallel", "ParallelOpSingleOrZeroIterationDimsFolder"),
       stateless<isMiscountedParallel>, "miscounts the points of a dimension",
       "a loop with a span that has the sign bit set"},
      {Kind::Correction,
       "wide-forall-span",
       trivialForall,
       stateless<isMiscountedForall>,
       "miscounts the points of a dimension",
       "a loop with a span that has the sign bit set",
       {22, 22}},
      {Kind::Correction, "inlined-insertions-out-of-order", trivialForall,
       stateless<insertsOutOfOrder>,
       "gives the n-th insertion to the n-th result when it inlines the loop",
       "a loop whose insertions are not one for each output, in order"},
      {Kind::Correction, "cast-insertions-out-of-order",
       pattern("scf.forall", "FoldTensorCastOfOutputIntoForallOp"),
       stateless<insertsOutOfOrder>,
       "gives the n-th insertion to the n-th result when it folds a cast",
       "a loop whose insertions are not one for each output, in order"},
      {Kind::Correction, "shrinking-iter-arg", castOfInit,
       stateless<mayChangeCastShape>,
       "gives an `iter_arg` the static shape of its first value",
       "a loop that is not seen to keep that shape, such as one that yields "
       "the result of a call"},
      {Kind::Correction,
       "value-forwarded-twice",
       pattern("scf.while", "WhileMoveIfDown"),
       stateless<forwardsIfResultTwice>,
       "redirects only one of two copies of an `scf.if` result",
       "such a loop, until another pattern has merged the copies",
       {22, 22},
       219456},
      {Kind::Correction, "result-used-as-a-symbol", combineIfs,
       stateless<followsIfThatGivesSymbol>, "merges two ops into invalid IR",
       "an `scf.if` after one whose result an affine op needs"},

      {Kind::Prediction, "lone-ops", trivialFor, stateless<hasNoCountToFind>,
       "would find no trip count",
       "a loop up to a block argument, with a step that may be positive"},
      {Kind::Prediction, "lone-ops", castOfInit, stateless<hasNoCastInit>,
       "would find no cast",
       "a loop with no init that is cast from a more static type"},
      {Kind::Prediction, "lone-ops", combineIfs, stateless<followsNoIf>,
       "would find nothing to merge", "an `scf.if` that follows no other"},
  };
}

const DialectRows &getSCFRows() {
  static const DialectRows table{"scf", makeRows(), nullptr, addPatterns};
  return table;
}

} // namespace mlir::ext::detail
