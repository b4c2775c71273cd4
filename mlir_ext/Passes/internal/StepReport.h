//===- StepReport.h - What each step removed --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_PASSES_INTERNAL_STEPREPORT_H
#define MLIR_EXT_PASSES_INTERNAL_STEPREPORT_H

#include "mlir_ext/Passes/internal/Fixpoint.h"

#include "llvm/ADT/MapVector.h"

#include <array>

namespace mlir::ext::detail {

class StepReport {
public:
  /// Runs `step`, credits `name` with what it removes from `part`, and returns
  /// its result.
  StepProgress measure(StringRef name, Operation *part,
                       function_ref<StepProgress()> step);
  void emit(Operation *root) const;

private:
  /// Ops, loops, min and max ops, guards, and unnormalized affine loops.
  using Counts = std::array<int64_t, 5>;
  static Counts count(Operation *root);

  llvm::MapVector<StringRef, Counts> removed;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_PASSES_INTERNAL_STEPREPORT_H
