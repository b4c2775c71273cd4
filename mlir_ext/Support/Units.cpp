//===- Units.cpp - Ops that converge on their own -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Support/Units.h"

#include "mlir_ext/Support/Walk.h"

namespace mlir::ext::detail {

SmallVector<Operation *> collectUnits(MutableArrayRef<Region> regions) {
  SmallVector<Operation *> units;
  walkOps(regions, [&](Operation *op) {
    if (!isUnit(op))
      return WalkResult::advance();
    units.push_back(op);
    return WalkResult::skip();
  });
  return units;
}

SmallVector<Operation *> splitIntoParts(Operation *root) {
  SmallVector<Operation *> parts;
  bool holdsOnlySymbols =
      root->hasTrait<OpTrait::SymbolTable>() &&
      walkOps(root->getRegions(), [&](Operation *op) {
        if (!isUnit(op))
          return WalkResult(success(op->getNumOperands() == 0 &&
                                    op->getNumResults() == 0 &&
                                    (op->getNumRegions() == 0 ||
                                     op->hasTrait<OpTrait::SymbolTable>())));
        parts.push_back(op);
        return WalkResult::skip();
      });
  return holdsOnlySymbols ? parts : SmallVector<Operation *>{root};
}

} // namespace mlir::ext::detail
