//===- Reach.cpp - What can change under an op ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/IR/internal/Reach.h"

#include "mlir_ext/Support/Walk.h"

#include "mlir/IR/BuiltinAttributes.h"

namespace mlir::ext::detail {

static bool isSymbolRef(Attribute attribute) {
  return isa<SymbolRefAttr>(attribute);
}
static bool isSymbolRef(Type /*type*/) { return false; }

template <typename AttrOrType>
unsigned Reach::scan(AttrOrType element) {
  if (!element)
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

unsigned Reach::scanOp(Operation *op) {
  unsigned flags = scan<Attribute>(op->getRawDictionaryAttrs());
  if (op->getPropertiesStorageSize() != 0) {
    auto [known, isNew] =
        properties.try_emplace({op->getName(), op->hashProperties()});
    if (isNew)
      known->second = scan(op->getPropertiesAsAttribute());
    flags |= known->second;
  }
  for (Type type : op->getResultTypes())
    flags |= scan(type);
  for (Type type : op->getOperandTypes())
    flags |= scan(type);
  for (Region &region : op->getRegions())
    for (Block &block : region)
      for (Type type : block.getArgumentTypes())
        flags |= scan(type);
  return flags;
}

DenseSet<Operation *> Reach::findExposedOps(Operation *unit) {
  DenseSet<Operation *> exposed = {unit};
  auto expose = [&](Operation *op) {
    while (op && exposed.insert(op).second)
      op = op->getParentOp();
  };
  forEachOp(unit->getRegions(), [&](Operation *op) {
    if (scanOp(op) == 0)
      return;
    expose(op);
    llvm::for_each(op->getUsers(), expose);
  });
  return exposed;
}

} // namespace mlir::ext::detail
