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

/// Makes the arguments of a function of `type`, passes them through the run's
/// bindings to `callee`, and records in the outcome what is left of that.
void observeCall(Machine &machine, FunctionType type, Callee callee);

/// Snapshots of `values`, each labelled with `role` and its number.
std::vector<Observation> observe(Machine &machine, StringRef role,
                                 TypeRange types, ArrayRef<Datum> values);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_INTERPRETER_EXECUTION_H
