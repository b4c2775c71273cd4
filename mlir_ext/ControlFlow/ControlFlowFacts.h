//===- ControlFlowFacts.h - Assertions and branches -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_CONTROLFLOW_CONTROLFLOWFACTS_H
#define MLIR_EXT_CONTROLFLOW_CONTROLFLOWFACTS_H

#include "mlir/IR/DialectRegistry.h"

namespace mlir::ext {

/// Tells the prover what holds after `cf.assert`, and along the edges of
/// `cf.cond_br` and `cf.switch`.
void registerControlFlowRangeFacts(DialectRegistry &registry);

} // namespace mlir::ext

#endif // MLIR_EXT_CONTROLFLOW_CONTROLFLOWFACTS_H
