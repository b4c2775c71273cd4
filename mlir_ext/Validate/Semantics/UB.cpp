//===- UB.cpp - What the ub ops do ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Semantics/Define.h"

namespace mlir::ext::detail {

void defineUB(DialectRegistry &registry) {
  addDefaultSemantics(registry, "ub.poison",
                      [](Operation *op, Machine &machine) {
                        machine.set(op->getResult(0), Datum());
                      });
  addDefaultSemantics(registry, "ub.unreachable",
                      [](Operation *, Machine &machine) {
                        machine.require(false, "it reaches ub.unreachable");
                      });
}

} // namespace mlir::ext::detail
