//===- AffineIndex.cpp - Linearized indices -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/RangeProver.h"
#include "mlir_ext/Upstream/Corrections/Correction.h"
#include "mlir_ext/Upstream/internal/Conditions.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/Dominance.h"

namespace mlir::ext::detail {
using namespace affine;

/// Upstream multiplies sizes, and puts the product where it has to be positive.
/// A static outer bound that is not positive is for `misreadsOuterBound`.
template <typename IndexOp>
static bool hasBadBasis(IndexOp op) {
  int64_t product = 1;
  for (auto [index, size] : llvm::enumerate(op.getMixedBasis())) {
    int64_t known = getConstantIntValue(size).value_or(1);
    if (index == 0 && op.hasOuterBound() && isa<Attribute>(size))
      known = std::max<int64_t>(known, 1);
    if (known <= 0 || llvm::MulOverflow(product, known, product))
      return true;
  }
  return false;
}

static bool hasBadConstant(Operation *op) {
  auto split = dyn_cast<AffineDelinearizeIndexOp>(op);
  return hasUnusualConstant(op) ||
         (split ? hasBadBasis(split)
                : hasBadBasis(cast<AffineLinearizeIndexOp>(op)));
}

template <typename IndexOp>
static std::optional<int64_t> getOuterBound(IndexOp op) {
  return op.hasOuterBound() ? getConstantIntValue(op.getMixedBasis().front())
                            : std::nullopt;
}

/// Whether the hint is true, as it is for the variable of a collapsed loop.
static bool staysWithinBasis(AffineDelinearizeIndexOp op) {
  int64_t product = 1;
  for (int64_t size : op.getStaticBasis())
    if (size < 1 || llvm::MulOverflow(product, size, product))
      return false;
  RangeProver prover;
  Quantity index = prover.get(op.getLinearIndex());
  return prover.proveNonNegative(op, index) &&
         prover.proveLessOrEqual(op, index, product - 1);
}

/// An outer bound is a hint. The first digit may be past it, or be negative.
static bool misreadsOuterBound(AffineDelinearizeIndexOp op) {
  auto joined = op.getLinearIndex().getDefiningOp<AffineLinearizeIndexOp>();
  return op.hasOuterBound() &&
         ((joined && joined.getDisjoint()) ||
          (getOuterBound(op) == 1 && !staysWithinBasis(op)));
}

static bool misreadsOuterBound(AffineLinearizeIndexOp op) {
  auto split =
      op.getMultiIndex().front().getDefiningOp<AffineDelinearizeIndexOp>();
  if (std::optional<int64_t> bound = getOuterBound(op))
    return *bound < 2 && (op.getDisjoint() || split);
  // It may be 0, and would become part of a basis, which may not.
  return op.hasOuterBound() && !op.getDisjoint() && split &&
         op.getMultiIndex().size() > 1 &&
         op.getMultiIndex()[1].getDefiningOp() == split &&
         !llvm::is_contained(split.getDynamicBasis(),
                             op.getDynamicBasis().front());
}

template <typename IndexOp>
static bool hasMisreadOuterBound(Operation *op) {
  return misreadsOuterBound(cast<IndexOp>(op));
}

/// Whether the last digits that `op` gives are all those of a linearization,
/// whose first may be negative.
static bool splitsOffFirstDigit(Operation *op) {
  auto split = cast<AffineDelinearizeIndexOp>(op);
  auto joined = split.getLinearIndex().getDefiningOp<AffineLinearizeIndexOp>();
  return joined && joined.hasOuterBound() &&
         op->getNumResults() > joined.getMultiIndex().size() &&
         llvm::equal(joined.getMixedBasis(),
                     ArrayRef<OpFoldResult>(split.getMixedBasis())
                         .take_back(joined.getMultiIndex().size()));
}

/// Whether `op` splits a linearization that has one digit.
static bool splitsSoleDigit(Operation *op) {
  auto joined = op->getOperand(0).getDefiningOp<AffineLinearizeIndexOp>();
  return joined && joined.getMultiIndex().size() <= 1;
}

static bool hasBasisAfterSplit(Operation *op) {
  auto joined = cast<AffineLinearizeIndexOp>(op);
  DominanceInfo dominance;
  return llvm::any_of(joined.getMultiIndex(), [&](Value digit) {
    auto split = digit.getDefiningOp<AffineDelinearizeIndexOp>();
    return split && llvm::any_of(joined.getDynamicBasis(), [&](Value size) {
             return !dominance.properlyDominates(size, split);
           });
  });
}

namespace {
/// Without the hint, upstream's patterns do the right thing.
///
///   affine.delinearize_index %x into (2, 8)  ->  ... %x into (8)
template <typename IndexOp>
struct DropMisreadOuterBound : OpRewritePattern<IndexOp> {
  using OpRewritePattern<IndexOp>::OpRewritePattern;

  LogicalResult matchAndRewrite(IndexOp op,
                                PatternRewriter &rewriter) const override {
    if (!misreadsOuterBound(op))
      return rewriter.notifyMatchFailure(
          op, "no pattern would misread its outer bound");
    rewriter.modifyOpInPlace(op, [&] {
      if (ShapedType::isDynamic(op.getStaticBasis().front()))
        op.getDynamicBasisMutable().erase(0);
      op.setStaticBasis(op.getStaticBasis().drop_front());
    });
    return success();
  }
};
} // namespace

static void addPatterns(RewritePatternSet &patterns) {
  patterns.add<DropMisreadOuterBound<AffineDelinearizeIndexOp>,
               DropMisreadOuterBound<AffineLinearizeIndexOp>>(
      patterns.getContext());
}

static std::vector<Correction> makeRows() {
  constexpr StringLiteral split = "affine.delinearize_index";
  constexpr StringLiteral join = "affine.linearize_index";
  const Hook cancelTail{split, "CancelDelinearizeOfLinearizeDisjointExactTail"};
  const Hook splitLast{split, "SplitDelinearizeSpanningLastLinearizeArg"};
  const Hook cancelPortion{join, "CancelLinearizeOfDelinearizePortion"};
  return {
      correct<hasBadConstant>(
          "delinearize-basis-is-poison",
          {{split},
           {join},
           {split, "DropUnitExtentBasis"},
           {join, "DropLinearizeUnitComponentsIfDisjointOrZero"},
           cancelPortion},
          "makes a static basis of sizes that are poison, not positive or too "
          "large, and crashes",
          "an op with such a basis, or with poison as an index", 179942),
      correct<hasMisreadOuterBound<AffineDelinearizeIndexOp>>(
          "delinearize-tail-takes-whole-basis",
          {{split, "DropUnitExtentBasis"}, cancelTail, splitLast},
          "drops what lies past the outer bound, which is only a hint",
          "an outer bound of 1 that may not hold, and one on the split of a "
          "linearization, until "
          "our own pattern has removed it",
          217472),
      correct<hasMisreadOuterBound<AffineLinearizeIndexOp>>(
          "linearize-outer-bound-of-one",
          {{join, "DropLinearizeUnitComponentsIfDisjointOrZero"},
           cancelPortion},
          "takes an index under an outer bound of 1 to be 0, though it may be "
          "negative",
          "an outer bound below 2, until our own pattern has removed it"),
      correct<splitsOffFirstDigit>(
          "delinearize-tail-takes-all-inputs", {cancelTail},
          "takes the first index of a linearization not to be negative",
          "a split that ends with the whole basis of its operand", 201879),
      correct<splitsSoleDigit>(
          "delinearize-of-one-digit", {splitLast},
          "reads the basis of a linearization that has none, or takes its only "
          "index not to be negative",
          "the split of a linearization of one index"),
      correct<hasBasisAfterSplit>("linearize-bound-defined-late",
                                  {cancelPortion},
                                  "uses a size before it is defined",
                                  "an op with a size that is defined after the "
                                  "split of one of its indices"),
  };
}

Table correctAffineIndex() {
  return makeCorrections("affine", makeRows(), addPatterns);
}

} // namespace mlir::ext::detail
