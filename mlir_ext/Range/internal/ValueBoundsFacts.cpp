//===- ValueBoundsFacts.cpp - Facts from ValueBoundsOpInterface -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/internal/BuiltinFacts.h"

#include "mlir/Interfaces/ValueBoundsOpInterface.h"

namespace mlir::ext::detail {

/// The models of upstream's that we trust, as each states no more than how a
/// result follows from the operands. FactsTest executes them.
static constexpr StringLiteral kTrustedOps[] = {
    "memref.alloc",        "memref.alloca",
    "memref.cast",         "memref.collapse_shape",
    "memref.expand_shape", "memref.rank",
    "tensor.cast",         "tensor.collapse_shape",
    "tensor.empty",        "tensor.expand_shape",
    "tensor.pad",          "tensor.rank"};

/// Whether the model of `op`, if it has one, may be asked about `value`.
static bool isTrusted(Operation *op, Value value) {
  OperationName name = op->getName();
  if (!isOfCoreDialect(op))
    // A model that was written for an op's results crashes on anything else.
    return isa<OpResult>(value) || op->getNumResults() == 0;
  // This one counts the dimensions of every operand as those of a buffer.
  if (name.getStringRef() == "linalg.index")
    return llvm::all_of(op->getParentOp()->getOperandTypes(),
                        llvm::IsaPred<RankedTensorType, MemRefType>);
  return isa<OpResult>(value) &&
         llvm::is_contained(kTrustedOps, name.getStringRef());
}

/// Whether `other` has been computed wherever `value` has.
static bool precedes(Value other, Value value) {
  if (other.getParentRegion() != value.getParentRegion())
    return other.getParentRegion()->isAncestor(value.getParentRegion());
  return isa<BlockArgument>(other) || !isa<BlockArgument>(value);
}

namespace {
/// What one op says of one value. It asks no other op, so that no model is
/// reached that we do not trust.
class LocalBounds {
public:
  LocalBounds(Prover &prover, Value value, std::optional<int64_t> dimension)
      : prover(prover), subject(value, dimension) {}

  void describe(Description &facts);

private:
  using Bounds = ValueBoundsConstraintSet;
  using BoundType = presburger::BoundType;
  /// An index, or a size of a shaped value.
  using Term = ValueDimList::value_type;

  static Bounds::Variable getVariable(Term term) {
    return {OpFoldResult(term.first), term.second};
  }
  Bounds::StopConditionFn stopAtOthers();
  LinearForm getForm(Term term);

  // Both give a closed bound, which may be unknown.
  LinearForm findBound(BoundType type);
  LinearForm findConstantBound(BoundType type, const Bounds::Variable &bounded);

  void addConstantBounds(const Bounds::Variable &bounded,
                         const LinearForm &offset, Description &facts);

  Prover &prover;
  Term subject;
  /// The other terms that the model has named.
  ValueDimList others;
};
} // namespace

static void addBounds(const LinearForm &lower, const LinearForm &upper,
                      Description &facts) {
  if (lower.isKnown())
    facts.addLowerBound(lower);
  if (upper.isKnown())
    facts.addUpperBound(upper);
}

ValueBoundsConstraintSet::StopConditionFn LocalBounds::stopAtOthers() {
  return [this](Value value, std::optional<int64_t> dimension, Bounds &) {
    Term term(value, dimension);
    if (term != subject && !llvm::is_contained(others, term))
      others.push_back(term);
    return term != subject;
  };
}

LinearForm LocalBounds::getForm(Term term) {
  auto [value, dimension] = term;
  if (!precedes(value, subject.first))
    return LinearForm::unknown();
  return dimension ? prover.getDimension(value, *dimension) : prover.get(value);
}

LinearForm LocalBounds::findBound(BoundType type) {
  AffineMap map;
  ValueDimList operands;
  // The way to ask for a closed upper bound differs between releases.
  if (failed(Bounds::computeBound(map, operands, type, getVariable(subject),
                                  stopAtOthers())))
    return LinearForm::unknown();
  LinearForm bound = prover.getAlgebra().evaluate(
      map.getResult(0), map.getNumDims(),
      [&](unsigned position) { return getForm(operands[position]); });
  return type == BoundType::UB ? bound - 1 : bound;
}

LinearForm LocalBounds::findConstantBound(BoundType type,
                                          const Bounds::Variable &bounded) {
  FailureOr<int64_t> bound =
      Bounds::computeConstantBound(type, bounded, stopAtOthers());
  // The open bound of the largest index has wrapped.
  if (failed(bound) || *bound == std::numeric_limits<int64_t>::min())
    return LinearForm::unknown();
  return type == BoundType::UB ? *bound - 1 : *bound;
}

void LocalBounds::addConstantBounds(const Bounds::Variable &bounded,
                                    const LinearForm &offset,
                                    Description &facts) {
  addBounds(findConstantBound(BoundType::LB, bounded) + offset,
            findConstantBound(BoundType::UB, bounded) + offset, facts);
}

void LocalBounds::describe(Description &facts) {
  LinearForm exact = findBound(BoundType::EQ);
  if (exact.isKnown()) {
    facts.setValue(exact);
    // Upstream's models say no more than that.
    if (!isOfCoreDialect(getOwner(subject.first)))
      addConstantBounds(getVariable(subject), 0, facts);
    return;
  }
  LinearForm lower = findBound(BoundType::LB);
  LinearForm upper = findBound(BoundType::UB);
  addBounds(lower, upper, facts);
  // Upstream gives one bound on each side, and of several only a constant one.
  // Those of a min or a max show as distances to its operands.
  MLIRContext *context = subject.first.getContext();
  auto distance = AffineMap::get(
      2, 0, getAffineDimExpr(0, context) - getAffineDimExpr(1, context));
  for (Term other : ValueDimList(others))
    if (LinearForm form = getForm(other); form.isKnown())
      addConstantBounds(
          {distance, ArrayRef<Bounds::Variable>{getVariable(subject),
                                                getVariable(other)}},
          form, facts);
}

bool describeByValueBounds(Prover &prover, Value value,
                           std::optional<int64_t> dimension,
                           Description &facts) {
  Operation *op = getOwner(value);
  // A cast to an interface that is promised but not attached would be fatal.
  if (!op || !op->getName().hasInterface<ValueBoundsOpInterface>() ||
      (!dimension && !value.getType().isIndex()) || !isTrusted(op, value))
    return false;
  LocalBounds(prover, value, dimension).describe(facts);
  return true;
}

} // namespace mlir::ext::detail
