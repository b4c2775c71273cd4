//===- Reach.cpp - What can change under an op ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/IR/internal/Reach.h"

#include "mlir_ext/Support/Walk.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::ext::detail {

/// What lies deeper is taken to be mutable.
static constexpr unsigned kMaxDepth = 256;

/// These are the most, and are not worth remembering.
static bool isPlain(Attribute attribute) {
  return isa<IntegerAttr, FloatAttr, DenseArrayAttr>(attribute);
}
static bool isPlain(Type type) { return isa<IndexType, IntegerType>(type); }

static bool isMutable(Attribute attribute) {
  return attribute.hasTrait<AttributeTrait::IsMutable>();
}
static bool isMutable(Type type) {
  // All have the trait, but only a named one without a body can change.
  if (auto record = dyn_cast<LLVM::LLVMStructType>(type))
    return record.isIdentified() && !record.isInitialized();
  // Flang's records get their fields late too, but lack the trait.
  return type.hasTrait<TypeTrait::IsMutable>() ||
         type.getAbstractType().getName() == "fir.type";
}

static bool isSymbolRef(Attribute attribute) {
  return isa<SymbolRefAttr>(attribute);
}
static bool isSymbolRef(Type /*type*/) { return false; }

template <typename AttrOrType>
unsigned Reach::scan(AttrOrType element, unsigned depth) {
  if (!element || isPlain(element))
    return 0;
  // An element that holds itself finds this first value, and so stays mutable.
  if (auto [known, isNew] =
          elements.try_emplace(element.getAsOpaquePointer(), Mutable);
      !isNew)
    return known->second;
  unsigned flags = isSymbolRef(element) ? Symbol : 0;
  if (isMutable(element) || depth == kMaxDepth)
    flags = Mutable;
  else
    element.walkImmediateSubElements(
        [&](Attribute part) { flags |= scan(part, depth + 1); },
        [&](Type part) { flags |= scan(part, depth + 1); });
  return elements[element.getAsOpaquePointer()] = flags;
}

unsigned Reach::scanValue(Attribute value) {
  return isa_and_present<StringAttr>(value) ? Name : scan(value);
}

unsigned Reach::scanProperties(Operation *op) {
  if (!op->isRegistered())
    return scan(op->getPropertiesAsAttribute());
  unsigned flags = 0;
  for (StringAttr name : op->getName().getAttributeNames())
    flags |= scanValue(op->getInherentAttr(name).value_or(nullptr));
  return flags;
}

unsigned Reach::scanOp(Operation *op) {
  unsigned flags = 0;
  for (NamedAttribute named : op->getRawDictionaryAttrs())
    flags |= scanValue(named.getValue());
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
  DenseSet<Operation *> enclosing;
  auto expose = [&](Operation *op) {
    for (; op != unit && enclosing.insert(op).second; op = op->getParentOp())
      exposed.insert(op);
  };
  forEachOp(unit->getRegions(), [&](Operation *op) {
    unsigned flags = scanOp(op);
    if (flags == Name)
      exposed.insert(op);
    if (!(flags & (Symbol | Mutable)))
      return;
    expose(op);
    for (Operation *user : op->getUsers())
      if (unit->isAncestor(user))
        expose(user);
  });
  return exposed.takeVector();
}

} // namespace mlir::ext::detail
