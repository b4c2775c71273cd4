//===- ArithmeticFacts.cpp - Facts of affine, arith and index ops ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/AffineUtils/IntegerOps.h"
#include "mlir_ext/Range/internal/BuiltinFacts.h"
#include "mlir_ext/Range/internal/Conditions.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"

#include <numeric>

namespace mlir::ext::detail {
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
  void setWrapping(const LinearForm &exact);
  void setUnsignedCast();
  void setSignedDivision(const LinearForm &lhs, const LinearForm &rhs);
  LinearForm readAsUnsigned(const LinearForm &lhs);
  void setUnsignedDivision(const LinearForm &lhs, const LinearForm &rhs);
  void setMasked(const LinearForm &lhs, const LinearForm &rhs);
  void setExtremum(const LinearForm &lhs, const LinearForm &rhs);
  void setBetween(const LinearForm &low, const LinearForm &high) {
    facts.addLowerBound(low);
    facts.addUpperBound(high);
  }
  bool isNonNegative(const LinearForm &quantity) {
    return prover.proveNonNegative(op, quantity);
  }
  LinearForm getPowerOfTwo(const LinearForm &exponent) const {
    bool isValid = exponent.isConstant() && exponent.getConstant() >= 0 &&
                   exponent.getConstant() < width;
    return isValid ? Wide{1} << exponent.getConstant() : LinearForm::unknown();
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

void IntegerDescriber::setWrapping(const LinearForm &exact) {
  WideInterval range = WideInterval::ofSigned(width);
  if (!exact.isKnown() || hasNoSignedWrap(op) ||
      (prover.getOptions().assumeNoWrap &&
       op->getResult(0).getType().isIndex()) ||
      (isNonNegative(range.high - exact) && isNonNegative(exact - range.low)))
    return facts.setValue(exact);
  if (!exact.isConstant())
    facts.setValue(algebra.wrap(exact, width));
}

void IntegerDescriber::setUnsignedCast() {
  Value source = op->getOperand(0);
  unsigned sourceWidth = prover.getWidth(source);
  LinearForm quantity = prover.get(source);
  if (sourceWidth >= width || isNonNegative(quantity))
    setWrapping(quantity);
  else if (sourceWidth != 0)
    setBetween(0, (Wide{1} << sourceWidth) - 1);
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

/// A difference that is not negative is exact as an unsigned number, even where
/// it wraps as a signed one. Any other first operand stays `lhs`.
LinearForm IntegerDescriber::readAsUnsigned(const LinearForm &lhs) {
  Operation *producer = op->getOperand(0).getDefiningOp();
  if (classify(producer) != IntegerOp::Sub || kind != IntegerOp::RemUnsigned)
    return lhs;
  LinearForm minuend = prover.get(producer->getOperand(0));
  LinearForm difference = minuend - prover.get(producer->getOperand(1));
  return isNonNegative(difference) ? difference : lhs;
}

void IntegerDescriber::setUnsignedDivision(const LinearForm &lhs,
                                           const LinearForm &rhs) {
  bool isRemainder = kind == IntegerOp::RemUnsigned;
  bool readsAsSigned = isNonNegative(lhs);
  if (!isNonNegative(rhs)) {
    if (readsAsSigned &&
        algebra.getInterval(lhs).high <= WideInterval::ofSigned(width).high)
      setBetween(0, lhs);
  } else if (readsAsSigned) {
    facts.setValue(isRemainder ? algebra.mod(lhs, rhs)
                   : kind == IntegerOp::DivUnsigned
                       ? algebra.floorDiv(lhs, rhs)
                       : algebra.ceilDiv(lhs, rhs));
  } else if (isRemainder) {
    setBetween(0, rhs - 1);
    // A power of two divides the difference between the signed and the unsigned
    // value.
    if (isPowerOfTwo(rhs))
      setBetween(algebra.mod(lhs, rhs), algebra.mod(lhs, rhs));
  } else if (Wide least = algebra.getInterval(rhs).low;
             kind == IntegerOp::DivUnsigned && least >= 2) {
    setBetween(0, ((Wide{1} << width) - 1) / least);
  }
}

void IntegerDescriber::setMasked(const LinearForm &lhs, const LinearForm &rhs) {
  if (isPowerOfTwo(rhs + 1))
    return facts.setValue(algebra.mod(lhs, rhs + 1));
  if (isPowerOfTwo(-rhs))
    return facts.setValue(lhs - algebra.mod(lhs, -rhs));
  for (const LinearForm &operand : {lhs, rhs})
    if (isNonNegative(operand))
      setBetween(0, operand);
}

void IntegerDescriber::setExtremum(const LinearForm &lhs,
                                   const LinearForm &rhs) {
  if (!isUnsignedMinOrMax(kind) || (isNonNegative(lhs) && isNonNegative(rhs)))
    return facts.setValue(isMax(kind) ? algebra.max({lhs, rhs})
                                      : algebra.min({lhs, rhs}));
  for (const LinearForm &operand : {lhs, rhs})
    if (!isMax(kind) && isNonNegative(operand))
      setBetween(0, operand);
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
    return setWrapping(algebra.multiply(lhs, getPowerOfTwo(rhs)));
  case IntegerOp::ShiftRightSigned:
    return facts.setValue(algebra.floorDiv(lhs, getPowerOfTwo(rhs)));
  case IntegerOp::ShiftRightUnsigned:
    if (isNonNegative(lhs))
      facts.setValue(algebra.floorDiv(lhs, getPowerOfTwo(rhs)));
    return;
  case IntegerOp::DivSigned:
  case IntegerOp::FloorDivSigned:
  case IntegerOp::CeilDivSigned:
  case IntegerOp::RemSigned:
    return setSignedDivision(lhs, rhs);
  case IntegerOp::DivUnsigned:
  case IntegerOp::CeilDivUnsigned:
  case IntegerOp::RemUnsigned:
    return setUnsignedDivision(readAsUnsigned(lhs), rhs);
  case IntegerOp::And:
    return setMasked(lhs, rhs);
  case IntegerOp::Or:
  case IntegerOp::Xor:
    if (isNonNegative(lhs) && isNonNegative(rhs))
      setBetween(0, lhs + rhs);
    return;
  default:
    assert(isMinOrMax(kind) && "the other kinds are no binary ops");
    return setExtremum(lhs, rhs);
  }
}

bool IntegerDescriber::run() {
  Value first = op->getOperand(0);
  if (kind == IntegerOp::CastUnsigned) {
    setUnsignedCast();
  } else if (kind == IntegerOp::CastSigned) {
    if (prover.getWidth(first) <= width)
      facts.setValue(prover.get(first));
    else
      setWrapping(prover.get(first));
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
