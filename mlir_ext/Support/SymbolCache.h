//===- SymbolCache.h - Quick look-ups of symbols ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SUPPORT_SYMBOLCACHE_H
#define MLIR_EXT_SUPPORT_SYMBOLCACHE_H

#include "mlir/IR/SymbolTable.h"

namespace mlir::ext::detail {

/// Finds symbols in constant time, where MLIR searches the whole table.
class SymbolCache {
public:
  /// The op called `name` in `table`, or null.
  Operation *lookUp(Operation *table, StringAttr name) {
    Index &index = indices[table];
    // An index costs as much as a few searches.
    if (++index.numLookUps == kSearchesBeforeIndex)
      for (Operation &op : table->getRegion(0).front())
        if (auto symbol = dyn_cast<SymbolOpInterface>(op))
          index.symbols.try_emplace(symbol.getNameAttr(), &op);
    Operation *known = index.symbols.lookup(name);
    bool isStillRight = known && known->getParentOp() == table &&
                        SymbolTable::getSymbolName(known) == name;
    return isStillRight ? known : SymbolTable::lookupSymbolIn(table, name);
  }

  /// Call whenever a symbol may have been freed.
  void clear() { indices.clear(); }

private:
  static constexpr unsigned kSearchesBeforeIndex = 4;
  struct Index {
    uint64_t numLookUps = 0;
    DenseMap<StringAttr, Operation *> symbols;
  };
  DenseMap<Operation *, Index> indices;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_SUPPORT_SYMBOLCACHE_H
