//===- NarrowIndex.cpp - An index of under 64 bits ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/internal/NarrowIndex.h"

#include "mlir_ext/Rewrite/internal/Engine.h"
#include "mlir_ext/Support/Validity.h"

#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/SetVector.h"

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

void NarrowIndex::lookUp(Region *region) {
  lastRegion = region;
  unsigned width =
      engine.getConfig().corrections ? widths.get(region) : kStoredWidth;
  lastWidth = width < kStoredWidth ? width : 0;
}

void NarrowIndex::forget(Operation *op) {
  if (!constants.empty())
    constants.remove(op);
  for (Region &region : op->getRegions()) {
    widths.forget(&region);
    if (&region == lastRegion)
      lookUp(nullptr);
  }
}

void NarrowIndex::clear() {
  widths.clear();
  constants.clear();
  lastRegion = nullptr;
  lastWidth = 0;
}

Attribute NarrowIndex::getWrappedValue(Operation *op) {
  Attribute value;
  if (!matchPattern(op, m_Constant(&value)) || !isIndexNumbers(value) ||
      !holdsIndices(op->getResult(0).getType()) || getWidth(op) == 0)
    return {};
  Attribute wrapped =
      convert(value, getWidth(op), IndexType::get(op->getContext()));
  return wrapped == value ? Attribute() : wrapped;
}

void NarrowIndex::wrap(Operation *constant) {
  Attribute wrapped = getWrappedValue(constant);
  Scheduler &scheduler = engine.getScheduler();
  // One bit would turn each step of 1 into -1, which verifiers reject.
  if (!wrapped || getWidth(constant) == 1 || !scheduler.mayVisit(constant) ||
      !scheduler.isWithinExtent(constant) || !engine.passesFilter(constant))
    return;
  engine.attempt(Rewrite::of(Rewrite::Kind::Fold, constant), constant, [&] {
    PatternRewriter &rewriter = engine.getRewriter();
    rewriter.setInsertionPoint(constant);
    Operation *equal = constant->getDialect()->materializeConstant(
        rewriter, wrapped, constant->getResult(0).getType(),
        constant->getLoc());
    if (equal)
      rewriter.replaceOp(constant, equal);
    return equal != nullptr;
  });
}

bool NarrowIndex::readsExcessBits(Operation *op) {
  constexpr size_t maxOps = 64;
  llvm::SmallSetVector<Operation *, 8> reached;
  reached.insert(op);
  for (size_t i = 0; i != std::min(reached.size(), maxOps); ++i) {
    for (Value operand : reached[i]->getOperands()) {
      Operation *producer = operand.getDefiningOp();
      if (!producer || !reached.insert(producer) || !getWrappedValue(producer))
        continue;
      constants.push(producer);
      return true;
    }
  }
  return false;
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
        if (!constant)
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
  LogicalResult fold(NarrowIndex::Folder folder,
                     SmallVectorImpl<OpFoldResult> &results) {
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

LogicalResult NarrowIndex::fold(Operation *op, ArrayRef<Attribute> operands,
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
  if (NarrowCopy narrow(op, operands, getWidth(op)); narrow.isValid())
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
