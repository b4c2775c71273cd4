//===- SCFOverrides.cpp - Guards for upstream's SCF patterns --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/SCF/SCFOverrides.h"

#include "mlir_ext/Compatibility.h"
#include "mlir_ext/Range/internal/AffineOperands.h"
#include "mlir_ext/Range/internal/Prover.h"
#include "mlir_ext/Rewrite/RewriteOverride.h"
#include "mlir_ext/SCF/internal/Loops.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"

namespace mlir::ext::detail {

/// Upstream takes a loop not to run if its span or its step has the sign bit
/// set, and in MLIR 21 it takes `lb + c` not to wrap.
static bool isCountedRightly(const SCFAxis &axis, unsigned width,
                             bool isUnsigned) {
  auto isNegative = [](OpFoldResult value) {
    return getConstantIntValue(value).value_or(0) < 0;
  };
  std::optional<int64_t> high = getConstantIntValue(axis.upper);
  std::optional<int64_t> low =
      high ? getConstantIntValue(axis.lower) : std::nullopt;
  if (isUnsigned && isNegative(axis.step))
    return low && static_cast<uint64_t>(*high) <= static_cast<uint64_t>(*low);
  auto upper = dyn_cast<Value>(axis.upper);
  if (auto sum = upper ? upper.getDefiningOp<arith::AddIOp>() : nullptr)
    return !llvm::is_contained(sum->getOperands(),
                               dyn_cast<Value>(axis.lower)) ||
           (isUnsigned ? !isNegative(sum.getRhs()) : sum.hasNoSignedWrap());
  if (!low || isUnsigned)
    return true;
  Wide span = Wide{*high} - *low;
  return width == 0 || Interval::ofSigned(width).contains({span, span});
}

static bool hasRightCount(Operation *op) {
  auto loop = cast<scf::ForOp>(op);
  Operation *upper = loop.getUpperBound().getDefiningOp();
  // Most loops have no count that upstream could find, and finding that is
  // slow.
  if (!upper && loop.getUpperBound() != loop.getLowerBound())
    return !comparesUnsigned(loop) &&
           getConstantIntValue(loop.getStep()).value_or(1) < 1;
  return isCountedRightly(getAxes(loop).front(),
                          getProvableWidth(loop.getStep().getType()),
                          comparesUnsigned(loop));
}

template <typename LoopOp>
static bool hasRightCounts(Operation *op) {
  return llvm::all_of(getAxes(cast<LoopOp>(op)), [](const SCFAxis &axis) {
    return isCountedRightly(axis, IndexType::kInternalStorageBitWidth,
                            /*isUnsigned=*/false);
  });
}

/// Upstream takes the n-th insertion of an `scf.forall` to give its n-th
/// result.
static bool insertsInOrder(Operation *op) {
  auto loop = cast<scf::ForallOp>(op);
  return llvm::all_of_zip(
      loop.getTerminator().getYieldingOps(), loop.getRegionOutArgs(),
      [](Operation &insertion, Value output) {
        auto insert = dyn_cast<tensor::ParallelInsertSliceOp>(insertion);
        return insert && insert.getDest() == output;
      });
}

static bool mayBeInlined(Operation *op) {
  return insertsInOrder(op) && hasRightCounts<scf::ForallOp>(op);
}

/// Whether `value` has the shape of `argument`, or is cast from `type`.
static bool hasShapeOf(Value value, Value argument, Type type, int &stepsLeft) {
  while (value != argument && value.getType() != type) {
    auto result = dyn_cast<OpResult>(value);
    if (!result || --stepsLeft < 0)
      return false;
    Operation *op = result.getOwner();
    unsigned position = result.getResultNumber();
    if (auto loop = dyn_cast<scf::ForOp>(op)) {
      if (!hasShapeOf(loop.getYieldedValues()[position],
                      loop.getRegionIterArg(position), type, stepsLeft))
        return false;
      value = loop.getInitArgs()[position];
    } else if (auto branch = dyn_cast<scf::IfOp>(op)) {
      if (!hasShapeOf(branch.thenYield().getOperand(position), argument, type,
                      stepsLeft))
        return false;
      value = branch.elseYield().getOperand(position);
    } else if (auto update = dyn_cast<DestinationStyleOpInterface>(op)) {
      value = update.getTiedOpOperand(result)->get();
    } else if (isa<tensor::CastOp>(op)) {
      value = op->getOperand(0);
    } else {
      return false;
    }
  }
  return true;
}

/// Upstream gives an `iter_arg` the static shape of its first value, though an
/// iteration may yield another.
static bool keepsCastShapes(Operation *op) {
  auto loop = cast<scf::ForOp>(op);
  bool hasCast = false;
  for (auto [position, init] : llvm::enumerate(loop.getInitArgs())) {
    auto cast = init.getDefiningOp<tensor::CastOp>();
    if (!cast || !tensor::preservesStaticInformation(
                     cast.getType(), cast.getSource().getType()))
      continue;
    hasCast = true;
    int stepsLeft = 1024;
    if (!hasShapeOf(loop.getYieldedValues()[position],
                    loop.getRegionIterArg(position), cast.getSource().getType(),
                    stepsLeft))
      return false;
  }
  return hasCast;
}

/// Upstream would put what a branch yields where only an affine symbol may be.
static bool followsNoSymbol(Operation *op) {
  auto previous = dyn_cast_if_present<scf::IfOp>(op->getPrevNode());
  return previous && llvm::none_of(previous.getResults(), isNeededAsDimension);
}

/// Upstream redirects only one copy of an `scf.if` result that is forwarded
/// twice. It is right once another pattern has merged the copies.
static bool forwardsEachOnce(Operation *op) {
  llvm::SmallDenseSet<Value> forwarded;
  return llvm::all_of(cast<scf::WhileOp>(op).getConditionOp().getArgs(),
                      [&](Value value) {
                        return !value.getDefiningOp<scf::IfOp>() ||
                               forwarded.insert(value).second;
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

/// Takes over the loops with constant bounds that `hasRightCount` keeps from
/// upstream's pattern.
struct SimplifyMiscountedLoop : OpRewritePattern<scf::ForOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(scf::ForOp loop,
                                PatternRewriter &rewriter) const override {
    APInt low;
    APInt high;
    if (!matchPattern(loop.getUpperBound(), m_ConstantInt(&high)) ||
        !matchPattern(loop.getLowerBound(), m_ConstantInt(&low)) ||
        hasRightCount(loop))
      return rewriter.notifyMatchFailure(loop, "no constant is miscounted");
    if (comparesUnsigned(loop) ? high.ule(low) : high.sle(low))
      return replaceIfMapsStayValid(rewriter, loop, loop.getInitArgs());

    SmallVector<Value> yielded(loop.getYieldedValues());
    if (llvm::hasSingleElement(*loop.getBody()) &&
        llvm::all_of(yielded, [&](Value value) {
          return loop.isDefinedOutsideOfLoop(value);
        }))
      return replaceIfMapsStayValid(rewriter, loop, yielded);

    SmallVector<Value> arguments = getFirstArguments(loop);
    if (!endsAfterOneStep(loop, low, high) ||
        !canReplaceWithBlock(loop, loop.getBody(), arguments))
      return rewriter.notifyMatchFailure(loop, "it cannot be inlined");
    replaceWithBlock(rewriter, loop, loop.getBody(), arguments);
    return success();
  }
};

struct PatternGuards final : OpRewriteOverride {
  Guard getGuard(const Pattern &pattern) override {
    return llvm::StringSwitch<bool (*)(Operation *)>(
               pattern.getDebugName().rsplit("::").second)
        .Case("CombineIfs", followsNoSymbol)
        .Case("FoldTensorCastOfOutputIntoForallOp", insertsInOrder)
        .Case("ForOpTensorCastFolder", keepsCastShapes)
        .Case("ForallOpSingleOrZeroIterationDimsFolder", mayBeInlined)
        .Case("ParallelOpSingleOrZeroIterationDimsFolder",
              hasRightCounts<scf::ParallelOp>)
        .Case("SimplifyTrivialLoops", hasRightCount)
        .Case("WhileMoveIfDown", forwardsEachOnce)
        .Default(nullptr);
  }
};

struct SCFOverrides final : DialectRewriteOverrideInterface {
  using DialectRewriteOverrideInterface::DialectRewriteOverrideInterface;

  std::unique_ptr<OpRewriteOverride>
  createOverride(OperationName name) const override {
    return name.hasTrait<OpTrait::ZeroRegions>()
               ? nullptr
               : std::make_unique<PatternGuards>();
  }
};

} // namespace

void registerSCFRewriteOverrides(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *, scf::SCFDialect *dialect) {
    dialect->addInterfaces<SCFOverrides>();
  });
}

void populateSCFOverridePatterns(RewritePatternSet &patterns) {
  if (patterns.getContext()->getLoadedDialect<scf::SCFDialect>())
    patterns.add<SimplifyMiscountedLoop>(patterns.getContext());
}

} // namespace mlir::ext::detail
