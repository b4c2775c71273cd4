//===- Execution.h - Runs a function ----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_INTERPRETER_EXECUTION_H
#define MLIR_EXT_VALIDATE_INTERPRETER_EXECUTION_H

#include "mlir_ext/Validate/Interpreter/RunState.h"

#include "mlir/IR/BuiltinTypes.h"

namespace mlir::ext::detail {

/// The width of `index` in `function`, from the data layout.
unsigned findIndexWidth(Operation *function);

Outcome execute(Program &program, Operation *function, const Input &input,
                const RunOptions &options);

/// The arguments that `function` gets for `input`.
std::vector<Observation> observeArguments(Program &program, Operation *function,
                                          const Input &input);

/// Null if `global` has no type of a memref.
MemRefType getGlobalType(Operation *global);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_INTERPRETER_EXECUTION_H
