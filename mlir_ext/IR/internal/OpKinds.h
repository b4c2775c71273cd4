//===- OpKinds.h - What verifying asks of a name ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_IR_INTERNAL_OPKINDS_H
#define MLIR_EXT_IR_INTERNAL_OPKINDS_H

#include "mlir_ext/IR/LocalVerifier.h"

#include "mlir/IR/SymbolTable.h"

namespace mlir::ext::detail {

struct OpKind {
  explicit OpKind(OperationName name)
      : isRegistered(name.isRegistered()),
        isIsolated(name.hasTrait<OpTrait::IsIsolatedFromAbove>()),
        isSymbolTable(name.hasTrait<OpTrait::SymbolTable>()),
        isSymbolUser(!isRegistered ||
                     name.hasInterface<SymbolUserOpInterface>() ||
                     name.getDialect()
                         ->getRegisteredInterfaceForOp<SymbolUserOpInterface>(
                             name)),
        mayBeTerminator(name.mightHaveTrait<OpTrait::IsTerminator>()),
        mayLackTerminator(name.mightHaveTrait<OpTrait::NoTerminator>()),
        local(findLocalVerifier(name)) {}

  bool isRegistered;
  bool isIsolated;
  bool isSymbolTable;
  /// Also true of any op that might be one.
  bool isSymbolUser;
  bool mayBeTerminator;
  bool mayLackTerminator;
  std::optional<LocalCondition> local;
};

/// Each trait and interface takes MLIR a search, and this one lookup for all.
class OpKinds {
public:
  OpKind get(Operation *op) {
    OperationName name = op->getName();
    return kinds.try_emplace(name.getAsOpaquePointer(), name).first->second;
  }

private:
  DenseMap<const void *, OpKind> kinds;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_IR_INTERNAL_OPKINDS_H
