//===- SymbolUses.cpp - Verifies a symbol table ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/IR/internal/SymbolUses.h"

#include "mlir_ext/Support/Attributes.h"

namespace mlir {
/// MLIR 21 lacks it.
class SymbolUserAttrInterface;
} // namespace mlir

namespace mlir::ext::detail {

template <typename T>
using SizeOf = decltype(sizeof(T));

template <typename Interface = SymbolUserAttrInterface>
static bool checkAttributes([[maybe_unused]] Operation *op,
                            [[maybe_unused]] SymbolTableCollection &tables) {
  if constexpr (llvm::is_detected<SizeOf, Interface>::value)
    for (NamedAttribute named : op->getDiscardableAttrs())
      if (auto user = dyn_cast<Interface>(named.getValue());
          user && failed(user.verifySymbolUses(op, tables)))
        return false;
  return true;
}

void findSymbolUsers(Operation *root, const UnitSnapshot *earlier,
                     OpKinds &kinds, std::vector<Operation *> &users) {
  UnitSnapshot::Prefetcher prefetcher(earlier);
  walkOps(root, [&](Operation *op) {
    prefetcher.advanceTo(op);
    if (op == root)
      return WalkResult::advance();
    OpKind kind = kinds.get(op);
    if (mayUseSymbols(op, kind))
      users.push_back(op);
    return kind.isSymbolTable ? WalkResult::skip() : WalkResult::advance();
  });
}

bool checkSymbolTable(Operation *table, ArrayRef<Operation *> users) {
  if (table->getNumRegions() != 1 || !table->getRegion(0).hasOneBlock())
    return false;
  DenseSet<StringAttr> names;
  for (Operation &op : table->getRegion(0).front())
    if (auto name = findAttr<StringAttr>(&op, "sym_name");
        name && !names.insert(name).second)
      return false;
  SymbolTableCollection tables;
  return llvm::all_of(users, [&](Operation *op) {
    auto user = dyn_cast<SymbolUserOpInterface>(op);
    return (!user || succeeded(user.verifySymbolUses(tables))) &&
           checkAttributes(op, tables);
  });
}

} // namespace mlir::ext::detail
