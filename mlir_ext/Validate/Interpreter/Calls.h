//===- Calls.h - Calls that leave the program -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_INTERPRETER_CALLS_H
#define MLIR_EXT_VALIDATE_INTERPRETER_CALLS_H

#include "mlir/IR/BuiltinTypes.h"
#include "mlir_ext/Validate/Interpreter/Outcome.h"
#include "mlir_ext/Validate/Machine.h"

namespace mlir::ext::detail {

/// `Machine::callExternal` for values that are in no frame.
Data callExternal(Machine &machine, StringRef name, FunctionType type,
                  ArrayRef<Datum> arguments);

/// The functions that upstream's lowerings call, such as `malloc`. Returns
/// nothing for any other.
std::optional<Data> callRuntime(Machine &machine, StringRef name,
                                FunctionType type, ArrayRef<Datum> arguments);

/// A pass has to take an unregistered op to do anything. So one that holds no
/// region and goes on with the next op is like a function without a body.
bool actsAsCall(Operation *unregistered);
void runUnregistered(Operation *op, Machine &machine);

/// The present contents of the globals that have been written.
std::vector<Observation> observeGlobals(Machine &machine);
/// A callee may have written any global.
void scrambleGlobals(Machine &machine);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_INTERPRETER_CALLS_H
