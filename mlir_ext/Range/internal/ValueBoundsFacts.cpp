//===- ValueBoundsFacts.cpp - Facts from ValueBoundsOpInterface -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/internal/BuiltinFacts.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Interfaces/ShapedOpInterfaces.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"

namespace mlir::ext::detail {

static Operation *getOwner(Value value) {
  Operation *op = value.getDefiningOp();
  return op ? op : value.getParentBlock()->getParentOp();
}

/// Upstream's models crash on a dimension that does not exist, and on the
/// `linalg.index` of an op with a scalar operand.
static bool upsetsItsModel(Operation *op) {
  if (auto dim = dyn_cast<ShapedDimOpInterface>(op)) {
    auto type = cast<ShapedType>(dim.getShapedValue().getType());
    int64_t position = getConstantIntValue(dim.getDimension()).value_or(-1);
    return !type.hasRank() || position < 0 || position >= type.getRank();
  }
  return op->getName().getStringRef() == "linalg.index" &&
         !llvm::all_of(op->getParentOp()->getOperandTypes(),
                       llvm::IsaPred<ShapedType>);
}

static bool hasValueBounds(Operation *op) {
  // A cast to an interface that is promised but not attached would be fatal.
  return op && op->getName().hasInterface<ValueBoundsOpInterface>() &&
         !upsetsItsModel(op);
}

/// The result of a destination-style op has the shape of its destination.
static bool hasKnownShape(Value value) {
  return hasValueBounds(getOwner(value)) ||
         value.getDefiningOp<DestinationStyleOpInterface>();
}

/// Whether `other` has been computed wherever `value` has.
static bool precedes(Value other, Value value) {
  if (other.getParentRegion() != value.getParentRegion())
    return other.getParentRegion()->isAncestor(value.getParentRegion());
  return isa<BlockArgument>(other) || !isa<BlockArgument>(value);
}

namespace {
/// What one op says of one value. It follows no index further, as upstream's
/// models take arithmetic never to wrap and loops to be signed.
class LocalBounds : public ValueBoundsConstraintSet {
public:
  LocalBounds(Value value, std::optional<int64_t> dimension)
      : ValueBoundsConstraintSet(value.getContext(),
                                 [this](Value other,
                                        std::optional<int64_t> otherDimension,
                                        ValueBoundsConstraintSet &) {
                                   return !follows(other, otherDimension);
                                 }),
        value(value), dimension(dimension),
        // A loop's model has to see that its body keeps a shape.
        shapesLeft(isa<LoopLikeOpInterface>(getOwner(value)) ? 32 : 0) {}

  void describe(Prover &prover, ValueFacts &facts) {
    populateConstraints(value, dimension);
    auto column = static_cast<unsigned>(getPos(value, dimension));
    for (unsigned i = 0, e = cstr.getNumEqualities(); i != e; ++i)
      addRow(prover, facts, cstr.getEquality(i), column, /*isEquality=*/true);
    for (unsigned i = 0, e = cstr.getNumInequalities(); i != e; ++i)
      addRow(prover, facts, cstr.getInequality(i), column,
             /*isEquality=*/false);
  }

private:
  bool follows(Value other, std::optional<int64_t> otherDimension) {
    if (other == value && otherDimension == dimension)
      return true;
    return otherDimension && shapesLeft-- > 0 && hasKnownShape(other);
  }

  Quantity getColumn(Prover &prover, unsigned column) {
    if (column >= positionToValueDim.size() || !positionToValueDim[column])
      return Quantity::unknown();
    auto [other, otherDimension] = *positionToValueDim[column];
    if (!precedes(other, value))
      return Quantity::unknown();
    return otherDimension == kIndexValue
               ? prover.get(other)
               : prover.getDimension(other, otherDimension);
  }

  void addRow(Prover &prover, ValueFacts &facts,
              ArrayRef<llvm::DynamicAPInt> row, unsigned column,
              bool isEquality) {
    constexpr int64_t limit = std::numeric_limits<int64_t>::max();
    if (row[column] == 0 ||
        llvm::any_of(row, [&](auto &n) { return n > limit || n < -limit; }))
      return;
    Quantity rest = static_cast<int64_t>(row.back());
    for (auto [other, coefficient] : llvm::enumerate(row.drop_back()))
      if (other != column && coefficient != 0)
        rest =
            rest + getColumn(prover, other) * static_cast<int64_t>(coefficient);
    auto scale = static_cast<int64_t>(row[column]);
    Quantity bound = scale > 0 ? prover.algebra.ceilDiv(-rest, scale)
                               : prover.algebra.floorDiv(rest, -scale);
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
  int shapesLeft;
};
} // namespace

bool describeByValueBounds(Prover &prover, Value value,
                           std::optional<int64_t> dimension,
                           ValueFacts &facts) {
  Operation *op = getOwner(value);
  if (dimension ? !hasKnownShape(value) : !hasValueBounds(op))
    return false;
  if (!dimension &&
      (!value.getType().isIndex() || isa<LoopLikeOpInterface>(op) ||
       isa<arith::ArithDialect>(op->getDialect())))
    return false;
  LocalBounds(value, dimension).describe(prover, facts);
  return true;
}

} // namespace mlir::ext::detail
