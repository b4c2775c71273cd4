//===- Program.h - Look-ups that all runs of some IR share ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_INTERPRETER_PROGRAM_H
#define MLIR_EXT_VALIDATE_INTERPRETER_PROGRAM_H

#include "mlir_ext/Validate/Machine.h"

#include "mlir/IR/SymbolTable.h"

namespace mlir::ext::detail {

/// Caches for the runs of one module. It is stale once a symbol has been added,
/// removed or replaced.
class Program {
public:
  /// Null if there are none.
  const OpSemantics *findSemantics(OperationName name);

  /// The op that `symbol` names as seen from `user`, or null.
  Operation *findSymbol(Operation *user, SymbolRefAttr symbol) {
    return symbols.lookupNearestSymbolFrom(user, symbol);
  }

  /// `function` and the functions and globals that it may reach.
  SmallVector<Operation *> collectReachable(Operation *function);

  /// The name of an op in `reachable` that cannot be executed, or "".
  std::string findUnsupported(ArrayRef<Operation *> reachable);

private:
  SymbolTableCollection symbols;
  DenseMap<OperationName, const OpSemantics *> semantics;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_INTERPRETER_PROGRAM_H
