//===- WhileFacts.cpp - What is known of scf.while ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/SCF/internal/WhileFacts.h"

#include "mlir_ext/AffineUtils/IntegerOps.h"
#include "mlir_ext/Range/Counters.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"

namespace mlir::ext::detail {
using scf::WhileOp;

/// What one round of the loop adds to `counter`, through both regions.
static std::optional<Increment>
findRoundIncrement(RangeQueries &facts, WhileOp loop, BlockArgument counter) {
  Value next = loop.getYieldOp().getOperand(counter.getArgNumber());
  for (auto [passed, received] : llvm::zip_equal(
           loop.getConditionOp().getArgs(), loop.getAfterArguments())) {
    if (passed.getType() != counter.getType())
      continue;
    std::optional<Increment> first =
        findIncrement(facts, loop, counter, passed);
    std::optional<Increment> second =
        first ? findIncrement(facts, loop, received, next) : std::nullopt;
    if (second)
      return Increment{first->amount + second->amount,
                       first->mayWrap || second->mayWrap};
  }
  return std::nullopt;
}

/// Whether `compare`, which holds whenever the loop goes on, stops `counter`
/// before a further `step` would wrap.
static bool stopsInTime(RangeQueries &facts, WhileOp loop, Operation *compare,
                        BlockArgument counter, int64_t step) {
  using Predicate = arith::CmpIPredicate;
  Predicate predicate = getPredicate(compare);
  bool isLess = llvm::is_contained(
      {Predicate::slt, Predicate::sle, Predicate::ult, Predicate::ule},
      predicate);
  bool isStrict = llvm::is_contained(
      {Predicate::slt, Predicate::sgt, Predicate::ult, Predicate::ugt},
      predicate);
  bool isSigned = llvm::is_contained(
      {Predicate::slt, Predicate::sle, Predicate::sgt, Predicate::sge},
      predicate);
  if (predicate == Predicate::eq || predicate == Predicate::ne)
    return false;
  unsigned side = isLess == (step > 0) ? 0 : 1;
  Value limitValue = compare->getOperand(1 - side);
  std::optional<Increment> tested =
      findIncrement(facts, loop, counter, compare->getOperand(side));
  if (!tested ||
      (loop->isAncestor(limitValue.getParentRegion()->getParentOp()) &&
       !matchPattern(limitValue, m_Constant())))
    return false;
  Quantity limit = facts.get(limitValue);
  Quantity init = facts.get(loop.getInits()[counter.getArgNumber()]);
  // Below a limit that is not negative, unsigned order implies signed order.
  if (!isSigned && (step < 0 || !facts.proveNonNegative(loop, limit)))
    return false;
  // The tested value must not wrap either, in the first round or in a later
  // one.
  Quantity last = limit - (isStrict ? step > 0 ? 1 : -1 : 0);
  unsigned width = facts.getWidth(counter);
  auto staysInside = [&](const Quantity &quantity) {
    return step > 0
               ? facts.proveLessOrEqual(loop, quantity, llvm::maxIntN(width))
               : facts.proveLessOrEqual(loop, llvm::minIntN(width), quantity);
  };
  return staysInside(last + step) &&
         staysInside(last - tested->amount + step) &&
         (tested->amount.getConstantValue() == 0 ||
          facts.proveFits(loop, init + tested->amount, width));
}

static bool isStopped(RangeQueries &facts, WhileOp loop, BlockArgument counter,
                      int64_t step) {
  constexpr size_t maxParts = 8;
  Value goesOn = loop.getConditionOp().getCondition();
  return llvm::any_of(findConjoinedComparisons(goesOn, maxParts),
                      [&](Operation *compare) {
                        return stopsInTime(facts, loop, compare, counter, step);
                      });
}

static void describeCounter(WhileOp loop, BlockArgument counter,
                            ValueFacts &facts) {
  std::optional<Increment> increment = findRoundIncrement(facts, loop, counter);
  std::optional<int64_t> step =
      increment ? increment->amount.getConstantValue() : std::nullopt;
  Value init = loop.getInits()[counter.getArgNumber()];
  if (step == 0)
    return facts.setValue(facts.get(init));
  if (!step || (increment->mayWrap && !isStopped(facts, loop, counter, *step)))
    return;
  if (*step > 0)
    facts.setSteps(facts.get(init), *step);
  else
    facts.addUpperBound(facts.get(init));
}

static void describeValue(WhileOp loop, Value value, ValueFacts &facts) {
  auto argument = dyn_cast<BlockArgument>(value);
  if (argument && argument.getOwner() == loop.getBeforeBody())
    return describeCounter(loop, argument, facts);
  unsigned position = argument ? argument.getArgNumber()
                               : cast<OpResult>(value).getResultNumber();
  facts.setValue(facts.get(loop.getConditionOp().getArgs()[position]));
}

void addWhileSources(DialectRegistry &registry) {
  addValueRangeSource<WhileOp>(registry, describeValue);
  addGuardRangeSource<WhileOp>(
      registry, [](WhileOp loop, Region &region, GuardFacts &facts) {
        if (&region == &loop.getAfter())
          facts.assumeCondition(loop.getConditionOp().getCondition(), true);
      });
  // After the loop, the values of its first region stand for those of the last
  // round.
  addAssumptionRangeSource<WhileOp>(
      registry, [](WhileOp loop, GuardFacts &facts) {
        facts.assumeCondition(loop.getConditionOp().getCondition(), false);
      });
}

} // namespace mlir::ext::detail
