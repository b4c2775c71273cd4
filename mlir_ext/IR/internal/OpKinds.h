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
        isSymbolUser(
            !isRegistered || name.hasInterface<SymbolUserOpInterface>() ||
            name.getDialect()
                ->getRegisteredInterfaceForOp<SymbolUserOpInterface>(name)),
        mayBeTerminator(name.mightHaveTrait<OpTrait::IsTerminator>()),
        mayLackTerminator(name.mightHaveTrait<OpTrait::NoTerminator>()),
        isSoughtByFunction(detail::isSoughtByFunction(name)),
        local(findLocalVerifier(name)) {}

  /// A dialect verifies its own attributes on any op, and may look anywhere.
  bool hasLocalVerifier(Operation *op) const {
    return local && (!*local || (*local)(op)) &&
           llvm::none_of(op->getRawDictionaryAttrs(), [](NamedAttribute named) {
             return named.getNameDialect() != nullptr;
           });
  }

  bool isRegistered;
  bool isIsolated;
  bool isSymbolTable;
  /// Also true of any op that might be one.
  bool isSymbolUser;
  bool mayBeTerminator;
  bool mayLackTerminator;
  bool isSoughtByFunction;
  std::optional<LocalCondition> local;
};

/// Each trait and interface takes MLIR a search, and this one lookup for all.
class OpKinds {
public:
  OpKind get(Operation *op) {
    OperationName name = op->getName();
    auto known = kinds.find(name.getAsOpaquePointer());
    return known != kinds.end() ? known->second : add(name);
  }

private:
  LLVM_ATTRIBUTE_NOINLINE OpKind add(OperationName name) {
    return kinds.try_emplace(name.getAsOpaquePointer(), name).first->second;
  }

  DenseMap<const void *, OpKind> kinds;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_IR_INTERNAL_OPKINDS_H
