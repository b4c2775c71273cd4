//===- BufferSizing.cpp - The size that all tiles fit in ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/Hoist/BufferSizing.h"

#include "mlir_ext/MemRef/KnownOps.h"
#include "mlir_ext/Range/LoopFacts.h"
#include "mlir_ext/SCF/LoopAxes.h"
#include "mlir_ext/Support/Compatibility.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::ext::detail {
using namespace affine;

/// A search for bounds looks through this many loops, and keeps this many.
static constexpr size_t kMaxLevels = 8;
static constexpr size_t kMaxBounds = 4;

static bool canBeLeft(Operation *op) {
  return isa_and_present<scf::ForOp, AffineForOp>(op);
}

Operation *BufferSizing::getOutermostLoop(Operation *op) {
  if (!canBeLeft(op->getParentOp()))
    return op;
  Operation *loop = op->getParentOp();
  SmallVector<Operation *> climbed;
  for (; !outermostLoops.contains(loop) && canBeLeft(loop->getParentOp());
       loop = loop->getParentOp())
    climbed.push_back(loop);
  Operation *outermost = outermostLoops.try_emplace(loop, loop).first->second;
  for (Operation *inner : climbed)
    outermostLoops[inner] = outermost;
  return outermost;
}

std::optional<int64_t> BufferSizing::findConstantBound(Operation *alloc,
                                                       Operation *loop,
                                                       Value size,
                                                       int64_t mostOfUse) {
  std::optional<int64_t> least = prover.getInterval(prover.get(size)).upper;
  for (const AppliedMap &bound : bounds.findUpperBounds(loop, size, 1)) {
    if (!bound.map.isConstant())
      continue;
    int64_t found = *llvm::max_element(bound.map.getConstantResults());
    least = std::min(found, least.value_or(found));
  }
  // The tightest bound takes many proofs, so look for it only if it helps.
  if ((!least || *least > mostOfUse) &&
      prover.proveLessOrEqual(alloc, prover.get(size), mostOfUse))
    return prover.getInterval(alloc, prover.get(size)).upper;
  return least;
}

/// For each size, a bound over all iterations of `levels`, provided that their
/// first or their last iteration reaches all these bounds at once.
SmallVector<BufferSizing::Bound>
BufferSizing::findReachedBounds(Operation *alloc, ValueRange sizes,
                                ArrayRef<Level> levels) {
  Operation *outermost = levels.back().loop;
  // Both iterations exist only if the loops form a box.
  auto isFixed = [&](const AppliedMap &end) {
    return llvm::all_of(end.map.getResults(),
                        std::mem_fn(&AffineExpr::isPureAffine)) &&
           llvm::none_of(end.operands, [&](Value operand) {
             return outermost->isAncestor(
                 operand.getParentRegion()->getParentOp());
           });
  };
  SmallVector<Quantity> isFirst, isLast;
  for (const auto &[loop, axis] : levels) {
    if (axis.isUnsigned || !isFixed(axis.lower) || !isFixed(axis.upper))
      return {};
    LoopRange range = getRange(prover, axis);
    Quantity variable = prover.get(axis.variable);
    isFirst.push_back(prover.max(range.lower) - variable);
    isLast.push_back(variable + range.step - prover.min(range.upper));
  }

  SmallVector<Bound> found;
  SmallVector<Quantity> fallsShort;
  for (Value size : sizes) {
    SmallVector<Quantity> values;
    for (const auto &[map, operands] : found.emplace_back(
             bounds.findUpperBounds(outermost, size, kMaxBounds)))
      values.push_back(prover.max(prover.get(map, operands)));
    if (values.empty())
      return {};
    fallsShort.push_back(prover.min(values) - prover.get(size) - 1);
  }
  if (!prover.refute(alloc, isFirst, fallsShort) &&
      !prover.refute(alloc, isLast, fallsShort))
    return {};
  return found;
}

Value BufferSizing::buildSize(RewriterBase &rewriter, const Bound &bound,
                              ArrayRef<Level> levels) {
  Location location = levels.back().loop->getLoc();
  Value size;
  for (const AppliedMap &applied : bound) {
    Value next = buildExtremum(rewriter, location, applied, /*isMax=*/true);
    size = size ? arith::MinSIOp::create(rewriter, location, size, next) : next;
  }
  // If a loop does not run, the bound may be huge, or poison.
  for (const auto &[loop, axis] : levels) {
    if (getRange(prover, axis).alwaysRuns(prover, loop))
      continue;
    Value start = buildExtremum(rewriter, location, axis.lower, /*isMax=*/true);
    Value end = buildExtremum(rewriter, location, axis.upper, /*isMax=*/false);
    Value runs = arith::CmpIOp::create(rewriter, location,
                                       arith::CmpIPredicate::slt, start, end);
    Value one = create<arith::ConstantIndexOp>(rewriter, location, 1);
    size = arith::SelectOp::create(rewriter, location, runs, size, one);
  }
  AffineMap atLeastOne = AffineMap::get(
      1, 0, {rewriter.getAffineDimExpr(0), rewriter.getAffineConstantExpr(1)},
      rewriter.getContext());
  return AffineMaxOp::create(rewriter, location, atLeastOne, size);
}

std::optional<HoistedSizes> BufferSizing::buildSizes(RewriterBase &rewriter,
                                                     Operation *alloc,
                                                     MemRefType type,
                                                     uint64_t maxBytes,
                                                     bool mayBeDynamic) {
  SmallVector<Level> levels;
  for (Operation *loop = alloc->getParentOp();
       canBeLeft(loop) && levels.size() != kMaxLevels;
       loop = loop->getParentOp())
    levels.push_back({loop, *findAxis(loop->getRegion(0).getArgument(0))});
  std::optional<int64_t> elementBytes = getElementBytes(type.getElementType());
  if (levels.empty() || !elementBytes)
    return std::nullopt;
  ValueRange sizes = alloc->getOperands().take_front(type.getNumDynamicDims());

  // A constant holds in all loops, however many there are.
  HoistedSizes hoisted{getOutermostLoop(alloc), {}, {}};
  Wide bytes = std::max<int64_t>(*elementBytes, 1);
  unsigned numDynamic = 0;
  for (int64_t size : type.getShape()) {
    if (ShapedType::isDynamic(size))
      size = std::max<int64_t>(
          findConstantBound(alloc, levels.back().loop, sizes[numDynamic++],
                            static_cast<int64_t>(std::min<Wide>(
                                maxBytes / std::max<Wide>(bytes, 1),
                                std::numeric_limits<int64_t>::max())))
              .value_or(std::numeric_limits<int64_t>::max()),
          1);
    hoisted.shape.push_back(size);
    bytes = multiplySaturating(bytes, size);
  }
  if (bytes <= maxBytes && fitsIndex(bytes + 1, prover.getWidth(sizes[0]))) {
    hoisted.constantBytes = static_cast<uint64_t>(bytes);
    return hoisted;
  }

  for (ArrayRef<Level> left = levels; mayBeDynamic && !left.empty();
       left = left.drop_back()) {
    SmallVector<Bound> found = findReachedBounds(alloc, sizes, left);
    if (found.empty())
      continue;
    hoisted = {left.back().loop, SmallVector<int64_t>(type.getShape()), {}};
    rewriter.setInsertionPoint(hoisted.loop);
    for (const Bound &bound : found)
      hoisted.dynamicSizes.push_back(buildSize(rewriter, bound, left));
    return hoisted;
  }
  return std::nullopt;
}

} // namespace mlir::ext::detail
