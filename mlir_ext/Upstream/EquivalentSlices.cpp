//===- EquivalentSlices.cpp - Slices without a solver ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/EquivalentSlices.h"

namespace mlir::ext {

bool areSurelyEquivalent(const HyperrectangularSlice &a,
                         const HyperrectangularSlice &b) {
  if (a.getMixedOffsets() != b.getMixedOffsets() ||
      a.getMixedSizes() != b.getMixedSizes() ||
      a.getMixedStrides() != b.getMixedStrides())
    return false;
  return true;
}

} // namespace mlir::ext
