//===- TraitChecks.h - Traits that need no walk -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_IR_TRAITCHECKS_H
#define MLIR_EXT_IR_TRAITCHECKS_H

#include "mlir/IR/Operation.h"

// Two of MLIR's traits walk all that is in their op. If a `Verifier` is at that
// op on this thread, it has made such a walk already. As in
// `Verifier::accepts`, false means that upstream's function has to be asked.

namespace mlir::ext::detail {

bool acceptsIsolation(Operation *op);
bool acceptsSymbolTable(Operation *op);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_IR_TRAITCHECKS_H
