//===- TripCount.h - How often an affine.for runs ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_AFFINE_INTERNAL_TRIPCOUNT_H
#define MLIR_EXT_AFFINE_INTERNAL_TRIPCOUNT_H

#include "mlir_ext/Support/Wide.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"

#include <optional>

namespace mlir::ext::detail {

struct TripCount {
  WideInterval count;
  /// The first value of the induction variable, if that is a constant.
  std::optional<Wide> start;
};

/// Judges by the bounds' maps and their constant operands alone.
TripCount getTripCount(affine::AffineForOp loop);

/// Whether that count is zero; quick for most loops that do run.
bool neverRuns(affine::AffineForOp loop);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_AFFINE_INTERNAL_TRIPCOUNT_H
