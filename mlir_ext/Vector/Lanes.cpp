//===- Lanes.cpp - Bounds on the lanes of a vector ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Vector/Lanes.h"

#include "mlir_ext/AffineUtils/AffineSum.h"
#include "mlir_ext/AffineUtils/IntegerOps.h"
#include "mlir_ext/Support/IndexWidth.h"

#include "mlir/IR/Matchers.h"

namespace mlir::ext::detail {

/// Nothing is remembered, so the cost doubles with each level.
static constexpr unsigned kMaxDepth = 6;

Quantity getNumLanes(RangeQueries &prover, VectorType type,
                     unsigned dimension) {
  int64_t size = type.getDimSize(dimension);
  return type.getScalableDims()[dimension] ? prover.getParameter(kVScale) * size
                                           : size;
}

/// 0 if the prover does not handle the elements of `vector`.
static unsigned getLaneWidth(Operation *at, Value vector) {
  Type element = cast<VectorType>(vector.getType()).getElementType();
  unsigned width = element.isIndex() ? getIndexWidth(at)
                   : element.isSignlessInteger()
                       ? element.getIntOrFloatBitWidth()
                       : 0;
  return width <= 64 ? width : 0;
}

static Lanes getConstantLanes(DenseIntElementsAttr constant) {
  int64_t least = (*constant.begin()).getSExtValue();
  int64_t greatest = least;
  if (!constant.isSplat())
    for (const APInt &lane : constant) {
      least = std::min(least, lane.getSExtValue());
      greatest = std::max(greatest, lane.getSExtValue());
    }
  return {least, greatest};
}

/// The bounds of the exact result, which may not fit in its type.
static std::optional<Lanes> combine(RangeQueries &prover, IntegerOp kind,
                                    const Lanes &lhs, const Lanes &rhs) {
  switch (kind) {
  case IntegerOp::Add:
    return Lanes{lhs.least + rhs.least, lhs.greatest + rhs.greatest};
  case IntegerOp::Sub:
    return Lanes{lhs.least - rhs.greatest, lhs.greatest - rhs.least};
  case IntegerOp::MinSigned:
    return Lanes{prover.min({lhs.least, rhs.least}),
                 prover.min({lhs.greatest, rhs.greatest})};
  case IntegerOp::MaxSigned:
    return Lanes{prover.max({lhs.least, rhs.least}),
                 prover.max({lhs.greatest, rhs.greatest})};
  case IntegerOp::Mul: {
    std::optional<int64_t> factor = rhs.least.getConstantValue();
    if (!factor || factor != rhs.greatest.getConstantValue())
      return std::nullopt;
    Lanes scaled{lhs.least * *factor, lhs.greatest * *factor};
    return *factor < 0 ? Lanes{scaled.greatest, scaled.least} : scaled;
  }
  default:
    return std::nullopt;
  }
}

static std::optional<Lanes> getLanes(RangeQueries &prover, Operation *at,
                                     Value value, unsigned depth) {
  auto type = dyn_cast<VectorType>(value.getType());
  if (!type)
    return prover.getWidth(value) == 0
               ? std::nullopt
               : std::optional(Lanes{prover.get(value), prover.get(value)});
  Operation *op = value.getDefiningOp();
  unsigned width = getLaneWidth(at, value);
  if (!op || width == 0 || depth == kMaxDepth)
    return std::nullopt;
  auto follow = [&](unsigned operand) {
    return getLanes(prover, at, op->getOperand(operand), depth + 1);
  };
  if (isa<vector::BroadcastOp, vector::ShapeCastOp, vector::TransposeOp>(op))
    return follow(0);

  std::optional<Lanes> exact;
  IntegerOp kind = classify(op);
  if (DenseIntElementsAttr constant;
      isa<arith::ConstantOp>(op) && matchPattern(value, m_Constant(&constant)))
    exact = getConstantLanes(constant);
  else if (isa<vector::StepOp>(op))
    exact = Lanes{0, getNumLanes(prover, type, 0) - 1};
  else if (kind == IntegerOp::CastSigned)
    exact = follow(0);
  else if (kind != IntegerOp::None && op->getNumOperands() == 2)
    if (std::optional<Lanes> lhs = follow(0))
      if (std::optional<Lanes> rhs = follow(1))
        exact = combine(prover, kind, *lhs, *rhs);

  bool isRight =
      exact &&
      (hasNoSignedWrap(op) ||
       (prover.proveLessOrEqual(at, llvm::minIntN(width), exact->least) &&
        prover.proveLessOrEqual(at, exact->greatest, llvm::maxIntN(width))));
  return isRight ? exact : std::nullopt;
}

std::optional<Lanes> getLanes(RangeQueries &prover, Operation *at,
                              Value vector) {
  return getLanes(prover, at, vector, 0);
}

std::optional<Obligations> getLaneObligations(RangeQueries &prover,
                                              Operation *at,
                                              arith::CmpIPredicate predicate,
                                              Value lhs, Value rhs) {
  std::optional<Lanes> left = getLanes(prover, at, lhs);
  std::optional<Lanes> right = left ? getLanes(prover, at, rhs) : std::nullopt;
  std::optional<Obligations> obligations =
      right ? getObligations(prover, predicate, lhs, rhs) : std::nullopt;
  if (!obligations)
    return std::nullopt;
  // Each orders two operands, and has to hold for the worst lane of each.
  for (Obligation &obligation : *obligations) {
    auto lanesOf = [&](Measure side) {
      return !side.value ? Lanes() : side.value == lhs ? *left : *right;
    };
    obligation.slack =
        lanesOf(obligation.inputs[1]).least -
        lanesOf(obligation.inputs[0]).greatest +
        static_cast<int64_t>(AffineSum(obligation.expr).constant);
  }
  return obligations;
}

/// That the lanes of one dimension fit between `start` and `end`.
static Obligation getRoomObligation(RangeQueries &prover, Measure start,
                                    Measure end, VectorType type,
                                    unsigned dimension) {
  MLIRContext *context = type.getContext();
  // A vector without dimensions has one lane.
  int64_t size = type.getRank() == 0 ? 1 : type.getDimSize(dimension);
  if (type.getRank() == 0 || !type.getScalableDims()[dimension])
    return Obligation::ofOrder(prover, context, start, end, size);
  Obligation obligation = Obligation::ofOrder(prover, context, start, end, 0);
  obligation.slack = obligation.slack - getNumLanes(prover, type, dimension);
  obligation.expr =
      AffineSum(obligation.expr)
          .add(getAffineDimExpr(obligation.numDims++, context), -size)
          .build(context);
  obligation.inputs.push_back({nullptr, std::nullopt, /*isVScale=*/true});
  return obligation;
}

static std::optional<Obligations> getFullMaskObligations(RangeQueries &prover,
                                                         Operation *at,
                                                         Value mask,
                                                         unsigned depth) {
  Operation *op = mask.getDefiningOp();
  if (auto create = dyn_cast_if_present<vector::CreateMaskOp>(op)) {
    Obligations obligations;
    for (auto [dimension, bound] : llvm::enumerate(create.getOperands()))
      obligations.push_back(getRoomObligation(
          prover, {}, {bound}, create.getVectorType(), dimension));
    return obligations;
  }
  if (auto constant = dyn_cast_if_present<vector::ConstantMaskOp>(op))
    return constant.isAllOnesMask() ? std::optional(Obligations())
                                    : std::nullopt;
  if (matchPattern(mask, m_One()))
    return Obligations();
  if (classify(op) == IntegerOp::Compare)
    return getLaneObligations(prover, at, getPredicate(op), op->getOperand(0),
                              op->getOperand(1));
  if (classify(op) != IntegerOp::And || depth == kMaxDepth)
    return std::nullopt;
  std::optional<Obligations> first =
      getFullMaskObligations(prover, at, op->getOperand(0), depth + 1);
  std::optional<Obligations> second =
      first ? getFullMaskObligations(prover, at, op->getOperand(1), depth + 1)
            : std::nullopt;
  if (second)
    second->append(*first);
  return second;
}

std::optional<Obligations> getFullMaskObligations(RangeQueries &prover,
                                                  Operation *at, Value mask) {
  return getFullMaskObligations(prover, at, mask, 0);
}

std::optional<Obligations>
getInBoundsObligations(RangeQueries &prover, VectorTransferOpInterface transfer,
                       unsigned dimension) {
  auto along = dyn_cast<AffineDimExpr>(
      transfer.getPermutationMap().getResult(dimension));
  if (!along)
    return std::nullopt;
  MLIRContext *context = transfer.getContext();
  VectorType type = transfer.getVectorType();
  Measure start{transfer.getIndices()[along.getPosition()]};
  Measure size{transfer.getBase(), along.getPosition()};
  return Obligations{getRoomObligation(prover, start, size, type, dimension),
                     Obligation::ofOrder(prover, context, {}, start, 0)};
}

} // namespace mlir::ext::detail
