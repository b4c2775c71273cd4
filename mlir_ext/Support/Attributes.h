//===- Attributes.h - An op's attributes by name ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SUPPORT_ATTRIBUTES_H
#define MLIR_EXT_SUPPORT_ATTRIBUTES_H

#include "mlir/IR/Operation.h"
#include "mlir/IR/SymbolTable.h"

// MLIR is retiring the accessors that cover both inherent and discardable
// attributes. These rest on the separate ones, which every release has.

namespace mlir::ext::detail {

/// Nothing if `name` is not inherent to `op`, and null if it is but is not set.
inline std::optional<Attribute> findInherentAttr(Operation *op,
                                                 StringRef name) {
  return op->getPropertiesStorageSize() != 0 ? op->getInherentAttr(name)
                                             : std::nullopt;
}

/// Null if `op` has no such attribute.
inline Attribute findAttr(Operation *op, StringRef name) {
  std::optional<Attribute> inherent = findInherentAttr(op, name);
  return inherent ? *inherent : op->getDiscardableAttr(name);
}

template <typename AttrT>
AttrT findAttr(Operation *op, StringRef name) {
  return dyn_cast_if_present<AttrT>(findAttr(op, name));
}

/// A null `value` removes the attribute.
inline void putAttr(Operation *op, StringRef name, Attribute value) {
  if (findInherentAttr(op, name))
    op->setInherentAttr(StringAttr::get(op->getContext(), name), value);
  else if (value)
    op->setDiscardableAttr(name, value);
  else
    op->removeDiscardableAttr(name);
}

inline DictionaryAttr getAllAttrs(Operation *op) {
  if (op->getPropertiesStorageSize() == 0)
    return op->getRawDictionaryAttrs();
  NamedAttrList all(op->getRawDictionaryAttrs());
  for (StringAttr name : op->getName().getAttributeNames())
    if (Attribute value = op->getInherentAttr(name).value_or(nullptr))
      all.set(name, value);
  return all.getDictionary(op->getContext());
}

/// Null for an op that is no symbol. Up to MLIR 22 the attribute makes a
/// symbol, and later the interface, which may keep the name elsewhere.
inline StringAttr findSymbolName(Operation *op) {
  if (auto name = findAttr<StringAttr>(op, "sym_name"))
    return name;
  auto symbol = dyn_cast<SymbolOpInterface>(op);
  return symbol ? symbol.getNameAttr() : StringAttr();
}

} // namespace mlir::ext::detail

#endif // MLIR_EXT_SUPPORT_ATTRIBUTES_H
