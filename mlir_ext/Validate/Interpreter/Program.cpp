//===- Program.cpp - Look-ups that all runs of some IR share --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Interpreter/Program.h"

#include "mlir_ext/Support/Attributes.h"
#include "mlir_ext/Support/DialectTable.h"
#include "mlir_ext/Support/Walk.h"

#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir_ext/Validate/Interpreter/Calls.h"
#include "mlir_ext/Validate/Interpreter/Signature.h"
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
  static const OpSemantics unknown = runUnregistered;
  if (found || name.getStringRef() == kArgumentRanges)
    return found;
  if (!name.isRegistered())
    return &unknown;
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

MemRefType getGlobalType(Operation *global) {
  auto type = findAttr<TypeAttr>(global, "type");
  return type ? dyn_cast<MemRefType>(type.getValue()) : nullptr;
}

Boundary::Boundary(Operation *module) {
  forEachOp(module, [&](Operation *op) {
    if (!op->isRegistered())
      unregisteredOps.insert(op->getName().getStringRef());
    else if (auto function = dyn_cast<FunctionOpInterface>(op);
             function && function.isExternal())
      declarations[function.getName()] = getSignature(op);
    else if (op->getName().getStringRef() == "memref.global" &&
             !findAttr(op, "constant"))
      globals[findSymbolName(op)] = getGlobalType(op);
  });
}

OwningOpRef<Operation *> extractSymbols(ArrayRef<Operation *> symbols,
                                        IRMapping &mapping) {
  Operation *root = nullptr;
  std::function<Operation *(Operation *, bool)> place = [&](Operation *op,
                                                            bool isWhole) {
    if (Operation *known = mapping.lookupOrNull(op))
      return known;
    Operation *copy =
        isWhole ? op->clone(mapping) : op->cloneWithoutRegions(mapping);
    mapping.map(op, copy);
    if (!isWhole)
      copy->getRegion(0).emplaceBlock();
    if (Operation *parent = op->getParentOp())
      place(parent, /*isWhole=*/false)->getRegion(0).front().push_back(copy);
    else
      root = copy;
    return copy;
  };
  for (Operation *symbol : symbols)
    place(symbol, /*isWhole=*/true);
  return root;
}

SmallVector<Operation *> Program::collectReachable(Operation *function,
                                                   bool isNearOnly) {
  size_t publicsLeft = isNearOnly ? 8 : SIZE_MAX;
  llvm::SetVector<Operation *, SmallVector<Operation *>> reached;
  reached.insert(function);
  for (size_t i = 0; i != reached.size(); ++i)
    forEachOp(reached[i]->getRegions(), [&](Operation *op) {
      for (NamedAttribute attribute : getAllAttrs(op)) {
        auto symbol = dyn_cast<SymbolRefAttr>(attribute.getValue());
        Operation *target = symbol ? findSymbol(op, symbol) : nullptr;
        auto callee = dyn_cast_if_present<FunctionOpInterface>(target);
        bool isPublic = callee && callee.isPublic() && !callee.isExternal();
        if (target && !target->hasTrait<OpTrait::SymbolTable>() &&
            (!isPublic || publicsLeft != 0) && reached.insert(target))
          publicsLeft -= isPublic;
      }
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

Type Program::findUnsupportedType(Operation *function) {
  auto [known, isNew] = unsupportedTypes.try_emplace(function);
  Type &found = known->second;
  auto check = [&](TypeRange types) {
    for (Type type : types)
      found = found || canHold(type) ? found : type;
  };
  if (isNew)
    forEachOp(function, [&](Operation *op) {
      check(op->getResultTypes());
      for (Region &region : op->getRegions())
        for (Block &block : region)
          check(block.getArgumentTypes());
    });
  return found;
}

std::string Program::findUnsupported(ArrayRef<Operation *> reachable) {
  std::string found;
  for (Operation *symbol : reachable)
    forEachOp(symbol->getRegions(), [&](Operation *op) {
      if (found.empty() && (!findSemantics(op->getName()) ||
                            (!op->isRegistered() && !actsAsCall(op))))
        found = op->getName().getStringRef();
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
