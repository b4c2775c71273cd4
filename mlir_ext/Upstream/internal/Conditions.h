//===- Conditions.h - What the rows of several dialects ask ----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_INTERNAL_CONDITIONS_H
#define MLIR_EXT_UPSTREAM_INTERNAL_CONDITIONS_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/Operation.h"

namespace mlir::ext::detail {

inline bool always(Operation *) { return true; }

/// Whether an operand of `op` is the result of one of `Producers`.
template <typename... Producers>
bool isFedBy(Operation *op) {
  return llvm::any_of(op->getOperands(), [](Value operand) {
    return isa_and_present<Producers...>(operand.getDefiningOp());
  });
}

inline bool isNamed(Operation *op, StringRef name) {
  return op && op->getName().getStringRef() == name;
}

/// The op called `name` that gives the operand at `position`, or null. To go by
/// names spares a user of the overlay the dialects that only need a row or two.
inline Operation *getProducer(Operation *op, unsigned position,
                              StringRef name) {
  Operation *producer = op->getOperand(position).getDefiningOp();
  return isNamed(producer, name) ? producer : nullptr;
}

/// A neighbour with more is not read, as each of its users would read it again.
inline constexpr unsigned kMaxOperands = 64;

/// Whether `accept` takes `op`, or an op that gives one of its operands.
inline bool holdsNear(Operation *op, function_ref<bool(Operation *)> accept) {
  return accept(op) || llvm::any_of(op->getOperands(), [&](Value operand) {
           Operation *producer = operand.getDefiningOp();
           return producer && producer->getNumOperands() <= kMaxOperands &&
                  accept(producer);
         });
}

/// Whether `accept` takes the type of an operand or a result of such an op.
template <typename Accept>
bool hasTypeNear(Operation *op, Accept accept) {
  return llvm::any_of(op->getResultTypes(), accept) ||
         holdsNear(op, [&](Operation *near) {
           return llvm::any_of(near->getOperandTypes(), accept);
         });
}

inline bool isDynamic(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  return shaped && !shaped.hasStaticShape();
}

inline bool isScalable(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  return vector && vector.isScalable();
}

/// The value of a constant, or null. Conditions run on most ops, and upstream's
/// matchers find out by calling the folder.
inline Attribute getConstant(Value value) {
  Operation *producer = value.getDefiningOp();
  if (!producer || producer->getNumOperands() != 0)
    return {};
  if (auto constant = dyn_cast<arith::ConstantOp>(producer))
    return constant.getProperties().value;
  Attribute found;
  matchPattern(producer, m_Constant(&found));
  return found;
}

inline std::optional<int64_t> getConstantInteger(OpFoldResult given) {
  auto value = dyn_cast<Value>(given);
  auto number = dyn_cast_if_present<IntegerAttr>(
      value ? getConstant(value) : cast<Attribute>(given));
  return number ? number.getValue().trySExtValue() : std::nullopt;
}

/// Whether `accept` takes the value and the type of a constant operand.
bool hasConstant(Operation *op, function_ref<bool(Attribute, Type)> accept);

/// A constant that is not poison, and is not numbers of the operand's own type.
/// `llvm.mlir.constant` and `llvm.mlir.undef` give such, and strings are too.
bool hasForeignConstant(Operation *op);

/// The same, or poison, or elements that are not stored densely.
bool hasUnusualConstant(Operation *op);

/// Elements that cannot be read one by one, such as those of a resource.
bool isOpaque(Attribute value);

/// A constant index that a list of static offsets or sizes cannot hold: poison,
/// or the least number, which marks an entry as dynamic.
bool hasUnstorableIndex(Operation *op);

bool hasNegativeIndex(Operation *op);

/// Whether a run can pass `from` and yet not get to `to`, which it dominates.
/// What only `to` promises must then not be assumed at `from`.
bool mayNotReach(Operation *from, Operation *to);

inline bool startsWithNoConstant(Operation *op) {
  return !getConstant(op->getOperand(0));
}

/// Whether a slice is plainly less than the whole that it is taken from.
template <typename SliceOp>
bool isProperPart(SliceOp op, Type part, Type whole) {
  auto partType = cast<ShapedType>(part);
  auto wholeType = cast<ShapedType>(whole);
  return partType.getRank() != wholeType.getRank() ||
         (partType.hasStaticShape() && wholeType.hasStaticShape() &&
          partType.getShape() != wholeType.getShape()) ||
         llvm::any_of(op.getOffsets(),
                      [](Value offset) { return !getConstant(offset); });
}

inline bool isOfSameKind(Value operand, Operation *op) {
  Operation *producer = operand.getDefiningOp();
  return producer && producer->getName() == op->getName();
}

inline bool followsNoneOfItsKind(Operation *op) {
  return llvm::none_of(op->getOperands(),
                       [&](Value v) { return isOfSameKind(v, op); });
}

} // namespace mlir::ext::detail

#endif // MLIR_EXT_UPSTREAM_INTERNAL_CONDITIONS_H
