//===- Iteration.h - Loops and affine maps ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_SEMANTICS_ITERATION_H
#define MLIR_EXT_VALIDATE_SEMANTICS_ITERATION_H

#include "mlir_ext/Support/Wide.h"
#include "mlir_ext/Validate/Machine.h"

#include "mlir/IR/AffineMap.h"

namespace mlir::ext::detail {

/// A mathematical integer, or nothing for poison.
using Exact = std::optional<Wide>;
using Exacts = SmallVector<Exact, 4>;

/// In the original, a part that leaves the index type is poison. A rewrite may
/// reorder sums, so there it is poison only if it `steers` a loop or a branch,
/// as a result or as a dividend.
Exacts evaluate(Machine &machine, ArrayRef<AffineExpr> exprs, unsigned numDims,
                ArrayRef<Exact> inputs, bool steers = false);

/// Applies an indexing map, which has no symbols, to the point of a loop nest.
Indices applyMap(Machine &machine, AffineMap map, ArrayRef<int64_t> point);

/// The values from `lower` up to, but without, `upper`.
struct Axis {
  Wide lower;
  Wide upper;
  Wide step;
  bool isUnsigned = false;
};

/// Runs `body` with the induction variable and the carried values, and gives
/// the op of `body` its results.
void runLoop(Machine &machine, Region &body, const Axis &axis,
             ValueRange inits);

/// Visits the points in an order that the program does not fix.
void forEachPointInAnyOrder(Machine &machine, ArrayRef<Axis> axes,
                            function_ref<void(ArrayRef<int64_t>)> visit);

/// Copies `counts[0]` elements in the order of memory. If there are three
/// counts, the second is the stride in the slower memory, and the third the
/// number of elements in each stride.
void runDma(Machine &machine, Value source, ArrayRef<int64_t> sourceIndices,
            Value target, ArrayRef<int64_t> targetIndices,
            ArrayRef<int64_t> counts);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_SEMANTICS_ITERATION_H
