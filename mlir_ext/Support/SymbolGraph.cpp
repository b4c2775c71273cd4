//===- SymbolGraph.cpp - Who refers to which symbol -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Support/SymbolGraph.h"

#include "mlir_ext/Support/Attributes.h"
#include "mlir_ext/Support/Walk.h"

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::ext::detail {

template <typename AttrOrType>
ArrayRef<SymbolRefAttr> SymbolScanner::getReferences(AttrOrType holder) {
  auto [it, isNew] = referencesIn.try_emplace(holder.getAsOpaquePointer());
  SmallVector<SymbolRefAttr, 0> &references = it->second;
  if (isNew)
    holder.template walk<WalkOrder::PreOrder>([&](SymbolRefAttr reference) {
      references.push_back(reference);
      return WalkResult::skip();
    });
  return references;
}

bool SymbolScanner::scan(Operation *op, Attribute attribute,
                         Callback callback) {
  // These are most attributes, and have no room for a reference.
  if (!attribute ||
      isa<IntegerAttr, FloatAttr, AffineMapAttr, DenseArrayAttr>(attribute))
    return false;
  ArrayRef<SymbolRefAttr> references = getReferences(attribute);
  for (SymbolRefAttr reference : references)
    callback(op, reference);
  return !references.empty();
}

bool SymbolScanner::scanProperties(Operation *op, Callback callback) {
  if (!op->isRegistered())
    return scan(op, op->getPropertiesAsAttribute(), callback);
  bool found = false;
  for (StringAttr name : op->getName().getAttributeNames())
    found |= scan(op, op->getInherentAttr(name).value_or(nullptr), callback);
  return found;
}

void SymbolScanner::scanType(Operation *op, Type type, Callback callback) {
  if (isa<IndexType, IntegerType>(type))
    return;
  for (SymbolRefAttr reference : getReferences(type))
    callback(op, reference);
}

void SymbolScanner::forEachUseInTypes(Operation *op, Callback callback) {
  for (Type type : op->getResultTypes())
    scanType(op, type, callback);
  for (Region &region : op->getRegions())
    for (Block &block : region)
      for (BlockArgument argument : block.getArguments())
        scanType(op, argument.getType(), callback);
}

void SymbolScanner::forEachUse(Operation *root, Callback callback) {
  forEachOp(root, [&](Operation *op) {
    forEachUseInTypes(op, callback);
    for (NamedAttribute attribute : op->getRawDictionaryAttrs())
      scan(op, attribute.getValue(), callback);
    if (op->getPropertiesStorageSize() == 0)
      return;
    std::pair<OperationName, uint64_t> key(op->getName(), op->hashProperties());
    if (!plainProperties.contains(key) && !scanProperties(op, callback))
      plainProperties.insert(key);
  });
}

SmallVector<StringAttr, 0>
SymbolScanner::getUsedNames(Operation *root,
                            function_ref<void(Operation *)> onUser) {
  llvm::SetVector<StringAttr> names;
  forEachUse(root, [&](Operation *user, SymbolRefAttr reference) {
    if (onUser)
      onUser(user);
    names.insert(reference.getRootReference());
    for (FlatSymbolRefAttr nested : reference.getNestedReferences())
      names.insert(nested.getAttr());
  });
  return names.takeVector();
}

StringAttr SymbolGraph::getName(Operation *op) { return findSymbolName(op); }

void SymbolGraph::add(Operation *unit, SmallVector<StringAttr, 0> usedNames) {
  assert(!nodes.contains(unit) && "a unit is added once");
  for (StringAttr name : usedNames)
    users[name].push_back(nodes.size());
  nodes.insert({unit, {getName(unit), std::move(usedNames)}});
}

ArrayRef<StringAttr> SymbolGraph::getUsedNames(Operation *unit) const {
  assert(nodes.contains(unit) && "the unit is not in the graph");
  return nodes.find(unit)->second.usedNames;
}

ArrayRef<unsigned> SymbolGraph::getUsers(StringAttr name) const {
  auto it = users.find(name);
  return it == users.end() ? ArrayRef<unsigned>() : it->second;
}

void SymbolGraph::forEachDependent(
    ArrayRef<StringAttr> names,
    function_ref<void(Operation *, size_t)> visit) const {
  SmallVector<bool> isVisited(nodes.size());
  DenseSet<StringAttr> followed;
  for (auto [position, start] : llvm::enumerate(names)) {
    SmallVector<StringAttr> pending = {start};
    while (!pending.empty()) {
      StringAttr name = pending.pop_back_val();
      if (!followed.insert(name).second)
        continue;
      for (unsigned user : getUsers(name)) {
        if (std::exchange(isVisited[user], true))
          continue;
        const auto &[unit, node] = nodes.begin()[user];
        visit(unit, position);
        pending.push_back(node.name);
      }
    }
  }
}

SmallVector<SmallVector<Operation *>>
SymbolGraph::sortIntoWaves(function_ref<bool(Operation *)> isExcluded) const {
  // A name is done once all the units that bear it are.
  DenseMap<StringAttr, unsigned> numBearers;
  for (const Node &node : llvm::make_second_range(nodes))
    ++numBearers[node.name];
  SmallVector<unsigned> numAwaited;
  SmallVector<unsigned> wave;
  for (const auto &[unit, node] : nodes) {
    unsigned count = isExcluded(unit);
    for (StringAttr name : node.usedNames)
      count += numBearers.lookup(name) > (name == node.name);
    if (count == 0)
      wave.push_back(numAwaited.size());
    numAwaited.push_back(count);
  }

  SmallVector<SmallVector<Operation *>> waves;
  while (!wave.empty()) {
    waves.emplace_back();
    for (unsigned position : std::exchange(wave, {})) {
      const auto &[unit, node] = nodes.begin()[position];
      waves.back().push_back(unit);
      if (--numBearers[node.name] != 0)
        continue;
      for (unsigned user : getUsers(node.name))
        if (user != position && --numAwaited[user] == 0)
          wave.push_back(user);
    }
    llvm::sort(wave);
  }
  return waves;
}

} // namespace mlir::ext::detail
