//===- SymbolUses.h - Verifies a symbol table -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_IR_INTERNAL_SYMBOLUSES_H
#define MLIR_EXT_IR_INTERNAL_SYMBOLUSES_H

#include "mlir_ext/IR/internal/OpKinds.h"
#include "mlir_ext/IR/internal/UnitSnapshot.h"

namespace mlir::ext::detail {

/// Whether the enclosing symbol table may have something to verify on `op`.
inline bool mayUseSymbols(Operation *op, const OpKind &kind) {
  return kind.isSymbolUser || !op->getRawDictionaryAttrs().empty();
}

/// Appends the ops in `root` that may use symbols, but for those in an inner
/// symbol table. `earlier` only speeds the walk, and may be null.
void findSymbolUsers(Operation *root, const UnitSnapshot *earlier,
                     OpKinds &kinds, std::vector<Operation *> &users);

/// Whether `table` passes the checks of the `SymbolTable` trait, given all that
/// `findSymbolUsers` would find in it. A user that fails emits its error.
bool checkSymbolTable(Operation *table, ArrayRef<Operation *> users);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_IR_INTERNAL_SYMBOLUSES_H
