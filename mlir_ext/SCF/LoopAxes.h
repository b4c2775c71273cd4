//===- LoopAxes.h - The axes of SCF loops -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SCF_LOOPAXES_H
#define MLIR_EXT_SCF_LOOPAXES_H

#include "mlir_ext/AffineUtils/LoopAxis.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::ext::detail {

LoopAxis getAxis(scf::ForOp loop);
inline LoopAxes getAxes(scf::ForOp loop) { return {getAxis(loop)}; }
LoopAxes getAxes(scf::ParallelOp loop);
LoopAxes getAxes(scf::ForallOp loop);

/// Those of an SCF or an affine loop, and none for any other op.
LoopAxes findAxes(Operation *op);

/// The axis that `value` is the variable of, in an SCF or an affine loop.
std::optional<LoopAxis> findAxis(Value value);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_SCF_LOOPAXES_H
