//===- SymbolGraph.h - Who refers to which symbol ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SUPPORT_SYMBOLGRAPH_H
#define MLIR_EXT_SUPPORT_SYMBOLGRAPH_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Operation.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::ext::detail {

/// Finds the symbol references that `SymbolTable::getSymbolUses` finds, in any
/// attribute, and those in the types of values. It also enters nested symbol
/// tables, and looks into each attribute and type only once.
class SymbolScanner {
public:
  using Callback = function_ref<void(Operation *, SymbolRefAttr)>;

  /// Calls `callback` for each reference by `root` or an op in it.
  void forEachUse(Operation *root, Callback callback);

  /// The same for only the types of the results and block arguments of `op`.
  void forEachUseInTypes(Operation *op, Callback callback);

  /// Each name in the references of `root`; `@a::@b` has two. `onUser` hears of
  /// the ops that hold them.
  SmallVector<StringAttr, 0>
  getUsedNames(Operation *root,
               function_ref<void(Operation *)> onUser = nullptr);

private:
  template <typename AttrOrType>
  ArrayRef<SymbolRefAttr> getReferences(AttrOrType holder);

  /// Both return whether they found a reference.
  bool scan(Operation *op, Attribute attribute, Callback callback);
  bool scanProperties(Operation *op, Callback callback);

  void scanType(Operation *op, Type type, Callback callback);

  /// By the address of an attribute or a type.
  DenseMap<const void *, SmallVector<SymbolRefAttr, 0>> referencesIn;
  /// Hashes of the properties that hold no reference.
  DenseSet<std::pair<OperationName, uint64_t>> plainProperties;
};

/// Which units refer to which. It goes by names alone, which at worst adds an
/// edge to a namesake in another symbol table. After `add`, a unit's pointer is
/// only compared, so the graph can outlive the IR.
class SymbolGraph {
public:
  void add(Operation *unit, SmallVector<StringAttr, 0> usedNames);

  /// Null for an op that is no symbol.
  static StringAttr getName(Operation *op);

  ArrayRef<StringAttr> getUsedNames(Operation *unit) const;

  /// Visits each unit that refers to one of `names`, directly or through other
  /// units, once, with the position of the first such name.
  void forEachDependent(ArrayRef<StringAttr> names,
                        function_ref<void(Operation *, size_t)> visit) const;

  /// Sorts the units into waves, so that each refers only to itself and to
  /// units of earlier waves. Left out are the `excluded` units, those on a
  /// cycle, and all that lead to either.
  SmallVector<SmallVector<Operation *>>
  sortIntoWaves(function_ref<bool(Operation *)> isExcluded) const;

private:
  struct Node {
    StringAttr name;
    SmallVector<StringAttr, 0> usedNames;
  };

  /// The positions in `nodes` of the units that use `name`.
  ArrayRef<unsigned> getUsers(StringAttr name) const;

  llvm::MapVector<Operation *, Node> nodes;
  DenseMap<StringAttr, SmallVector<unsigned, 2>> users;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_SUPPORT_SYMBOLGRAPH_H
