//===- ValueBoundsFacts.cpp - Facts from ValueBoundsOpInterface -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/internal/BuiltinFacts.h"

#include "mlir/Interfaces/ValueBoundsOpInterface.h"

namespace mlir::ext::detail {

/// The dialects to whose ops upstream attaches models. Many of those take
/// arithmetic never to wrap, loops to be signed, or every branch to run.
static constexpr StringLiteral kUpstreamDialects[] = {
    "affine", "arith", "gpu", "linalg", "memref", "scf", "tensor", "vector"};

/// The models of those that we trust, as each states no more than how a result
/// follows from the operands. FactsTest executes them.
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
  if (!llvm::is_contained(kUpstreamDialects, name.getDialectNamespace()))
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
class LocalBounds : public ValueBoundsConstraintSet {
public:
  LocalBounds(Value value, std::optional<int64_t> dimension)
      : ValueBoundsConstraintSet(
            value.getContext(),
            [=](Value other, std::optional<int64_t> otherDimension,
                ValueBoundsConstraintSet &) {
              return other != value || otherDimension != dimension;
            }),
        value(value), dimension(dimension) {}

  void describe(Prover &prover, Description &facts) {
    populateConstraints(value, dimension);
    auto column = static_cast<unsigned>(getPos(value, dimension));
    for (unsigned i = 0, e = cstr.getNumEqualities(); i != e; ++i)
      addRow(prover, facts, cstr.getEquality(i), column, /*isEquality=*/true);
    for (unsigned i = 0, e = cstr.getNumInequalities(); i != e; ++i)
      addRow(prover, facts, cstr.getInequality(i), column,
             /*isEquality=*/false);
  }

private:
  LinearForm getColumn(Prover &prover, unsigned column) {
    if (column >= positionToValueDim.size() || !positionToValueDim[column])
      return LinearForm::unknown();
    auto [other, otherDimension] = *positionToValueDim[column];
    if (!precedes(other, value))
      return LinearForm::unknown();
    return otherDimension == kIndexValue
               ? prover.get(other)
               : prover.getDimension(other, otherDimension);
  }

  void addRow(Prover &prover, Description &facts,
              ArrayRef<llvm::DynamicAPInt> row, unsigned column,
              bool isEquality) {
    constexpr int64_t limit = std::numeric_limits<int64_t>::max();
    if (row[column] == 0 ||
        llvm::any_of(row, [&](auto &n) { return n > limit || n < -limit; }))
      return;
    LinearForm rest = static_cast<int64_t>(row.back());
    for (auto [other, coefficient] : llvm::enumerate(row.drop_back()))
      if (other != column && coefficient != 0)
        rest =
            rest + getColumn(prover, other) * static_cast<int64_t>(coefficient);
    auto scale = static_cast<int64_t>(row[column]);
    LinearForm bound = scale > 0 ? prover.getAlgebra().ceilDiv(-rest, scale)
                                 : prover.getAlgebra().floorDiv(rest, -scale);
    if (!bound.isKnown())
      return;
    if (isEquality)
      facts.setValue(bound);
    else if (scale > 0)
      facts.addLowerBound(bound);
    else
      facts.addUpperBound(bound);
  }

  Value value;
  std::optional<int64_t> dimension;
};
} // namespace

bool describeByValueBounds(Prover &prover, Value value,
                           std::optional<int64_t> dimension,
                           Description &facts) {
  Operation *op = getOwner(value);
  // A cast to an interface that is promised but not attached would be fatal.
  if (!op || !op->getName().hasInterface<ValueBoundsOpInterface>() ||
      (!dimension && !value.getType().isIndex()) || !isTrusted(op, value))
    return false;
  LocalBounds(value, dimension).describe(prover, facts);
  return true;
}

} // namespace mlir::ext::detail
