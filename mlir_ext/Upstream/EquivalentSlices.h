//===- EquivalentSlices.h - Slices without a solver -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_EQUIVALENTSLICES_H
#define MLIR_EXT_UPSTREAM_EQUIVALENTSLICES_H

#include "mlir/Interfaces/ValueBoundsOpInterface.h"

namespace mlir::ext {

/// True only if `ValueBoundsConstraintSet::areEquivalentSlices` would find the
/// two equivalent. Bufferization asks that of every slice that a loop extracts
/// and inserts again, and upstream runs a solver for each number in them.
///
/// It is not enough that the numbers are the same. Upstream gives no answer for
/// a value whose bounds contradict each other, as in a loop that never runs.
bool areSurelyEquivalent(const HyperrectangularSlice &a,
                         const HyperrectangularSlice &b);

} // namespace mlir::ext

#endif // MLIR_EXT_UPSTREAM_EQUIVALENTSLICES_H
