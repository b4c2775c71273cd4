//===- LoopIndependentBound.h - A bound for all iterations ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SCF_LOOPINDEPENDENTBOUND_H
#define MLIR_EXT_SCF_LOOPINDEPENDENTBOUND_H

#include "mlir/IR/Builders.h"

namespace mlir::ext {

/// Builds, just before `outerLoop`, an index that `value` exceeds in no
/// iteration. It is a constant where the known ranges give one. If `value` is
/// never computed, it means nothing, and may be negative or poison. On failure
/// nothing is built.
FailureOr<Value> computeLoopIndependentUpperBound(OpBuilder &builder,
                                                  Operation *outerLoop,
                                                  Value value);

} // namespace mlir::ext

#endif // MLIR_EXT_SCF_LOOPINDEPENDENTBOUND_H
