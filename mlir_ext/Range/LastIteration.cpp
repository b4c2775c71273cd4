//===- LastIteration.cpp - Loops whose results have a closed form ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/LastIteration.h"

#include "mlir_ext/AffineUtils/AffineSum.h"
#include "mlir_ext/AffineUtils/IntegerOps.h"
#include "mlir_ext/Range/LoopFacts.h"

#include "mlir/IR/IRMapping.h"

namespace mlir::ext::detail {

/// The operand that the loop adds to `carried`, or takes from it, if it does
/// nothing else with it.
static Value findAddend(Operation *loop, BlockArgument carried) {
  if (!carried.hasOneUse() || !carried.getType().isSignlessIntOrIndex())
    return {};
  OpOperand &use = *carried.use_begin();
  Operation *sum = use.getOwner();
  IntegerOp kind = classify(sum);
  if (!(kind == IntegerOp::Add ||
        (kind == IntegerOp::Sub && use.getOperandNumber() == 0)) ||
      carried.getOwner()->back().getOperand(carried.getArgNumber() - 1) !=
          sum->getResult(0))
    return {};
  Value addend = sum->getOperand(1 - use.getOperandNumber());
  return isFixedIn(addend, loop) ? addend : Value();
}

namespace {
/// Builds the values of the last iteration, which mean nothing if there is
/// none. The distance from the start always fits as an unsigned number.
class LastIteration {
public:
  LastIteration(OpBuilder &builder, RangeProver &prover,
                const SequentialLoop &loop, int64_t step)
      : builder(builder), prover(prover), loop(loop),
        location(loop.op->getLoc()), step(step),
        start(buildExtremum(builder, location, loop.axis.lower, true)),
        end(buildExtremum(builder, location, loop.axis.upper, false)) {}

  Value buildVariable();
  /// `init`, after the earlier iterations have each applied `sum` to it.
  Value buildCounter(Value init, Operation *sum, Value addend);
  Value buildRuns() {
    return arith::CmpIOp::create(builder, location,
                                 loop.axis.isUnsigned
                                     ? arith::CmpIPredicate::ult
                                     : arith::CmpIPredicate::slt,
                                 start, end);
  }

private:
  template <typename OpT>
  Value build(Value lhs, Value rhs) {
    return OpT::create(builder, location, lhs, rhs);
  }
  Value buildConstant(int64_t number) {
    return arith::ConstantOp::create(
        builder, location, builder.getIntegerAttr(start.getType(), number));
  }
  Value buildTop() { return build<arith::SubIOp>(end, buildConstant(1)); }

  OpBuilder &builder;
  RangeProver &prover;
  const SequentialLoop &loop;
  Location location;
  int64_t step;
  Value start, end;
};
} // namespace

Value LastIteration::buildVariable() {
  if (isa<affine::AffineForOp>(loop.op) &&
      (step == 1 ||
       prover.proveFits(loop.op, prover.get(end) - prover.get(start),
                        prover.getWidth(start)))) {
    AffineExpr first = builder.getAffineDimExpr(0);
    AffineExpr top = builder.getAffineDimExpr(1) - 1;
    AffineExpr last =
        step == 1 ? top : first + (top - first).floorDiv(step) * step;
    return affine::AffineApplyOp::create(
        builder, location, AffineMap::get(2, 0, last), ValueRange{start, end});
  }
  Value top = buildTop();
  if (step == 1)
    return top;
  Value distance = build<arith::SubIOp>(top, start);
  return build<arith::SubIOp>(
      top, build<arith::RemUIOp>(distance, buildConstant(step)));
}

Value LastIteration::buildCounter(Value init, Operation *sum, Value addend) {
  Value distance = build<arith::SubIOp>(buildTop(), start);
  Value count = build<arith::DivUIOp>(distance, buildConstant(step));
  if (Type from = count.getType(), to = init.getType(); from != to) {
    if (from.isIndex() || to.isIndex())
      count = arith::IndexCastUIOp::create(builder, location, to, count);
    else if (from.getIntOrFloatBitWidth() < to.getIntOrFloatBitWidth())
      count = arith::ExtUIOp::create(builder, location, to, count);
    else
      count = arith::TruncIOp::create(builder, location, to, count);
  }
  Value total = build<arith::MulIOp>(count, addend);
  return classify(sum) == IntegerOp::Add ? build<arith::AddIOp>(init, total)
                                         : build<arith::SubIOp>(init, total);
}

LogicalResult computeLastIteration(RewriterBase &rewriter, RangeProver &prover,
                                   const SequentialLoop &loop) {
  Operation *op = loop.op;
  const LoopAxis &axis = loop.axis;
  Block &body = op->getRegion(0).front();
  ArrayRef<BlockArgument> carried = body.getArguments().drop_front();
  // The body will run even if the loop does not.
  if (carried.empty() ||
      !llvm::all_of(body.without_terminator(),
                    [](Operation &one) { return isTotalArithmetic(&one); }) ||
      !llvm::all_of(carried, [&](BlockArgument value) {
        return value.use_empty() || findAddend(op, value);
      }))
    return rewriter.notifyMatchFailure(op, "an earlier iteration may count");
  unsigned width = prover.getWidth(axis.variable);
  LoopRange range = getRange(prover, axis);
  std::optional<int64_t> step = range.step.getConstantValue();
  // A few bits to spare keep the span of constant bounds from overflowing.
  unsigned safeWidth = std::max(width, 8U) - 7;
  if (width < 2 || !step || *step < 1 || !fitsIndex(*step, width) ||
      (isa<affine::AffineForOp>(op) && !(fitsIndex(axis.lower.map, safeWidth) &&
                                         fitsIndex(axis.upper.map, safeWidth))))
    return rewriter.notifyMatchFailure(op, "its last step may overflow");
  bool alwaysRuns = !axis.isUnsigned && range.alwaysRuns(prover, op);

  // The roles of the new values are not known before they are built.
  SmallVector<Value> unknownSources(carried.size());
  return tryRestructure(rewriter, op, {}, unknownSources, [&] {
    LastIteration last(rewriter, prover, loop, *step);
    IRMapping values;
    if (!axis.variable.use_empty())
      values.map(axis.variable, last.buildVariable());
    for (Operation &one : body.without_terminator()) {
      for (Value operand : one.getOperands())
        if (auto counter = dyn_cast<BlockArgument>(operand);
            llvm::is_contained(carried, counter))
          values.map(counter,
                     last.buildCounter(
                         loop.inits[counter.getArgNumber() - 1], &one,
                         values.lookupOrDefault(findAddend(op, counter))));
      rewriter.clone(one, values);
    }
    Value runs = alwaysRuns ? Value() : last.buildRuns();
    SmallVector<Value> results;
    for (auto [yielded, init] :
         llvm::zip_equal(body.back().getOperands(), loop.inits)) {
      Value &result = results.emplace_back(values.lookupOrDefault(yielded));
      if (runs)
        result =
            arith::SelectOp::create(rewriter, op->getLoc(), runs, result, init);
    }
    return results;
  });
}

} // namespace mlir::ext::detail
