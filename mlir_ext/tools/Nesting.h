//===- Nesting.h - How deep an input may be ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_TOOLS_NESTING_H
#define MLIR_EXT_TOOLS_NESTING_H

#include "mlir/IR/DialectRegistry.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace mlir::ext {

/// MLIR parses, verifies, prints and destroys IR by recursion. This runs `main`
/// with a stack, and gives later threads one, that holds the deepest input that
/// `checkNesting` accepts.
int runWithLargeStack(function_ref<int()> main);

/// Fails with a message on standard error if `input`, which is text or
/// bytecode, is nested too deeply. Any other fault in it is left to the parser.
LogicalResult checkNesting(llvm::MemoryBufferRef input,
                           const DialectRegistry &registry);

} // namespace mlir::ext

#endif // MLIR_EXT_TOOLS_NESTING_H
