//===- Transfer.h - Sends an outcome to the parent process ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_NATIVE_TRANSFER_H
#define MLIR_EXT_VALIDATE_NATIVE_TRANSFER_H

#include "mlir_ext/Support/Subprocess.h"
#include "mlir_ext/Validate/Interpreter/Outcome.h"

namespace mlir::ext::detail {

/// Each array in `outcome` is a snapshot of native memory.
void addOutcome(MessageWriter &writer, const Outcome &outcome);
Outcome takeOutcome(MessageReader &reader, MLIRContext *context);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_NATIVE_TRANSFER_H
