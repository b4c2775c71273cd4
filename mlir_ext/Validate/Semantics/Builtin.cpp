//===- Builtin.cpp - Semantics of the builtin dialect ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Pointers.h"
#include "mlir_ext/Validate/Semantics/Define.h"

namespace mlir::ext::detail {

void defineBuiltin(DialectRegistry &registry) {
  define(registry, {"builtin.unrealized_conversion_cast"},
         [](Operation *op, Machine &machine) {
           machine.set(op->getResults(),
                       convert(machine, machine.get(op->getOperands()),
                               op->getOperandTypes(), op->getResultTypes()));
         });
}

} // namespace mlir::ext::detail
