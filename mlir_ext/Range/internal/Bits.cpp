//===- Bits.cpp - The bits of an integer that are known -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/internal/Bits.h"

namespace mlir::ext::detail {
using llvm::KnownBits;

/// Nothing is remembered, so the cost doubles with each level.
static constexpr unsigned kMaxBitsDepth = 4;

/// Bits contradict each other only for a value that is never computed.
static KnownBits dropConflict(const KnownBits &bits) {
  return bits.hasConflict() ? KnownBits(bits.getBitWidth()) : bits;
}

KnownBits combineBits(IntegerOp kind, const KnownBits &lhs,
                      const KnownBits &rhs) {
  switch (kind) {
  case IntegerOp::Add:
    return KnownBits::add(lhs, rhs);
  case IntegerOp::Sub:
    return KnownBits::sub(lhs, rhs);
  case IntegerOp::Mul:
    return KnownBits::mul(lhs, rhs);
  case IntegerOp::ShiftLeft:
    return dropConflict(KnownBits::shl(lhs, rhs));
  case IntegerOp::ShiftRightSigned:
    return dropConflict(KnownBits::ashr(lhs, rhs));
  case IntegerOp::ShiftRightUnsigned:
    return dropConflict(KnownBits::lshr(lhs, rhs));
  case IntegerOp::And:
    return lhs & rhs;
  case IntegerOp::Or:
    return lhs | rhs;
  case IntegerOp::Xor:
    return lhs ^ rhs;
  default:
    return isMinOrMax(kind) ? lhs.intersectWith(rhs)
                            : KnownBits(lhs.getBitWidth());
  }
}

/// The ends of its interval share the high bits, and its stride fixes the low.
static KnownBits getBitsOfForm(const Algebra &algebra, const LinearForm &form,
                               unsigned width) {
  if (!form.isKnown())
    return {width};
  auto toBits = [&](Wide number) {
    return APInt(64, static_cast<uint64_t>(number)).trunc(width);
  };
  auto keep = [&](const APInt &bits, const APInt &mask) {
    KnownBits known(width);
    known.One = bits & mask;
    known.Zero = ~bits & mask;
    return known;
  };
  WideInterval all = WideInterval::ofSigned(width);
  auto [low, high] = algebra.getInterval(form);
  APInt least = toBits(std::clamp(low, all.low, all.high));
  APInt greatest = toBits(std::clamp(high, all.low, all.high));
  unsigned numHigh = (least ^ greatest).countl_zero();
  unsigned numLow = toBits(form.getStride()).countr_zero();
  return dropConflict(
      keep(least, APInt::getHighBitsSet(width, numHigh))
          .unionWith(keep(toBits(form.getConstant()),
                          APInt::getLowBitsSet(width, numLow))));
}

static KnownBits getBits(Prover &prover, Value value, unsigned depth) {
  unsigned width = prover.getWidth(value);
  KnownBits own = getBitsOfForm(prover.getAlgebra(), prover.get(value), width);
  Operation *op = value.getDefiningOp();
  if (!op || own.isConstant() || depth == kMaxBitsDepth)
    return own;
  auto follow = [&](unsigned operand) {
    return getBits(prover, op->getOperand(operand), depth + 1);
  };
  KnownBits derived(width);
  IntegerOp kind = classify(op);
  if (isa<arith::SelectOp>(op)) {
    KnownBits ifTrue = follow(1);
    derived = ifTrue.intersectWith(follow(2));
  } else if (kind == IntegerOp::None || kind == IntegerOp::Compare ||
             prover.getWidth(op->getOperand(0)) == 0) {
    return own;
  } else if (kind == IntegerOp::CastSigned) {
    derived = follow(0).sextOrTrunc(width);
  } else if (kind == IntegerOp::CastUnsigned) {
    derived = follow(0).zextOrTrunc(width);
  } else {
    KnownBits lhs = follow(0);
    derived = combineBits(kind, lhs, follow(1));
  }
  return dropConflict(own.unionWith(derived));
}

KnownBits findKnownBits(Prover &prover, Operation *at, Value value) {
  assert(prover.getWidth(value) != 0 && "the prover handles the value");
  KnownBits bits = getBits(prover, value, 0);
  LinearForm form = prover.get(value);
  if (bits.isConstant() || bits.isNegative() ||
      (!bits.isNonNegative() && !prover.proveNonNegative(at, form)))
    return bits;
  KnownBits tighter = bits;
  tighter.makeNonNegative();
  // Most values have no better bound, so the first try is the easiest.
  unsigned proved = tighter.countMaxActiveBits();
  for (unsigned refused = 0, tried = proved - 1; refused < proved;
       tried = (refused + proved) / 2) {
    if (prover.proveNonNegative(at, (Wide{1} << tried) - 1 - form))
      proved = tried;
    else
      refused = tried + 1;
  }
  tighter.Zero.setBitsFrom(proved);
  return tighter.hasConflict() ? bits : tighter;
}

} // namespace mlir::ext::detail
