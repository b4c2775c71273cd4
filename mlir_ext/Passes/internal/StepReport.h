//===- StepReport.h - What each step removed --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_PASSES_INTERNAL_STEPREPORT_H
#define MLIR_EXT_PASSES_INTERNAL_STEPREPORT_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/MapVector.h"

#include <array>

namespace mlir::ext::detail {

class StepReport {
public:
  explicit StepReport(Operation *root) : root(root), last(count()) {}

  /// Credits `step` with the difference since the last call.
  void record(StringRef step);
  void emit() const;

private:
  /// Ops, loops, min and max ops, guards, and unnormalized affine loops.
  using Counts = std::array<int64_t, 5>;

  Counts count() const;

  Operation *root;
  Counts last;
  llvm::MapVector<StringRef, Counts> removed;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_PASSES_INTERNAL_STEPREPORT_H
