//===- Conditions.cpp - What the rows of several dialects ask -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/internal/Conditions.h"

#include "mlir_ext/Support/Effects.h"

#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/Matchers.h"

namespace mlir::ext::detail {

bool hasConstant(Operation *op, function_ref<bool(Attribute, Type)> accept) {
  return llvm::any_of(op->getOperands(), [&](Value operand) {
    Attribute value = getConstant(operand);
    return value && accept(value, operand.getType());
  });
}

static bool isPoison(Attribute value) {
  return value.getDialect().getNamespace() == "ub";
}

static bool isForeign(Attribute value, Type type) {
  if (auto number = dyn_cast<IntegerAttr>(value))
    return number.getType() != type;
  auto typed = dyn_cast<TypedAttr>(value);
  return !isa<BuiltinDialect>(value.getDialect())
             ? !isPoison(value)
             : isa<DenseStringElementsAttr>(value) ||
                   (typed && typed.getType() != type);
}

bool hasForeignConstant(Operation *op) { return hasConstant(op, isForeign); }

bool isOpaque(Attribute value) {
  auto elements = dyn_cast<ElementsAttr>(value);
  return elements && (!isa<DenseElementsAttr>(value) ||
                      isa<DenseStringElementsAttr>(value));
}

bool hasUnusualConstant(Operation *op) {
  return hasConstant(op, [](Attribute value, Type type) {
    return isForeign(value, type) || isPoison(value) || isOpaque(value);
  });
}

bool hasUnstorableIndex(Operation *op) {
  return hasConstant(op, [](Attribute value, Type type) {
    auto number = dyn_cast<IntegerAttr>(value);
    return type.isIndex() && (!number || number.getValue().isMinSignedValue());
  });
}

bool hasNegativeIndex(Operation *op) {
  return hasConstant(op, [](Attribute value, Type type) {
    auto number = dyn_cast<IntegerAttr>(value);
    return type.isIndex() && number && number.getValue().isNegative();
  });
}

bool mayNotReach(Operation *from, Operation *to) {
  constexpr unsigned maxDistance = 256;
  Operation *op = from->getNextNode();
  for (unsigned i = 0;
       from->getBlock() == to->getBlock() && op && i != maxDistance; ++i) {
    if (op == to || mayStopTheRun(op))
      return op != to;
    op = op->getNextNode();
  }
  return true;
}

} // namespace mlir::ext::detail
