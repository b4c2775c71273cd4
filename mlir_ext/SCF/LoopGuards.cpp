//===- LoopGuards.cpp - Puts a loop under a condition ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/SCF/LoopGuards.h"

#include "mlir_ext/AffineUtils/Replacement.h"
#include "mlir_ext/SCF/LoopAxes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

namespace mlir::ext::detail {

static Value buildRunsAtAll(OpBuilder &builder, Operation *loop) {
  Location location = loop->getLoc();
  Value all;
  for (const LoopAxis &axis : findAxes(loop)) {
    Value start = buildExtremum(builder, location, axis.lower, /*isMax=*/true);
    Value end = buildExtremum(builder, location, axis.upper, /*isMax=*/false);
    Value runs = arith::CmpIOp::create(
        builder, location,
        axis.isUnsigned ? arith::CmpIPredicate::ult : arith::CmpIPredicate::slt,
        start, end);
    all = all ? arith::AndIOp::create(builder, location, all, runs) : runs;
  }
  return all;
}

static SmallVector<Value> buildResultsOfNoIteration(OpBuilder &builder,
                                                    Operation *loop) {
  if (auto parallel = dyn_cast<scf::ParallelOp>(loop))
    return parallel.getInitVals();
  auto parallel = dyn_cast<affine::AffineParallelOp>(loop);
  if (!parallel)
    return cast<LoopLikeOpInterface>(loop).getInits();
  SmallVector<Value> results;
  for (auto [reduction, type] :
       llvm::zip(parallel.getReductions().getAsRange<IntegerAttr>(),
                 parallel.getResultTypes())) {
    auto kind = static_cast<arith::AtomicRMWKind>(reduction.getInt());
    Location location = loop->getLoc();
    results.push_back(
        kind == arith::AtomicRMWKind::assign
            ? ub::PoisonOp::create(builder, location, type).getResult()
            : arith::getIdentityValue(kind, type, builder, location));
  }
  return results;
}

bool canBeGuarded(Operation *loop) {
  // `arith` has no constant for the identity of such a reduction.
  if (isa<affine::AffineParallelOp>(loop) &&
      llvm::any_of(loop->getResultTypes(), [](Type type) {
        return type.isSignedInteger() || type.isUnsignedInteger();
      }))
    return false;
  return canReplaceWithAnyOp(loop);
}

void moveUnderGuard(RewriterBase &rewriter, Operation *loop, Operation *guard,
                    function_ref<SmallVector<Value>()> buildElse) {
  assert(canBeGuarded(loop) && "the users of its results stay valid");
  auto yield = [&](ValueRange results) -> Operation * {
    if (isa<scf::IfOp>(guard))
      return scf::YieldOp::create(rewriter, loop->getLoc(), results);
    return affine::AffineYieldOp::create(rewriter, loop->getLoc(), results);
  };
  rewriter.replaceAllUsesWith(loop->getResults(), guard->getResults());
  if (Region &otherwise = guard->getRegion(1); !otherwise.empty()) {
    rewriter.setInsertionPointToStart(&otherwise.front());
    SmallVector<Value> results = buildElse();
    rewriter.setInsertionPointToEnd(&otherwise.front());
    yield(results);
  }
  rewriter.setInsertionPointToStart(&guard->getRegion(0).front());
  rewriter.moveOpBefore(loop, yield(loop->getResults()));
}

void guardByItsRun(RewriterBase &rewriter, Operation *loop) {
  rewriter.setInsertionPoint(loop);
  auto guard =
      scf::IfOp::create(rewriter, loop->getLoc(), loop->getResultTypes(),
                        buildRunsAtAll(rewriter, loop), /*addThenBlock=*/true,
                        /*addElseBlock=*/loop->getNumResults() != 0);
  moveUnderGuard(rewriter, loop, guard,
                 [&] { return buildResultsOfNoIteration(rewriter, loop); });
}

} // namespace mlir::ext::detail
