//===- Arith.cpp - Corrections for arith ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/RangeProver.h"
#include "mlir_ext/Support/IndexWidth.h"
#include "mlir_ext/Upstream/Corrections/Correction.h"
#include "mlir_ext/Upstream/internal/Conditions.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::ext::detail {

static Operation *getFirstCast(Operation *op) {
  Operation *first = op->getOperand(0).getDefiningOp();
  return first && first->getName() == op->getName() ? first : nullptr;
}

static bool followsTruncatingCast(Operation *op) {
  Operation *first = getFirstCast(op);
  if (!first)
    return false;
  auto getWidth = [&](Value value) {
    Type type = getElementTypeOrSelf(value);
    return type.isIndex() ? getIndexWidth(op) : type.getIntOrFloatBitWidth();
  };
  Value source = first->getOperand(0);
  unsigned width = getWidth(op->getOperand(0));
  if (width >= getWidth(source))
    return false;
  if (width == 0 || width >= 64)
    return true;

  // This prover serves one pair, so it must not read all that the pairs share.
  RangeOptions options;
  options.reach = 32;
  RangeProver prover(options);
  int64_t half = int64_t{1} << (width - 1);
  Quantity least = isa<arith::IndexCastOp>(op) ? -half : 0;
  Quantity value = prover.get(source);
  return !prover.proveLessOrEqual(op, least, value) ||
         !prover.proveLessOrEqual(op, value, least + half + (half - 1));
}

using Flags = arith::IntegerOverflowFlags;

static Flags getFlags(Operation *op) {
  auto flagged =
      dyn_cast_if_present<arith::ArithIntegerOverflowFlagsInterface>(op);
  return flagged ? flagged.getOverflowAttr().getValue() : Flags::none;
}

/// The flags that would be false if `op` and an operand's op became one, with
/// their two constants merged.
static Flags getFlagsLostInMerge(Operation *op) {
  if (getFlags(op) == Flags::none)
    return Flags::none;
  auto findConstant = [](Operation *owner,
                         APInt &value) -> std::optional<unsigned> {
    for (unsigned position : {1, 0})
      if (matchPattern(owner->getOperand(position), m_ConstantInt(&value)))
        return position;
    return std::nullopt;
  };
  APInt outer;
  APInt inner;
  std::optional<unsigned> outerPlace = findConstant(op, outer);
  Operation *producer =
      outerPlace ? op->getOperand(1 - *outerPlace).getDefiningOp() : nullptr;
  bool multiplies = isa<arith::MulIOp>(op);
  if (!producer || !(multiplies ? isa<arith::MulIOp>(producer)
                                : isa<arith::AddIOp, arith::SubIOp>(producer)))
    return Flags::none;
  std::optional<unsigned> innerPlace = findConstant(producer, inner);
  if (!innerPlace || inner.getBitWidth() != outer.getBitWidth() ||
      inner.getBitWidth() == 0)
    return Flags::none;
  if (getElementTypeOrSelf(op->getResult(0)).isIndex()) {
    outer = outer.sextOrTrunc(getIndexWidth(op));
    inner = inner.sextOrTrunc(outer.getBitWidth());
  }

  bool negatesOuter = isa<arith::SubIOp>(op) && *outerPlace == 1;
  bool negatesInner = (isa<arith::SubIOp>(producer) && *innerPlace == 1) !=
                      (isa<arith::SubIOp>(op) && *outerPlace == 0);
  if (negatesOuter)
    std::swap(outer, inner);
  auto wraps = [&](bool isSigned) {
    auto widen = [&](const APInt &value) {
      unsigned width = 2 * value.getBitWidth() + 2;
      return isSigned ? value.sext(width) : value.zext(width);
    };
    APInt merged = multiplies                     ? widen(outer) * widen(inner)
                   : negatesOuter == negatesInner ? widen(outer) + widen(inner)
                                                  : widen(outer) - widen(inner);
    return merged != widen(merged.trunc(outer.getBitWidth()));
  };
  return getFlags(op) & getFlags(producer) &
         ((wraps(true) ? Flags::nsw : Flags::none) |
          (wraps(false) ? Flags::nuw : Flags::none));
}

/// The flags of `op` that a rewrite of upstream's would keep, though they no
/// longer hold.
static Flags getDoomedFlags(Operation *op) {
  if (!isa<arith::TruncIOp>(op))
    return getFlagsLostInMerge(op);
  auto first = op->getOperand(0).getDefiningOp<arith::TruncIOp>();
  return first ? bitEnumClear(getFlags(op), getFlags(first)) : Flags::none;
}

static bool hasDoomedFlags(Operation *op) {
  return getDoomedFlags(op) != Flags::none;
}

static bool promisesSignedRange(Operation *op) {
  return bitEnumContainsAny(getFlags(op), Flags::nsw);
}

static bool hasOpenShape(Operation *op) {
  return isDynamic(op->getResult(0).getType());
}

static bool givesNoSignlessInteger(Operation *op) {
  return !getElementTypeOrSelf(op->getResult(0)).isSignlessInteger();
}

namespace {
/// Lets upstream's rewrite go ahead, without the flags that it would break.
/// Here it would add 200, which wraps in an `i8`:
///
///   addi nsw (addi nsw %x, 100), 100  ->  addi (addi nsw %x, 100), 100
template <typename OpT>
struct DropDoomedFlags : OpRewritePattern<OpT> {
  using OpRewritePattern<OpT>::OpRewritePattern;

  LogicalResult matchAndRewrite(OpT op,
                                PatternRewriter &rewriter) const override {
    Flags doomed = getDoomedFlags(op);
    if (doomed == Flags::none)
      return failure();
    rewriter.modifyOpInPlace(
        op, [&] { op.setOverflowFlags(bitEnumClear(getFlags(op), doomed)); });
    return success();
  }
};
} // namespace

static void addPatterns(RewritePatternSet &patterns) {
  patterns
      .add<DropDoomedFlags<arith::AddIOp>, DropDoomedFlags<arith::SubIOp>,
           DropDoomedFlags<arith::MulIOp>, DropDoomedFlags<arith::TruncIOp>>(
          patterns.getContext());
}

static std::vector<Correction> makeRows() {
  return {
      correct<followsTruncatingCast>(
          "truncating-cast", {{"arith.index_cast", "IndexCastOfIndexCast"}},
          "cancels two casts of which the first truncates",
          "such a pair, unless the value provably fits"),
      correct<followsTruncatingCast>(
          "truncating-unsigned-cast",
          {{"arith.index_castui", "IndexCastUIOfIndexCastUI"}},
          "cancels two unsigned casts of which the first truncates",
          "such a pair, unless the value provably fits"),
      correct<hasDoomedFlags>(
          "merged-constants-keep-flags",
          {{"arith.addi", "AddIAddConstant"},
           {"arith.addi", "AddISubConstantRHS"},
           {"arith.addi", "AddISubConstantLHS"},
           {"arith.subi", "SubIRHSSubConstantRHS"},
           {"arith.subi", "SubIRHSSubConstantLHS"},
           {"arith.subi", "SubILHSAddConstant"},
           {"arith.subi", "SubILHSSubConstantRHS"},
           {"arith.subi", "SubILHSSubConstantLHS"},
           {"arith.muli", "MulIMulIConstant"}},
          "keeps `nsw` or `nuw` though the merged constant wraps, so a value "
          "becomes poison",
          "such an op until our own pattern has dropped the flag", 140328),
      correct<hasDoomedFlags>(
          "trunci-of-trunci-keeps-flag", {{"arith.trunci"}},
          "merges two truncations, and keeps a flag that only the second had",
          "such an op until our own pattern has dropped the flag"),
      correct<promisesSignedRange>(
          "trunci-of-shrsi-keeps-nsw",
          {{"arith.trunci", "TruncIShrSIToTrunciShrUI"}},
          "makes a shift unsigned, and keeps `nsw` on its truncation",
          "a truncation with `nsw`"),
      correct<hasUnusualConstant>(
          "addui-extended-of-poison", {{"arith.addui_extended"}},
          "crashes on poison", "an op with poison as an operand", 181534),
      correct<hasOpenShape>(
          "subi-of-subi-dynamic-shape", {{"arith.subi", "SubISubILHSRHSLHS"}},
          "makes a zero of dynamic shape", "an op on such tensors", 212072),
      correct<givesNoSignlessInteger>(
          "select-of-signed-constants",
          {{"arith.select", "SelectToExtUI"},
           {"arith.mulsi_extended", "MulSIExtendedRHSOne"}},
          "extends to `index` or to a signed type, which is invalid",
          "an op on anything but signless integers"),
  };
}

Table correctArith() {
  return makeCorrections("arith", makeRows(), addPatterns);
}

} // namespace mlir::ext::detail
