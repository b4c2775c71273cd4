//===- MapTriage.h - What upstream would do to a map ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_AFFINE_INTERNAL_MAPTRIAGE_H
#define MLIR_EXT_AFFINE_INTERNAL_MAPTRIAGE_H

#include "mlir/IR/AffineMap.h"
#include "mlir/IR/ValueRange.h"
#include "llvm/ADT/DenseMap.h"

namespace mlir::ext::detail {

/// Predicts what upstream's composition and simplification of an applied map
/// will do, so that a call that is useless or wrong can be left out.
class MapTriage {
public:
  /// In order of precedence, for an op with several maps.
  enum class Verdict : uint8_t { Settled, MayChange, Unsafe };

  /// `isLoopBound` says that the results are compared with each other.
  Verdict judge(AffineMap map, ValueRange operands, bool isLoopBound);

  /// Whether `map` has a division, a product or a huge constant.
  bool isIntricate(AffineMap map) { return !getTraits(map).isHarmless; }

private:
  struct Traits {
    /// Linear, in upstream's form, with every operand in use.
    bool isSettled;
    /// Linear, with small constants.
    bool isHarmless;
    /// For each result of a settled map: its coefficients, then its constant.
    SmallVector<int64_t, 0> rows;
  };

  const Traits &getTraits(AffineMap map);
  bool composesHarmlessly(AffineMap map, ValueRange operands);

  DenseMap<AffineMap, Traits> traits;
};

/// For an unsafe map: removes the divisions that algebra alone decides.
AffineMap cancelDivisions(Operation *op, AffineMap map, ValueRange operands);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_AFFINE_INTERNAL_MAPTRIAGE_H
