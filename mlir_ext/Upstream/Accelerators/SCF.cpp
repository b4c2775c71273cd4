//===- SCF.cpp - Accelerators for scf -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Support/Attributes.h"
#include "mlir_ext/Support/Compatibility.h"
#include "mlir_ext/Support/Walk.h"
#include "mlir_ext/Support/Wide.h"
#include "mlir_ext/Upstream/Accelerators/Accelerator.h"
#include "mlir_ext/Upstream/internal/Conditions.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include <set>

namespace mlir::ext::detail {
namespace {
/// What upstream can tell of the number of iterations of a dimension.
enum class Count : uint8_t { One, SeveralOrUnknown, Other };
} // namespace

static Count classifyCount(OpFoldResult lower, OpFoldResult upper,
                           OpFoldResult step) {
  auto isOpaque = [](OpFoldResult bound) {
    auto value = dyn_cast<Value>(bound);
    return value && !getConstant(value);
  };
  std::optional<int64_t> stride = getConstantInteger(step);
  if (lower == upper || (stride ? *stride < 1 : !isOpaque(step)))
    return Count::Other;
  if (isOpaque(upper))
    return cast<Value>(upper).getDefiningOp<arith::AddIOp>()
               ? Count::Other
               : Count::SeveralOrUnknown;
  if (isOpaque(lower))
    return Count::SeveralOrUnknown;
  std::optional<int64_t> low = getConstantInteger(lower);
  std::optional<int64_t> high = getConstantInteger(upper);
  if (!low || !high || *high <= *low || isHuge(*low) || isHuge(*high))
    return Count::Other;
  return stride && *high - *low <= *stride ? Count::One
                                           : Count::SeveralOrUnknown;
}

static SmallVector<Count> classifyCounts(scf::ParallelOp loop) {
  SmallVector<Count> counts;
  for (auto [lower, upper, step] : llvm::zip_equal(
           loop.getLowerBound(), loop.getUpperBound(), loop.getStep()))
    counts.push_back(classifyCount(lower, upper, step));
  return counts;
}

static SmallVector<Count> classifyCounts(scf::ForallOp loop) {
  SmallVector<Count> counts;
  if (loop.getNumDynamicControlOperands() != 0) {
    for (auto [lower, upper, step] :
         llvm::zip_equal(loop.getMixedLowerBound(), loop.getMixedUpperBound(),
                         loop.getMixedStep()))
      counts.push_back(classifyCount(lower, upper, step));
    return counts;
  }
  // To wrap static bounds in attributes would take longer than the pattern.
  for (auto [low, high, step] :
       llvm::zip_equal(loop.getStaticLowerBound(), loop.getStaticUpperBound(),
                       loop.getStaticStep()))
    counts.push_back(step < 1 || high <= low || isHuge(low) || isHuge(high)
                         ? Count::Other
                     : high - low <= step ? Count::One
                                          : Count::SeveralOrUnknown);
  return counts;
}

template <typename LoopOp>
static bool hasNoShortDimension(Operation *op) {
  SmallVector<Count> counts = classifyCounts(cast<LoopOp>(op));
  return !counts.empty() && llvm::all_of(counts, [](Count count) {
    return count == Count::SeveralOrUnknown;
  });
}

static bool isNeitherShortNorEmpty(Operation *op) {
  auto loop = cast<scf::ForOp>(op);
  return !comparesUnsigned(loop) && !llvm::hasSingleElement(*loop.getBody()) &&
         op->getOperand(0).getType().isIndex() &&
         classifyCount(op->getOperand(0), op->getOperand(1),
                       op->getOperand(2)) == Count::SeveralOrUnknown;
}

/// A carried value that starts as one thing and becomes another has two
/// sources. So has one that takes the place of a value with another start.
static bool carriesNoFixedValue(Operation *op) {
  auto loop = cast<scf::ForOp>(op);
  if (op->getNumResults() == 0)
    return true;
  return llvm::all_of_zip(
      loop.getInitArgs(), loop.getBody()->back().getOperands(),
      [&](Value init, Value yielded) {
        auto carried = dyn_cast<BlockArgument>(yielded);
        OpOperand *start = carried && carried.getOwner() == loop.getBody()
                               ? loop.getTiedLoopInit(carried)
                               : nullptr;
        return init != (start ? start->get() : yielded);
      });
}

static bool carriesAtMostOneValue(Operation *op) {
  return op->getNumResults() < 2;
}

/// The dimensions of `loop` that run once, unless something else is to be done
/// with it.
template <typename LoopOp>
static BitVector findSingleIterations(LoopOp loop) {
  BitVector isSingle;
  for (Count count : classifyCounts(loop)) {
    if (count == Count::Other)
      return BitVector();
    isSingle.push_back(count == Count::One);
  }
  return isSingle;
}

template <typename Range>
static auto dropMarked(Range &&range, const BitVector &isDropped) {
  SmallVector<llvm::remove_cvref_t<decltype(*range.begin())>> kept;
  for (auto [position, element] : llvm::enumerate(range))
    if (!isDropped[position])
      kept.push_back(element);
  return kept;
}

/// Upstream makes a new loop, which has none of the old attributes.
static void setBounds(scf::ParallelOp loop, ArrayRef<Value> lower,
                      ArrayRef<Value> upper, ArrayRef<Value> steps) {
  loop->setOperands(llvm::to_vector(llvm::concat<const Value>(
      lower, upper, steps, llvm::to_vector(loop.getInitVals()))));
  std::fill_n(loop.getProperties().operandSegmentSizes.begin(), 3,
              static_cast<int32_t>(lower.size()));
  loop->setDiscardableAttrs(ArrayRef<NamedAttribute>());
}

///   scf.parallel (%i) { scf.parallel (%j) {...} }
///   ->  scf.parallel (%i, %j) {...}
static std::optional<LogicalResult>
mergeParallelLoops(const RewritePattern &, Operation *op,
                   PatternRewriter &rewriter) {
  auto outer = cast<scf::ParallelOp>(op);
  Block *body = outer.getBody();
  auto inner = dyn_cast<scf::ParallelOp>(body->front());
  if (!inner || inner->getNextNode() != &body->back() ||
      op->getNumResults() != 0 || inner->getNumResults() != 0 ||
      llvm::any_of(inner->getOperands(),
                   [&](Value bound) { return bound.getParentBlock() == body; }))
    return failure();
  auto join = [](ValueRange first, ValueRange second) {
    return llvm::to_vector(llvm::concat<Value>(first, second));
  };
  SmallVector<Value> variables;
  rewriter.modifyOpInPlace(outer, [&] {
    setBounds(outer, join(outer.getLowerBound(), inner.getLowerBound()),
              join(outer.getUpperBound(), inner.getUpperBound()),
              join(outer.getStep(), inner.getStep()));
    for (Value variable : inner.getInductionVars())
      variables.push_back(body->addArgument(variable.getType(), op->getLoc()));
  });
  rewriter.eraseOp(inner.getBody()->getTerminator());
  rewriter.inlineBlockBefore(inner.getBody(), inner, variables);
  rewriter.eraseOp(inner);
  return success();
}

/// The emptied loop is invalid, and would stay in a run that keeps dead ops.
static std::optional<LogicalResult>
eraseAfterwards(const RewritePattern &pattern, Operation *op,
                PatternRewriter &rewriter) {
  Operation *next = op->getNextNode();
  if (!next)
    return std::nullopt;
  if (failed(pattern.matchAndRewrite(op, rewriter)))
    return failure();
  // A later release erases it by itself.
  if (next->getPrevNode() == op && op->getRegion(0).empty())
    rewriter.eraseOp(op);
  return success();
}

///   scf.parallel (%i, %j) = (%c0, %c0) to (%c1, %n) { use(%i, %j) }
///   ->  scf.parallel (%j) = (%c0) to (%n) { use(%c0, %j) }
static std::optional<LogicalResult>
dropParallelDimensions(const RewritePattern &, Operation *op,
                       PatternRewriter &rewriter) {
  auto loop = cast<scf::ParallelOp>(op);
  BitVector isSingle = findSingleIterations(loop);
  if (isSingle.none() || (isSingle.all() && op->getNumResults() != 0))
    return std::nullopt;
  if (isSingle.all()) {
    rewriter.eraseOp(loop.getBody()->getTerminator());
    rewriter.inlineBlockBefore(loop.getBody(), loop, loop.getLowerBound());
    rewriter.eraseOp(loop);
    return success();
  }
  for (unsigned dimension : isSingle.set_bits())
    rewriter.replaceAllUsesWith(loop.getBody()->getArgument(dimension),
                                loop.getLowerBound()[dimension]);
  rewriter.modifyOpInPlace(loop, [&] {
    loop.getBody()->eraseArguments(isSingle);
    setBounds(loop, dropMarked(loop.getLowerBound(), isSingle),
              dropMarked(loop.getUpperBound(), isSingle),
              dropMarked(loop.getStep(), isSingle));
  });
  return success();
}

///   scf.forall (%i, %j) in (1, 8)  ->  scf.forall (%j) in (8), with i = 0
static std::optional<LogicalResult>
dropForallDimensions(const RewritePattern &, Operation *op,
                     PatternRewriter &rewriter) {
  auto loop = cast<scf::ForallOp>(op);
  BitVector isSingle = findSingleIterations(loop);
  if (isSingle.none() || isSingle.all() || loop.getMapping() ||
      loop.getNumDynamicControlOperands() != 0)
    return std::nullopt;
  for (unsigned dimension : isSingle.set_bits())
    rewriter.replaceAllUsesWith(
        loop.getInductionVar(dimension),
        create<arith::ConstantIndexOp>(rewriter, op->getLoc(),
                                       loop.getStaticLowerBound()[dimension]));
  rewriter.modifyOpInPlace(loop, [&] {
    loop.setStaticLowerBound(dropMarked(loop.getStaticLowerBound(), isSingle));
    loop.setStaticUpperBound(dropMarked(loop.getStaticUpperBound(), isSingle));
    loop.setStaticStep(dropMarked(loop.getStaticStep(), isSingle));
    isSingle.resize(loop.getBody()->getNumArguments());
    loop.getBody()->eraseArguments(isSingle);
  });
  return success();
}

/// All that upstream's proof sees of a clamp: its map, which of its operands
/// and of their loops' bounds are the same, and which are constants.
static SmallVector<int64_t, 0> describeClampInLoops(Operation *op) {
  auto address = [](const void *pointer) {
    return reinterpret_cast<intptr_t>(pointer);
  };
  SmallVector<int64_t, 0> words = {
      address(op->getName().getAsOpaquePointer()),
      address(findAttr(op, "map").getAsOpaquePointer())};
  llvm::SmallDenseMap<Value, int64_t> numbers;
  auto add = [&](OpFoldResult part) {
    auto value = dyn_cast<Value>(part);
    words.push_back(
        value ? numbers.try_emplace(value, numbers.size()).first->second : -1);
    words.push_back(address((value ? getConstant(value) : cast<Attribute>(part))
                                .getAsOpaquePointer()));
  };
  for (Value operand : op->getOperands()) {
    add(operand);
    auto argument = dyn_cast<BlockArgument>(operand);
    Operation *owner = argument ? argument.getOwner()->getParentOp() : nullptr;
    auto loop =
        isa_and_present<scf::ForOp, scf::ForallOp, scf::ParallelOp>(owner)
            ? cast<LoopLikeOpInterface>(owner)
            : nullptr;
    bool isVariable =
        loop && llvm::is_contained(
                    loop.getLoopInductionVars().value_or(SmallVector<Value>()),
                    operand);
    words.push_back(isVariable);
    if (isVariable)
      for (const auto &bounds :
           {loop.getLoopLowerBounds(), loop.getLoopUpperBounds(),
            loop.getLoopSteps()})
        add(bounds.value_or(
            SmallVector<OpFoldResult>())[argument.getArgNumber()]);
  }
  return words;
}

/// Upstream looks at every use of the condition, for those inside the op. Where
/// there are many, a small body is quicker to look at. A body that has just
/// been merged with another, and is about to be again, is looked at after that.
static PatternShortcut propagateConditionOnce() {
  return [lastOp = static_cast<Operation *>(nullptr),
          lastBody = static_cast<Block *>(nullptr)](
             const RewritePattern &, Operation *op,
             PatternRewriter &) mutable -> std::optional<LogicalResult> {
    constexpr int64_t few = 64;
    auto guard = cast<scf::IfOp>(op);
    Value condition = guard.getCondition();
    if (llvm::hasNItemsOrLess(condition.getUses(), few))
      return std::nullopt;
    bool isMerged = lastBody == guard.thenBlock() && lastOp != op;
    lastOp = op;
    lastBody = guard.thenBlock();
    auto next = dyn_cast_if_present<scf::IfOp>(op->getNextNode());
    if (isMerged && op->getNumResults() == 0 && next &&
        next.getCondition() == condition)
      return failure();
    int64_t opsLeft = few;
    bool isUnused = walkOps(op->getRegions(), [&](Operation *inner) {
      return WalkResult(
          failure(opsLeft-- == 0 ||
                  llvm::is_contained(inner->getOperands(), condition)));
    });
    return isUnused ? std::optional(failure()) : std::nullopt;
  };
}

static bool hasNoCountToFind(Operation *op) {
  auto loop = cast<scf::ForOp>(op);
  return !loop.getUpperBound().getDefiningOp() &&
         loop.getUpperBound() != loop.getLowerBound() &&
         getConstantInteger(loop.getStep()).value_or(1) >= 1;
}

static bool followsNoIf(Operation *op) {
  return !isa_and_present<scf::IfOp>(op->getPrevNode());
}

Table accelerateSCF() {
  const Hook shortParallel{"scf.parallel",
                           "ParallelOpSingleOrZeroIterationDimsFolder"};
  const Hook shortForall{"scf.forall",
                         "ForallOpSingleOrZeroIterationDimsFolder"};
  const Hook twins{"scf.for", "RemoveDuplicateSuccessorInputUses"};
  std::vector<Prediction> predictions = {
      hasNoFolder({"scf.for", "scf.forall", "scf.forall.in_parallel",
                   "scf.parallel", "scf.reduce", "scf.yield"}),
      predict<isNeitherShortNorEmpty>(
          {{"scf.for", "SimplifyTrivialLoops"}},
          "would find that the loop may run several times",
          "a loop on `index` with a body, whose count is unknown or at "
          "least 2"),
      predict<hasNoShortDimension<scf::ParallelOp>>(
          {shortParallel}, "would find no short dimension",
          "a loop in which every count is unknown or at least 2"),
      predict<hasNoShortDimension<scf::ForallOp>>(
          {shortForall, {"scf.forall", "ForallOpReplaceConstantInductionVar"}},
          "would find no short dimension",
          "a loop in which every count is unknown or at least 2"),
      predict<carriesNoFixedValue>(
          {{"scf.for", "MakeRegionBranchOpSuccessorInputsDead"}},
          "would trace each carried value through all the others",
          "a loop in which each has two sources"),
      predict<carriesAtMostOneValue>(
          {twins}, "would compare all carried values in pairs",
          "a loop with at most one"),
      skipWithout({twins}, {Precondition::repeatedOperand()},
                  "would compare all carried values in pairs",
                  "a loop in which no two start alike"),
      skipWithout({{"scf.for", "RemoveDeadRegionBranchOpSuccessorInputs"}},
                  {Precondition::unusedResult()}, "would find nothing dead",
                  "a loop whose results are all in use"),
      skipWithout({{"scf.for", "ForOpTensorCastFolder"}},
                  {Precondition::operandFrom("tensor.cast")},
                  "would find no cast", "a loop that starts from none"),
      skipWithout({{"scf.forall", "FoldTensorCastOfOutputIntoForallOp"}},
                  {Precondition::operandFrom("tensor.cast")},
                  "would find no cast", "a loop that starts from none"),
      skipWithout({{"scf.forall", "ForallOpControlOperandsFolder"}},
                  {Precondition::constantOperand()},
                  "would find no constant to make static", "a loop with none"),
      predict<hasNoCountToFind>(
          {{"scf.for", "SimplifyTrivialLoops"}}, "would find no trip count",
          "a loop up to a block argument, with a step that may be positive",
          "lone-ops"),
      predict<followsNoIf>({{"scf.if", "CombineIfs"}},
                           "would find nothing to merge",
                           "an `scf.if` that follows no other", "lone-ops"),
  };
  std::vector<Shortcut> shortcuts = {
      shorten<dropParallelDimensions>(
          "short-dimensions", {shortParallel},
          "clones the whole body to drop a dimension",
          "edit the loop in place"),
      shorten<dropForallDimensions>("short-dimensions", {shortForall},
                                    "clones the whole body to drop a dimension",
                                    "edit the loop in place"),
      shorten<mergeParallelLoops>(
          "short-dimensions", {{"scf.parallel", "MergeNestedParallelLoops"}},
          "clones the whole body to merge two loops", "move the body"),
      shorten<propagateConditionOnce>(
          "many-guards", {{"scf.if", "ConditionPropagation"}},
          "reads all uses of a condition for each `scf.if` on it",
          "read a small body instead, and one that grows only at the end"),
      shorten<eraseAfterwards>(
          "forall-left-empty", {{"scf.forall", "ForallOpIterArgsFolder"}},
          "leaves an emptied loop for a later visit to erase",
          "erase it at once"),
      shorten<rememberFailures<describeClampInLoops,
                               std::set<SmallVector<int64_t, 0>>>>(
          "clamps-alike",
          {{"affine.min", "AffineOpSCFCanonicalizationPattern<mlir::"
                          "affine::AffineMinOp>"},
           {"affine.max", "AffineOpSCFCanonicalizationPattern<mlir::"
                          "affine::AffineMaxOp>"}},
          "solves the same system for each of many clamps",
          "remember the systems on which it has failed",
          "scf-for-loop-canonicalization"),
  };
  return makeAccelerators("scf", std::move(predictions), std::move(shortcuts));
}

} // namespace mlir::ext::detail
