//===- ArithmeticFacts.cpp - Facts of affine, arith and index ops ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/AffineUtils/IntegerOps.h"
#include "mlir_ext/Range/internal/Bits.h"
#include "mlir_ext/Range/internal/BuiltinFacts.h"
#include "mlir_ext/Range/internal/Conditions.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"

namespace mlir::ext::detail {
using llvm::KnownBits;

namespace {

/// States an integer op's mathematical meaning where it provably has it.
class IntegerDescriber {
public:
  IntegerDescriber(Prover &prover, Operation *op, IntegerOp kind,
                   Description &facts)
      : prover(prover), algebra(prover.getAlgebra()), op(op), kind(kind),
        facts(facts), width(prover.getWidth(op->getResult(0))) {}

  bool run();

private:
  void describeBinary(const LinearForm &lhs, const LinearForm &rhs);
  void setLowBits(const LinearForm &exact);
  void setWrapping(const LinearForm &exact);
  LinearForm readAsUnsigned(const LinearForm &form, unsigned itsWidth);
  void setSignedDivision(const LinearForm &lhs, const LinearForm &rhs);
  void setUnsigned(const LinearForm &lhs, const LinearForm &rhs);
  LinearForm getField(const LinearForm &form, const LinearForm &mask);
  void setBitwise(const LinearForm &lhs, const LinearForm &rhs);
  void setShifted(const LinearForm &lhs, const LinearForm &rhs);
  void setBits(const KnownBits &bits);
  KnownBits getBits(unsigned operand) {
    return findKnownBits(prover, op, op->getOperand(operand));
  }
  void setBetween(const LinearForm &low, const LinearForm &high) {
    facts.addLowerBound(low);
    facts.addUpperBound(high);
  }
  bool isNonNegative(const LinearForm &quantity) {
    return prover.proveNonNegative(op, quantity);
  }
  bool isWithin(const LinearForm &quantity, WideInterval range) {
    return isNonNegative(range.high - quantity) &&
           isNonNegative(quantity - range.low);
  }

  Prover &prover;
  Algebra &algebra;
  Operation *op;
  IntegerOp kind;
  Description &facts;
  unsigned width;
};

} // namespace

static bool isPowerOfTwo(const LinearForm &quantity) {
  Wide value = quantity.getConstant();
  return quantity.isConstant() && value > 0 && (value & (value - 1)) == 0;
}

/// The result is what its type keeps of `exact`. A step on the way may have
/// wrapped, and a later one have undone that:
///
///   (x floordiv 7) * 7 + x mod 7  =  x
void IntegerDescriber::setLowBits(const LinearForm &exact) {
  WideInterval range = WideInterval::ofSigned(width);
  if (!exact.isKnown() || isWithin(exact, range))
    return facts.setValue(exact);
  LinearForm plain = algebra.unwrap(exact, width);
  if (!(plain == exact) && isWithin(plain, range))
    return facts.setValue(plain);
  facts.setValue(algebra.wrap(exact, range));
}

void IntegerDescriber::setWrapping(const LinearForm &exact) {
  if (hasNoSignedWrap(op) || (prover.getOptions().assumeNoWrap &&
                              isa<arith::ArithDialect>(op->getDialect()) &&
                              op->getResult(0).getType().isIndex()))
    return facts.setValue(exact);
  setLowBits(exact);
}

/// A result that has wrapped as a signed number may be exact as an unsigned
/// one, as a difference that is not negative is.
LinearForm IntegerDescriber::readAsUnsigned(const LinearForm &form,
                                            unsigned itsWidth) {
  if (!form.isKnown() || isNonNegative(form))
    return form;
  WideInterval range = WideInterval::ofUnsigned(itsWidth);
  LinearForm plain = algebra.unwrap(form, itsWidth);
  return !(plain == form) && isWithin(plain, range) ? plain
                                                    : algebra.wrap(form, range);
}

// A division by zero is undefined, so in these a divisor that is not negative
// is positive.

void IntegerDescriber::setSignedDivision(const LinearForm &lhs,
                                         const LinearForm &rhs) {
  int sign = isNonNegative(rhs) ? 1 : isNonNegative(-rhs) ? -1 : 0;
  if (sign == 0)
    return;
  LinearForm divisor = rhs * sign;
  if (kind == IntegerOp::FloorDivSigned)
    return facts.setValue(algebra.floorDiv(lhs * sign, divisor));
  if (kind == IntegerOp::CeilDivSigned)
    return facts.setValue(algebra.ceilDiv(lhs * sign, divisor));
  bool isPositive = isNonNegative(lhs);
  LinearForm quotient = isPositive            ? algebra.floorDiv(lhs, divisor)
                        : isNonNegative(-lhs) ? -algebra.floorDiv(-lhs, divisor)
                                              : algebra.truncDiv(lhs, divisor);
  if (kind == IntegerOp::DivSigned)
    return facts.setValue(quotient * sign);
  LinearForm remainder = lhs - algebra.multiply(quotient, divisor);
  if (isPositive)
    return facts.setValue(remainder);
  // An unknown of its own has a narrow interval, which the difference lacks.
  setBetween(1 - divisor, divisor - 1);
  setBetween(remainder, remainder);
}

/// A division, a minimum or a maximum of the operands as unsigned numbers.
void IntegerDescriber::setUnsigned(const LinearForm &lhs,
                                   const LinearForm &rhs) {
  LinearForm right = readAsUnsigned(rhs, width);
  // A power of two divides the difference between the two readings.
  if (kind == IntegerOp::RemUnsigned && isPowerOfTwo(right))
    return facts.setValue(algebra.mod(lhs, right));
  LinearForm left = readAsUnsigned(lhs, width);
  LinearForm result =
      kind == IntegerOp::RemUnsigned       ? algebra.mod(left, right)
      : kind == IntegerOp::DivUnsigned     ? algebra.floorDiv(left, right)
      : kind == IntegerOp::CeilDivUnsigned ? algebra.ceilDiv(left, right)
      : kind == IntegerOp::MinUnsigned     ? algebra.min({left, right})
                                           : algebra.max({left, right});
  bool isBelowLeft = left == lhs && kind != IntegerOp::MaxUnsigned;
  bool isBelowRight = right == rhs && (kind == IntegerOp::RemUnsigned ||
                                       kind == IntegerOp::MinUnsigned);
  if (isBelowLeft || isBelowRight || (left == lhs && right == rhs))
    return facts.setValue(result);
  setLowBits(result);
}

void IntegerDescriber::setBits(const KnownBits &bits) {
  if (bits.isConstant())
    return facts.setValue(bits.getConstant().getSExtValue());
  setBetween(bits.getSignedMinValue().getSExtValue(),
             bits.getSignedMaxValue().getSExtValue());
  facts.divisor = int64_t{1} << std::min(bits.countMinTrailingZeros(), 32U);
}

/// What a constant mask with one run of ones keeps, or else unknown.
///
///   x & 0b11100  =  x mod 32 - x mod 4
LinearForm IntegerDescriber::getField(const LinearForm &form,
                                      const LinearForm &mask) {
  Wide unit = mask.getConstant() & -mask.getConstant();
  LinearForm end = mask + unit;
  if (!mask.isConstant() || unit == 0 || !(end == 0 || isPowerOfTwo(end)))
    return LinearForm::unknown();
  LinearForm below = end == 0 ? form : algebra.mod(form, end);
  return below - algebra.mod(form, unit);
}

void IntegerDescriber::setBitwise(const LinearForm &lhs,
                                  const LinearForm &rhs) {
  if (kind == IntegerOp::Xor && rhs == -1)
    return facts.setValue(-lhs - 1);
  if (kind == IntegerOp::And)
    if (LinearForm field = getField(lhs, rhs); field.isKnown())
      return facts.setValue(field);
  std::array forms = {lhs, rhs};
  std::array bits = {getBits(0), getBits(1)};
  if (kind != IntegerOp::And &&
      KnownBits::haveNoCommonBitsSet(bits[0], bits[1]))
    return facts.setValue(lhs + rhs);
  setBits(combineBits(kind, bits[0], bits[1]));
  for (unsigned side : {0, 1}) {
    const LinearForm &own = forms[side];
    const LinearForm &other = forms[1 - side];
    if (kind != IntegerOp::Xor &&
        (bits[side].Zero | bits[1 - side].One).isAllOnes())
      return facts.setValue(kind == IntegerOp::And ? own : other);
    if (!bits[side].isNonNegative())
      continue;
    if (kind == IntegerOp::And) {
      facts.addUpperBound(own);
      continue;
    }
    // Each of its bits moves the other operand by at most its own weight.
    setBetween(kind == IntegerOp::Or ? other : other - own, other + own);
    // The bits above its own stay, so a swizzle stays in its row.
    if (unsigned numLow = bits[side].countMaxActiveBits();
        numLow < bits[1 - side].countMaxActiveBits()) {
      Wide length = Wide{1} << numLow;
      LinearForm start = other - algebra.mod(other, length);
      setBetween(start, start + length - 1);
    }
  }
}

void IntegerDescriber::setShifted(const LinearForm &lhs,
                                  const LinearForm &rhs) {
  if (!rhs.isConstant() || rhs.getConstant() < 0 ||
      rhs.getConstant() >= std::min(width, 63U)) {
    KnownBits shifted = getBits(0);
    if (kind != IntegerOp::ShiftLeft && shifted.isNonNegative())
      facts.addUpperBound(lhs);
    return setBits(combineBits(kind, shifted, getBits(1)));
  }
  Wide scale = Wide{1} << rhs.getConstant();
  if (kind == IntegerOp::ShiftLeft)
    return setWrapping(lhs * scale);
  bool isUnsigned = kind == IntegerOp::ShiftRightUnsigned && scale != 1;
  facts.setValue(
      algebra.floorDiv(isUnsigned ? readAsUnsigned(lhs, width) : lhs, scale));
}

void IntegerDescriber::describeBinary(const LinearForm &lhs,
                                      const LinearForm &rhs) {
  switch (kind) {
  case IntegerOp::Add:
    return setWrapping(lhs + rhs);
  case IntegerOp::Sub:
    return setWrapping(lhs - rhs);
  case IntegerOp::Mul:
    return setWrapping(algebra.multiply(lhs, rhs));
  case IntegerOp::ShiftLeft:
  case IntegerOp::ShiftRightSigned:
  case IntegerOp::ShiftRightUnsigned:
    return setShifted(lhs, rhs);
  case IntegerOp::DivSigned:
  case IntegerOp::FloorDivSigned:
  case IntegerOp::CeilDivSigned:
  case IntegerOp::RemSigned:
    return setSignedDivision(lhs, rhs);
  case IntegerOp::DivUnsigned:
  case IntegerOp::CeilDivUnsigned:
  case IntegerOp::RemUnsigned:
  case IntegerOp::MinUnsigned:
  case IntegerOp::MaxUnsigned:
    return setUnsigned(lhs, rhs);
  case IntegerOp::And:
  case IntegerOp::Or:
  case IntegerOp::Xor:
    return setBitwise(lhs, rhs);
  default:
    assert(isMinOrMax(kind) && "the other kinds are no binary ops");
    return facts.setValue(isMax(kind) ? algebra.max({lhs, rhs})
                                      : algebra.min({lhs, rhs}));
  }
}

bool IntegerDescriber::run() {
  Value first = op->getOperand(0);
  if (kind == IntegerOp::CastSigned || kind == IntegerOp::CastUnsigned) {
    unsigned sourceWidth = prover.getWidth(first);
    LinearForm source = prover.get(first);
    if (sourceWidth > width)
      setWrapping(source);
    else if (kind == IntegerOp::CastUnsigned && sourceWidth != width)
      facts.setValue(readAsUnsigned(source, sourceWidth));
    else
      facts.setValue(source);
  } else if (width == 1) {
    return false;
  } else {
    LinearForm lhs = prover.get(first);
    describeBinary(lhs, prover.get(op->getOperand(1)));
  }
  return true;
}

bool describeArithmetic(Prover &prover, Operation *op, Description &facts) {
  if (auto apply = dyn_cast<affine::AffineApplyOp>(op)) {
    facts.setValue(prover.get(apply.getMap(), op->getOperands()).front());
  } else if (auto min = dyn_cast<affine::AffineMinOp>(op)) {
    facts.setValue(
        prover.getAlgebra().min(prover.get(min.getMap(), op->getOperands())));
  } else if (auto max = dyn_cast<affine::AffineMaxOp>(op)) {
    facts.setValue(
        prover.getAlgebra().max(prover.get(max.getMap(), op->getOperands())));
  } else if (auto select = dyn_cast<arith::SelectOp>(op)) {
    LinearForm ifTrue = prover.get(select.getTrueValue());
    describeChoice(prover, select.getCondition(), ifTrue,
                   prover.get(select.getFalseValue()), facts);
  } else {
    IntegerOp kind = classify(op);
    return kind != IntegerOp::None &&
           IntegerDescriber(prover, op, kind, facts).run();
  }
  return true;
}

} // namespace mlir::ext::detail
