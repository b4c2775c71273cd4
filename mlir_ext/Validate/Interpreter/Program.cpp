//===- Program.cpp - Look-ups that all runs of some IR share --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Interpreter/Program.h"

#include "mlir_ext/Support/Attributes.h"
#include "mlir_ext/Support/DialectTable.h"
#include "mlir_ext/Support/Walk.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::ext {
namespace detail {

struct SemanticsEntry {
  OpSemantics semantics;
  bool isDefault;
  bool (*covers)(OperationName);
};
using SemanticsTable = DialectTable<SemanticsEntry>;

static const OpSemantics *lookUpSemantics(OperationName name) {
  const OpSemantics *found = nullptr;
  for (const SemanticsEntry &entry : SemanticsTable::find(name))
    if (!found || !entry.isDefault)
      found = &entry.semantics;
  if (found || !name.getDialect())
    return found;
  for (const SemanticsEntry &entry : SemanticsTable::find(name.getDialect()))
    if (entry.covers && entry.covers(name))
      return &entry.semantics;
  // `Machine::run` hands the operands of a terminator to the op around it.
  static const OpSemantics nothing = [](Operation *, Machine &) {};
  return name.hasTrait<OpTrait::ReturnLike>() ? &nothing : nullptr;
}

const OpSemantics *Program::findSemantics(OperationName name) {
  auto [it, isNew] = semantics.try_emplace(name);
  if (isNew)
    it->second = lookUpSemantics(name);
  return it->second;
}

SmallVector<Operation *> Program::collectReachable(Operation *function) {
  llvm::SetVector<Operation *, SmallVector<Operation *>> reached;
  reached.insert(function);
  for (size_t i = 0; i != reached.size(); ++i)
    forEachOp(reached[i]->getRegions(), [&](Operation *op) {
      for (NamedAttribute attribute : getAllAttrs(op))
        if (auto symbol = dyn_cast<SymbolRefAttr>(attribute.getValue()))
          if (Operation *target = findSymbol(op, symbol))
            reached.insert(target);
    });
  return reached.takeVector();
}

/// An array holds scalars, or in a memref, vectors of a fixed size.
static bool canHold(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped)
    return !type.isInteger(0);
  if (!isa<TensorType, BaseMemRefType, VectorType>(type))
    return false;
  Type element = shaped.getElementType();
  if (auto vector = dyn_cast<VectorType>(element))
    return isa<BaseMemRefType>(type) && !vector.isScalable() && canHold(vector);
  return !isa<ShapedType>(element) && canHold(element);
}

std::string Program::findUnsupported(ArrayRef<Operation *> reachable) {
  std::string found;
  auto checkTypes = [&](TypeRange types) {
    for (Type type : types)
      if (found.empty() && !canHold(type))
        llvm::raw_string_ostream(found) << "values of type " << type;
  };
  for (Operation *symbol : reachable)
    forEachOp(symbol, [&](Operation *op) {
      if (found.empty() && op != symbol && !findSemantics(op->getName()))
        found = op->getName().getStringRef();
      checkTypes(op->getResultTypes());
      for (Region &region : op->getRegions())
        for (Block &block : region)
          checkTypes(block.getArgumentTypes());
    });
  return found;
}

} // namespace detail

void addDefaultSemantics(DialectRegistry &registry, StringRef name,
                         OpSemantics semantics, bool (*covers)(OperationName)) {
  detail::SemanticsTable::add(
      registry, name, "default",
      {std::move(semantics), /*isDefault=*/true, covers});
}

void addOpSemantics(DialectRegistry &registry, StringRef opName,
                    OpSemantics semantics) {
  detail::SemanticsTable::add(
      registry, opName, "user",
      {std::move(semantics), /*isDefault=*/false, nullptr});
}

} // namespace mlir::ext
