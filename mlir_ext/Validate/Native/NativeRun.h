//===- NativeRun.h - One call of compiled code ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_NATIVE_NATIVERUN_H
#define MLIR_EXT_VALIDATE_NATIVE_NATIVERUN_H

#include "mlir/ExecutionEngine/ExecutionEngine.h"
#include "mlir_ext/Validate/Native/Lowering.h"

namespace mlir::ext::detail {

/// Has `engine` call us for memory, and for each call that leaves the code.
void provideRuntime(ExecutionEngine &engine);

/// Runs the function of `job` on its input number `index`. A machine makes the
/// arguments and observes the results, as it does for the interpreter, but its
/// buffers lie in real memory.
Outcome runCompiled(const NativeJob &job, size_t index,
                    const LoweredModule &lowered, ExecutionEngine &engine);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_NATIVE_NATIVERUN_H
