//===- ParallelLoops.cpp - Other axes for a parallel loop -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/SCF/ParallelLoops.h"

#include "mlir_ext/Support/Attributes.h"
#include "mlir_ext/Support/Compatibility.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::ext::detail {

bool keepsDimensions(Operation *loop) {
  auto forall = dyn_cast<scf::ForallOp>(loop);
  if (!forall)
    return static_cast<bool>(findAttr(loop, "mapping"));
  return (forall.getMappingAttr() && !forall.getMappingAttr().empty()) ||
         !llvm::all_of(forall.getTerminator().getYieldingOps(),
                       llvm::IsaPred<tensor::ParallelInsertSliceOp>);
}

SmallVector<Range> getRanges(Operation *loop) {
  auto bounded = cast<LoopLikeOpInterface>(loop);
  SmallVector<OpFoldResult> lower = *bounded.getLoopLowerBounds();
  SmallVector<OpFoldResult> upper = *bounded.getLoopUpperBounds();
  SmallVector<OpFoldResult> steps = *bounded.getLoopSteps();
  SmallVector<Range> ranges;
  for (auto [low, high, step] : llvm::zip_equal(lower, upper, steps))
    ranges.push_back({low, high, step});
  return ranges;
}

Value buildBound(OpBuilder &builder, Location location, OpFoldResult bound) {
  if (auto value = dyn_cast<Value>(bound))
    return value;
  // An scf.forall gives its constant bounds as i64.
  return create<arith::ConstantIndexOp>(builder, location,
                                        *getConstantIntValue(bound));
}

Operation *buildLike(RewriterBase &rewriter, Operation *loop,
                     ArrayRef<Range> ranges) {
  Location location = loop->getLoc();
  auto [lower, upper, steps] = getOffsetsSizesAndStrides(ranges);
  Operation *other;
  if (auto forall = dyn_cast<scf::ForallOp>(loop)) {
    other = scf::ForallOp::create(rewriter, location, lower, upper, steps,
                                  forall.getOutputs(), std::nullopt);
  } else {
    auto toValues = [&](ArrayRef<OpFoldResult> bounds) {
      return llvm::map_to_vector(bounds, [&](OpFoldResult bound) {
        return buildBound(rewriter, location, bound);
      });
    };
    std::array values = {toValues(lower), toValues(upper), toValues(steps)};
    other = scf::ParallelOp::create(rewriter, location, values[0], values[1],
                                    values[2],
                                    cast<scf::ParallelOp>(loop).getInitVals());
  }
  if (Block &body = other->getRegion(0).front(); !body.empty())
    rewriter.eraseOp(&body.back());
  return other;
}

} // namespace mlir::ext::detail
