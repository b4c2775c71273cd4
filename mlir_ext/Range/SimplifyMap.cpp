//===- SimplifyMap.cpp - Affine maps under known ranges -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/SimplifyMap.h"

#include "mlir_ext/Range/internal/Divisions.h"
#include "mlir_ext/Range/internal/MinMax.h"

namespace mlir::ext {
using namespace detail;

AffineMap removeDivisions(RangeQueries &prover, Operation *at, AffineMap map,
                          ValueRange operands) {
  return detail::removeDivisions(Prover::of(prover), at, map, operands);
}

AffineMap simplifyExtremum(RangeQueries &prover, Operation *at, AffineMap map,
                           ValueRange operands, bool isMax) {
  if (map.getNumResults() > 1) {
    Prover &impl = Prover::of(prover);
    NeededOperands needed =
        findNeededOperands(impl, at, impl.get(map, operands), isMax);
    if (needed.positions.size() != map.getNumResults())
      map = map.getSubMap(needed.positions);
  }
  return ext::removeDivisions(prover, at, map, operands);
}

} // namespace mlir::ext
