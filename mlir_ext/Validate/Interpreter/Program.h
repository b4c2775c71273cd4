//===- Program.h - Look-ups that all runs of some IR share ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_INTERPRETER_PROGRAM_H
#define MLIR_EXT_VALIDATE_INTERPRETER_PROGRAM_H

#include "mlir_ext/Validate/Machine.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/OwningOpRef.h"
#include "mlir/IR/SymbolTable.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::ext::detail {

/// What an original module has in common with the world around it. The world
/// keeps to these types, whatever a pass makes of them.
struct Boundary {
  explicit Boundary(Operation *module);

  /// The functions without a body.
  llvm::StringMap<FunctionType> declarations;
  /// Those that may be written.
  llvm::StringMap<MemRefType> globals;
  llvm::StringSet<> unregisteredOps;
};

/// What every version of one function takes from the original.
struct Outside {
  const Boundary &boundary;
  /// The function, and what it may reach.
  SmallVector<Operation *> symbols;
};

/// Null if `global` has no type of a memref.
MemRefType getGlobalType(Operation *global);

/// Copies the modules around `symbols`, and of their contents only those.
OwningOpRef<Operation *> extractSymbols(ArrayRef<Operation *> symbols,
                                        IRMapping &mapping);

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

  /// `function` and the functions and globals that it may reach. Public
  /// functions have checks of their own, so with `isNearOnly` it stops after a
  /// few of them, lest a chain of calls cost the square of its length.
  SmallVector<Operation *> collectReachable(Operation *function,
                                            bool isNearOnly = true);

  /// The name of an op in `reachable` that cannot be executed, or "".
  std::string findUnsupported(ArrayRef<Operation *> reachable);

  /// A type in `function` that no value can have, or null.
  Type findUnsupportedType(Operation *function);
  /// Call after an edit inside `function`.
  void forget(Operation *function) { unsupportedTypes.erase(function); }

private:
  DenseMap<Operation *, Type> unsupportedTypes;
  SymbolTableCollection symbols;
  DenseMap<OperationName, const OpSemantics *> semantics;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_INTERPRETER_PROGRAM_H
