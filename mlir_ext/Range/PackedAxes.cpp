//===- PackedAxes.cpp - Parallel axes that stand for several --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/PackedAxes.h"

#include "mlir_ext/AffineUtils/AffineSum.h"
#include "mlir_ext/AffineUtils/IntegerOps.h"
#include "mlir_ext/AffineUtils/Replacement.h"
#include "mlir_ext/Range/LoopFacts.h"

#include <set>

namespace mlir::ext::detail {
using namespace affine;
using Divisors = std::set<int64_t>;

static bool addDivisors(OpOperand &use, AffineMap map, Divisors &divisors) {
  unsigned first = use.getOwner()->getNumOperands() - map.getNumInputs();
  unsigned position = use.getOperandNumber() - first;
  if (position >= map.getNumDims())
    return false;
  AffineExpr variable = getAffineDimExpr(position, map.getContext());
  bool isDivided = false;
  map.walkExprs([&](AffineExpr part) {
    if (part.getKind() != AffineExprKind::FloorDiv &&
        part.getKind() != AffineExprKind::Mod)
      return;
    auto division = cast<AffineBinaryOpExpr>(part);
    auto divisor = dyn_cast<AffineConstantExpr>(division.getRHS());
    if (divisor && division.getLHS() == variable) {
      divisors.insert(divisor.getValue());
      isDivided = true;
    }
  });
  return isDivided;
}

/// Adds the constants that `use` divides its value by, and returns whether it
/// is such a use.
static bool addDivisors(RangeQueries &prover, OpOperand &use,
                        Divisors &divisors) {
  Operation *op = use.getOwner();
  if (isa<AffineApplyOp, AffineLoadOp, AffineStoreOp>(op))
    return addDivisors(use, getSoleMap(op), divisors);
  if (use.getOperandNumber() != 0)
    return false;
  if (auto digits = dyn_cast<AffineDelinearizeIndexOp>(op)) {
    Wide stride = 1;
    for (int64_t size : llvm::reverse(
             digits.getStaticBasis().take_back(op->getNumResults() - 1))) {
      stride = multiplySaturating(stride, size);
      if (size < 1 || isHuge(stride))
        return false;
      divisors.insert(static_cast<int64_t>(stride));
    }
    return true;
  }
  IntegerOp kind = classify(op);
  bool isShift = kind == IntegerOp::ShiftRightSigned ||
                 kind == IntegerOp::ShiftRightUnsigned;
  if (!isShift && kind != IntegerOp::And &&
      (!isDivisionOrRemainder(kind) || kind == IntegerOp::CeilDivSigned ||
       kind == IntegerOp::CeilDivUnsigned))
    return false;
  int64_t number =
      prover.get(op->getOperand(1)).getConstantValue().value_or(-1);
  if (number < 0 || isHuge(number) || (isShift && number > 32) ||
      (kind == IntegerOp::And && !llvm::isMask_64(number)))
    return false;
  divisors.insert(isShift ? int64_t{1} << number
                          : number + (kind == IntegerOp::And));
  return true;
}

std::optional<PackedAxis> findPackedAxis(RangeQueries &prover,
                                         ArrayRef<LoopAxis> axes) {
  for (auto [position, axis] : llvm::enumerate(axes)) {
    Divisors divisors;
    if (!llvm::all_of(axis.variable.getUses(), [&](OpOperand &use) {
          return addDivisors(prover, use, divisors);
        }))
      continue;
    LoopRange range = getRange(prover, axis);
    std::optional<int64_t> extent = prover.min(range.upper).getConstantValue();
    if (!extent || !fitsIndex(*extent, prover.getWidth(axis.variable)) ||
        prover.max(range.lower).getConstantValue() != 0 ||
        range.step.getConstantValue() != 1)
      continue;
    PackedAxis packed{static_cast<unsigned>(position), {}};
    int64_t above = *extent;
    bool areDigits = llvm::all_of(llvm::reverse(divisors), [&](int64_t stride) {
      if (stride < 2 || stride >= above || above % stride != 0)
        return false;
      packed.extents.push_back(std::exchange(above, stride) / stride);
      return true;
    });
    packed.extents.push_back(above);
    if (areDigits && !divisors.empty())
      return packed;
  }
  return std::nullopt;
}

LogicalResult unpackAxis(RewriterBase &rewriter, Operation *loop,
                         const PackedAxis &packed,
                         function_ref<Operation *()> buildLarger) {
  SmallVector<Value> ownResults = loop->getResults();
  return tryRestructure(rewriter, loop, {}, ownResults, [&] {
    Operation *larger = buildLarger();
    larger->setDiscardableAttrs(loop->getDiscardableAttrDictionary());
    Block *from = &loop->getRegion(0).front();
    Block *to = &larger->getRegion(0).front();
    Location location = loop->getLoc();
    // An affine op takes no result of `arith` as a dimension.
    bool isAffine = llvm::any_of(
        from->getArgument(packed.position).getUsers(),
        [](Operation *user) { return classify(user) == IntegerOp::None; });

    rewriter.setInsertionPointToStart(to);
    SmallVector<Value> arguments(to->getArguments());
    Value *whole = &arguments[packed.position];
    for (int64_t extent : llvm::drop_begin(packed.extents)) {
      if (isAffine) {
        AffineExpr sum = rewriter.getAffineDimExpr(0) * extent +
                         rewriter.getAffineDimExpr(1);
        *whole =
            AffineApplyOp::create(rewriter, location, AffineMap::get(2, 0, sum),
                                  ValueRange{whole[0], whole[1]});
      } else {
        Value scale = arith::ConstantOp::create(rewriter, location,
                                                rewriter.getIndexAttr(extent));
        Value high = arith::MulIOp::create(rewriter, location, *whole, scale);
        *whole = arith::AddIOp::create(rewriter, location, high, whole[1]);
      }
      arguments.erase(whole + 1);
    }
    rewriter.mergeBlocks(from, to, arguments);
    return SmallVector<Value>(larger->getResults());
  });
}

} // namespace mlir::ext::detail
