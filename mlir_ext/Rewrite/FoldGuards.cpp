//===- FoldGuards.cpp - Faults that any folder can have -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/FoldGuards.h"

#include "mlir_ext/Support/Compatibility.h"
#include "mlir_ext/Support/DialectTable.h"
#include "mlir_ext/Support/Validity.h"

#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/FoldInterfaces.h"

namespace mlir::ext::detail {

static bool expectsPoison(OperationName name) {
  // Upstream's dialects that fold poison to poison.
  static constexpr StringLiteral dialects[] = {"affine", "arith", "math",
                                               "spirv", "vector"};
  using Table = DialectTable<PoisonFolding>;
  return llvm::is_contained(dialects, name.getDialectNamespace()) ||
         !Table::find(name).empty() ||
         (name.getDialect() && !Table::find(name.getDialect()).empty());
}

static bool mayShowToFolder(Attribute value, OpOperand &operand) {
  Type type = operand.get().getType();
  auto integer = dyn_cast<IntegerAttr>(value);
  if (LLVM_LIKELY(integer && integer.getType() == type))
    return true;
  if (value.getDialect().getNamespace() == "ub")
    return expectsPoison(operand.getOwner()->getName());
  // MLIR crashes as it makes the zeros between such elements.
  if (auto sparse = dyn_cast<SparseElementsAttr>(value);
      sparse && sparse.getType().getElementType().isIndex())
    return false;
  Dialect *dialect = operand.getOwner()->getDialect();
  Operation *producer = operand.get().getDefiningOp();
  Type element = getElementTypeOrSelf(type);
  if (!element.isIntOrIndexOrFloat() || &value.getDialect() == dialect ||
      (producer && producer->getDialect() == dialect))
    return true;
  auto typed = dyn_cast<TypedAttr>(value);
  return typed ? getElementTypeOrSelf(typed.getType()) == element &&
                     isa<ShapedType>(typed.getType()) == isa<ShapedType>(type)
               : isa<BuiltinDialect>(value.getDialect());
}

void screenConstants(Operation *op, MutableArrayRef<Attribute> constants) {
  assert(constants.size() == op->getNumOperands() && "one for each operand");
  for (auto [value, operand] : llvm::zip(constants, op->getOpOperands()))
    if (value && !mayShowToFolder(value, operand))
      value = {};
}

/// Only a build of MLIR with assertions checks these as it makes an attribute.
static bool isWellFormed(Attribute value) {
  if (auto integer = dyn_cast<IntegerAttr>(value)) {
    Type type = integer.getType();
    return type.isIndex() ? integer.getValue().getBitWidth() ==
                                IndexType::kInternalStorageBitWidth
                          : type.isInteger(integer.getValue().getBitWidth());
  }
  if (auto number = dyn_cast<FloatAttr>(value)) {
    auto type = dyn_cast<FloatType>(number.getType());
    return type &&
           &type.getFloatSemantics() == &number.getValue().getSemantics();
  }
  auto elements = dyn_cast<ElementsAttr>(value);
  if (elements && !elements.getShapedType().hasStaticShape())
    return false;
  auto dense = dyn_cast<DenseElementsAttr>(value);
  // Booleans are packed in some releases, and not in others.
  if (!dense || isa<DenseStringElementsAttr>(value) ||
      !dense.getElementType().isIntOrIndexOrFloat() ||
      dense.getElementType().isInteger(1))
    return true;
  Type element = dense.getElementType();
  size_t bytes = element.isIndex()
                     ? sizeof(int64_t)
                     : llvm::divideCeil(element.getIntOrFloatBitWidth(), 8);
  return dense.getRawData().size() ==
         bytes * (dense.isSplat() ? 1 : dense.getNumElements());
}

static bool fitsConstant(Operation *op, Attribute value, Type type) {
  if (!isWellFormed(value))
    return false;
  auto typed = dyn_cast<TypedAttr>(value);
  bool hasOtherType = typed && typed.getType() != type;
  if (typed && !hasOtherType &&
      getElementTypeOrSelf(type).isSignlessIntOrIndexOrFloat())
    return true;
  // Only the dialect knows which attributes stand for its other types.
  OpBuilder builder(op);
  Operation *constant =
      op->getDialect()->materializeConstant(builder, value, type, op->getLoc());
  if (!constant)
    return !hasOtherType;
  bool fits = constant->getNumResults() == 1 &&
              constant->getResult(0).getType() == type &&
              passesOwnVerifier(constant);
  constant->erase();
  return fits;
}

bool fitsResults(Operation *op, ArrayRef<OpFoldResult> results) {
  return llvm::all_of_zip(
      results, op->getResultTypes(), [&](OpFoldResult result, Type type) {
        if (!result)
          return false;
        auto value = dyn_cast<Value>(result);
        return value ? value.getType() == type
                     : fitsConstant(op, cast<Attribute>(result), type);
      });
}

LogicalResult runFolders(Operation *op, ArrayRef<Attribute> operands,
                         SmallVectorImpl<OpFoldResult> &results) {
  if (succeeded(runOwnFolder(op, operands, results)))
    return success();
  Dialect *dialect = op->getDialect();
  const auto *folds =
      dialect ? dialect->getRegisteredInterface<DialectFoldInterface>()
              : nullptr;
  return folds ? folds->fold(op, operands, results) : failure();
}

} // namespace mlir::ext::detail
