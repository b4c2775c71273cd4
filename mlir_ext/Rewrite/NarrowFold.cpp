//===- NarrowFold.cpp - Folds at the width of an index --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/NarrowFold.h"

#include "mlir_ext/Support/Validity.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::ext::detail {

static constexpr unsigned kStoredWidth = IndexType::kInternalStorageBitWidth;

static bool holdsIndices(Type type) {
  return getElementTypeOrSelf(type).isIndex();
}

static Type withElement(Type type, Type element) {
  auto shaped = dyn_cast<ShapedType>(type);
  return shaped ? shaped.clone(element) : element;
}

/// The integers of `value` as signed ones of type `element`, after they are cut
/// to `width` bits. Null if it holds anything else.
static Attribute convert(Attribute value, unsigned width, Type element) {
  unsigned stored = element.isIndex() ? kStoredWidth : width;
  auto cut = [&](const APInt &bits) { return bits.trunc(width).sext(stored); };
  if (auto integer = dyn_cast_if_present<IntegerAttr>(value))
    return IntegerAttr::get(element, cut(integer.getValue()));
  auto dense = dyn_cast_if_present<DenseIntElementsAttr>(value);
  return dense ? dense.mapValues(element, cut) : Attribute();
}

/// Whether `value` is of indices, and they are numbers.
static bool isIndexNumbers(Attribute value) {
  return isa_and_present<IntegerAttr, DenseIntElementsAttr>(value) &&
         holdsIndices(cast<TypedAttr>(value).getType());
}

static bool hasNegativeIndex(Attribute value) {
  if (!isIndexNumbers(value))
    return false;
  auto dense = dyn_cast<DenseIntElementsAttr>(value);
  return dense ? llvm::any_of(dense, std::mem_fn(&APInt::isNegative))
               : cast<IntegerAttr>(value).getValue().isNegative();
}

Attribute wrapIndices(Attribute value, unsigned width) {
  return isIndexNumbers(value)
             ? convert(value, width, IndexType::get(value.getContext()))
             : value;
}

namespace {
/// An op on constants, once more with an integer type in the place of `index`.
/// It stands before the op for as long as this lives, and no listener hears of
/// it.
class NarrowCopy {
public:
  NarrowCopy(Operation *op, ArrayRef<Attribute> values, unsigned width)
      : original(op), width(width), operands(values) {
    OpBuilder builder(op);
    Type integer = builder.getIntegerType(width);
    copy = builder.clone(*op);
    builder.setInsertionPoint(copy);
    for (Value result : copy->getResults())
      if (holdsIndices(result.getType()))
        result.setType(withElement(result.getType(), integer));
    for (auto [operand, value] : llvm::zip(copy->getOpOperands(), operands)) {
      Type type = operand.get().getType();
      if (!holdsIndices(type))
        continue;
      value = convert(value, width, integer);
      Operation *constant = nullptr;
      for (Operation *owner : {operand.get().getDefiningOp(), op})
        if (!constant && owner && owner->getDialect())
          constant = owner->getDialect()->materializeConstant(
              builder, value, withElement(type, integer), op->getLoc());
      isComplete &= constant != nullptr;
      if (constant)
        operand.set(constants.emplace_back(constant)->getResult(0));
    }
  }
  ~NarrowCopy() {
    copy->erase();
    for (Operation *constant : constants)
      constant->erase();
  }

  bool isValid() const { return isComplete && passesOwnVerifier(copy); }

  /// Gives the results in terms of the original.
  LogicalResult fold(Folder folder, SmallVectorImpl<OpFoldResult> &results) {
    SmallVector<Value> values = copy->getOperands();
    if (failed(folder(copy, operands, results)) || results.empty())
      return failure();
    for (auto [result, type] : llvm::zip(results, original->getResultTypes())) {
      if (auto value = dyn_cast<Value>(result)) {
        size_t position = llvm::find(values, value) - values.begin();
        if (position == values.size())
          return failure();
        result = original->getOperand(position);
      } else if (Attribute wide = holdsIndices(type)
                                      ? convert(cast<Attribute>(result), width,
                                                getElementTypeOrSelf(type))
                                      : Attribute()) {
        result = wide;
      }
    }
    return success();
  }

private:
  Operation *original;
  unsigned width;
  SmallVector<Attribute> operands;
  Operation *copy;
  SmallVector<Operation *> constants;
  bool isComplete = true;
};
} // namespace

LogicalResult foldAtWidth(unsigned width, Operation *op,
                          ArrayRef<Attribute> operands,
                          SmallVectorImpl<OpFoldResult> &results,
                          Folder folder) {
  bool computesOnIndices =
      op->getNumRegions() == 0 && op->getNumSuccessors() == 0 &&
      llvm::any_of(op->getOperandTypes(), holdsIndices) &&
      llvm::all_of_zip(operands, op->getOperandTypes(),
                       [](Attribute value, Type type) {
                         return holdsIndices(type) ? isIndexNumbers(value)
                                                   : static_cast<bool>(value);
                       });
  if (!computesOnIndices)
    return folder(op, operands, results);
  if (NarrowCopy narrow(op, operands, width); narrow.isValid())
    return narrow.fold(folder, results);
  // What is left takes only an index. That is a signed number to all but casts,
  // which may extend it by zeros.
  bool isCast = operands.size() == 1 && op->getNumResults() == 1 &&
                getElementTypeOrSelf(op->getResult(0)).isInteger();
  if (isCast && hasNegativeIndex(operands.front()))
    return failure();
  return folder(op, operands, results);
}

} // namespace mlir::ext::detail
