//===- BufferSizing.h - The size that all tiles fit in ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_PASSES_HOIST_BUFFERSIZING_H
#define MLIR_EXT_PASSES_HOIST_BUFFERSIZING_H

#include "mlir_ext/AffineUtils/LoopAxis.h"
#include "mlir_ext/SCF/IterationBounds.h"

namespace mlir::ext::detail {

/// A buffer that can stand before `loop`. None of its sizes is below 1.
struct HoistedSizes {
  Operation *loop;
  SmallVector<int64_t> shape;
  SmallVector<Value> dynamicSizes;
  /// 0 if some size is dynamic.
  uint64_t constantBytes = 0;
};

/// Finds how many `scf.for` and `affine.for` loops an allocation can leave, and
/// how large it then has to be.
///
/// A bound may be far above every size that occurs. So a buffer either has a
/// constant size within a limit, or is provably no larger than one that the
/// loops allocate anyway.
class BufferSizing {
public:
  BufferSizing(MLIRContext *context, RangeProver &prover)
      : prover(prover), bounds(context, prover) {}

  /// The first operands of `alloc` are the dynamic sizes of `type`. On failure
  /// nothing is built.
  std::optional<HoistedSizes> buildSizes(RewriterBase &rewriter,
                                         Operation *alloc, MemRefType type,
                                         uint64_t maxBytes, bool mayBeDynamic);

  /// The op before which a buffer of constant size goes, if it is made at `op`.
  Operation *getOutermostLoop(Operation *op);

private:
  struct Level {
    Operation *loop;
    LoopAxis axis;
  };
  /// The smallest of these counts, and of each the largest result.
  using Bound = SmallVector<AppliedMap>;

  std::optional<int64_t> findConstantBound(Operation *alloc, Operation *loop,
                                           Value size, int64_t mostOfUse);
  SmallVector<Bound> findReachedBounds(Operation *alloc, ValueRange sizes,
                                       ArrayRef<Level> levels);
  Value buildSize(RewriterBase &rewriter, const Bound &bound,
                  ArrayRef<Level> levels);

  RangeProver &prover;
  IterationBounds bounds;
  DenseMap<Operation *, Operation *> outermostLoops;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_PASSES_HOIST_BUFFERSIZING_H
