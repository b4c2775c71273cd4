//===- Conditions.cpp - Booleans as constraints ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/internal/Conditions.h"
#include "mlir_ext/AffineUtils/IntegerOps.h"

#include "mlir/IR/Matchers.h"

namespace mlir::ext::detail {
using Predicate = arith::CmpIPredicate;

SmallVector<Clause, 3> getComparison(Predicate predicate, const LinearForm &lhs,
                                     const LinearForm &rhs) {
  // As unsigned, a negative number is above every other, and numbers of one
  // sign keep their order.
  auto asUnsigned = [](const LinearForm &small, const LinearForm &large,
                       int gap) -> SmallVector<Clause, 3> {
    LinearForm isOrdered = large - small - gap;
    LinearForm isNegative = -large - 1;
    return {{small, isNegative}, {small, isOrdered}, {isNegative, isOrdered}};
  };
  switch (predicate) {
  case Predicate::eq:
    return {{lhs - rhs}, {rhs - lhs}};
  case Predicate::ne:
    return {{lhs - rhs - 1, rhs - lhs - 1}};
  case Predicate::slt:
    return {{rhs - lhs - 1}};
  case Predicate::sle:
    return {{rhs - lhs}};
  case Predicate::sgt:
    return {{lhs - rhs - 1}};
  case Predicate::sge:
    return {{lhs - rhs}};
  case Predicate::ult:
    return asUnsigned(lhs, rhs, 1);
  case Predicate::ule:
    return asUnsigned(lhs, rhs, 0);
  case Predicate::ugt:
    return asUnsigned(rhs, lhs, 1);
  case Predicate::uge:
    return asUnsigned(rhs, lhs, 0);
  }
  llvm_unreachable("unknown predicate");
}

SmallVector<Clause, 3> getConsequences(Prover &prover, Value condition,
                                       bool isTrue, unsigned depth) {
  constexpr unsigned maxDepth = 8;
  constexpr size_t maxClauses = 24;
  Operation *op = condition.getDefiningOp();
  IntegerOp kind = classify(op);
  if (kind == IntegerOp::Compare) {
    Predicate predicate = getPredicate(op);
    LinearForm lhs = prover.get(op->getOperand(0));
    return getComparison(isTrue ? predicate : arith::invertPredicate(predicate),
                         lhs, prover.get(op->getOperand(1)));
  }
  // As a signed number, true is -1.
  auto readAsNumber = [&]() -> SmallVector<Clause, 3> {
    LinearForm number = prover.get(condition);
    return {{isTrue ? -number - 1 : number}};
  };
  if (depth == maxDepth || !isBitwise(kind))
    return readAsNumber();

  auto follow = [&](unsigned operand, bool holds) {
    return getConsequences(prover, op->getOperand(operand), holds, depth + 1);
  };
  if (kind == IntegerOp::Xor) {
    for (unsigned side : {0, 1})
      if (matchPattern(op->getOperand(side), m_One()))
        return follow(1 - side, !isTrue);
    return readAsNumber();
  }
  SmallVector<Clause, 3> left = follow(0, isTrue);
  SmallVector<Clause, 3> right = follow(1, isTrue);
  if ((kind == IntegerOp::And) == isTrue) {
    llvm::append_range(left, right);
    left.truncate(std::min(left.size(), maxClauses));
    return left;
  }
  SmallVector<Clause, 3> either;
  for (const Clause &first : left)
    for (const Clause &second : right)
      if (either.size() != maxClauses)
        llvm::append_range(either.emplace_back(first), second);
  return either;
}

void describeChoice(Prover &prover, Value condition, const LinearForm &ifTrue,
                    const LinearForm &ifFalse, Description &facts) {
  constexpr size_t maxClauses = 3;
  if (LinearForm number = prover.get(condition); number.isConstant())
    return facts.setValue(number == 0 ? ifFalse : ifTrue);
  facts.options = {ifTrue, ifFalse};
  if (!ifTrue.isKnown() || !ifFalse.isKnown() || ifTrue == ifFalse)
    return;
  for (bool isTrue : {false, true}) {
    SmallVector<Clause, 3> clauses = getConsequences(prover, condition, isTrue);
    clauses.truncate(std::min(clauses.size(), maxClauses));
    facts.unlessChosen[isTrue] = std::move(clauses);
  }
}

} // namespace mlir::ext::detail
