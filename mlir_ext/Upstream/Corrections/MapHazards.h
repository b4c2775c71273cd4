//===- MapHazards.h - Maps that upstream gets wrong -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_CORRECTIONS_MAPHAZARDS_H
#define MLIR_EXT_UPSTREAM_CORRECTIONS_MAPHAZARDS_H

#include "mlir/IR/AffineMap.h"
#include "mlir/IR/ValueRange.h"
#include "llvm/ADT/DenseMap.h"

namespace mlir::ext::detail {

/// Every affine op has a folder or a pattern that composes its map with those
/// of its operands and simplifies the result. This finds the maps on which that
/// would go wrong, or would not end.
class MapHazards {
public:
  /// `isLoopBound` says that upstream compares the results with each other.
  bool isUnsafe(AffineMap map, ValueRange operands, bool isLoopBound);

  /// Whether `map` has no division, no product and no huge constant.
  bool isPlain(AffineMap map);

private:
  bool composesPlainly(AffineMap map, ValueRange operands);

  DenseMap<AffineMap, bool> plainMaps;
};

/// For an unsafe map: removes the divisions that algebra alone decides.
AffineMap cancelDivisions(Operation *op, AffineMap map, ValueRange operands);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_UPSTREAM_CORRECTIONS_MAPHAZARDS_H
