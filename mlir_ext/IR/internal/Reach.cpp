//===- Reach.cpp - What can change under an op ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/IR/internal/Reach.h"

#include "mlir_ext/Support/Walk.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::ext::detail {

/// These are the most, and are not worth remembering.
static bool isPlain(Attribute attribute) {
  return isa<IntegerAttr, FloatAttr, DenseArrayAttr>(attribute);
}
static bool isPlain(Type type) { return isa<IndexType, IntegerType>(type); }

static bool isSymbolRef(Attribute attribute) {
  return isa<SymbolRefAttr>(attribute);
}
static bool isSymbolRef(Type /*type*/) { return false; }

template <typename AttrOrType>
unsigned Reach::scan(AttrOrType element) {
  if (!element || isPlain(element))
    return 0;
  if (auto known = elements.find(element.getAsOpaquePointer());
      known != elements.end())
    return known->second;
  unsigned flags = isSymbolRef(element) ? Symbol : 0;
  // Only a mutable element can hold itself, so the recursion ends.
  if (element.template hasTrait<mlir::detail::StorageUserTrait::IsMutable>())
    flags = Mutable;
  else
    element.walkImmediateSubElements([&](Attribute a) { flags |= scan(a); },
                                     [&](Type t) { flags |= scan(t); });
  return elements[element.getAsOpaquePointer()] = flags;
}

unsigned Reach::scanProperties(Operation *op) {
  if (!op->isRegistered())
    return scan(op->getPropertiesAsAttribute());
  unsigned flags = 0;
  for (StringAttr name : op->getName().getAttributeNames())
    flags |= scan(op->getInherentAttr(name).value_or(nullptr));
  return flags;
}

unsigned Reach::scanOp(Operation *op) {
  unsigned flags = scan<Attribute>(op->getRawDictionaryAttrs());
  if (op->getPropertiesStorageSize() != 0) {
    auto [known, isNew] =
        properties.try_emplace({op->getName(), op->hashProperties()});
    if (isNew)
      known->second = scanProperties(op);
    flags |= known->second;
  }
  for (unsigned i = 0, e = op->getNumResults(); i != e; ++i)
    flags |= scan(op->getResult(i).getType());
  for (OpOperand &operand : op->getOpOperands())
    flags |= scan(operand.get().getType());
  for (Region &region : op->getRegions())
    for (Block &block : region)
      for (Type type : block.getArgumentTypes())
        flags |= scan(type);
  return flags;
}

SmallVector<Operation *, 0> Reach::findExposedOps(Operation *unit) {
  llvm::SetVector<Operation *> exposed;
  exposed.insert(unit);
  auto expose = [&](Operation *op) {
    while (op && exposed.insert(op))
      op = op->getParentOp();
  };
  forEachOp(unit->getRegions(), [&](Operation *op) {
    if (scanOp(op) == 0)
      return;
    expose(op);
    for (Operation *user : op->getUsers())
      if (unit->isAncestor(user))
        expose(user);
  });
  return exposed.takeVector();
}

} // namespace mlir::ext::detail
