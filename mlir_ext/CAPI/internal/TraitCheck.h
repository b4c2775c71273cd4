//===- TraitCheck.h - Traits across compilers -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_CAPI_INTERNAL_TRAITCHECK_H
#define MLIR_EXT_CAPI_INTERNAL_TRAITCHECK_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/ErrorHandling.h"

namespace mlir::ext::detail {

/// MLIR's C archives hide the symbols by which a program shares the identities
/// of traits with libMLIR. They are then matched by name, which GCC and clang
/// spell differently, and every op seems to lack them.
inline void requireSharedTraits(MLIRContext *context) {
  if (!OperationName(ModuleOp::getOperationName(), context)
           .hasTrait<OpTrait::IsIsolatedFromAbove>())
    llvm::reportFatalUsageError(
        "mlir_ext cannot see the traits of MLIR's ops. To link it with MLIR's "
        "C API, build it with the kind of compiler that built MLIR (set CC)");
}

} // namespace mlir::ext::detail

#endif // MLIR_EXT_CAPI_INTERNAL_TRAITCHECK_H
