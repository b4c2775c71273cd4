//===- SubstituteMin.h - Bounds from a callback -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_RANGE_SUBSTITUTEMIN_H
#define MLIR_EXT_RANGE_SUBSTITUTEMIN_H

#include "mlir/Dialect/Affine/IR/AffineOps.h"

#include <functional>
#include <optional>

namespace mlir::ext {

/// Gives the inclusive (min, max) of `value`, or nothing. The expressions are
/// over `dims` and `symbols`, to which it may append.
using GetMinMaxExprFn =
    std::function<std::optional<std::pair<AffineExpr, AffineExpr>>(
        Value value, SmallVectorImpl<Value> &dims,
        SmallVectorImpl<Value> &symbols)>;

struct AffineMapAndOperands {
  AffineMap map;
  SmallVector<Value> dims;
  SmallVector<Value> symbols;
};

/// A lower bound of each result of `minOp`: a value that raises the result
/// takes its min, one that lowers it takes its max, and so on for the values in
/// those. A value stays where its direction is unknown, as in a product. The
/// result is no upper bound of anything.
AffineMapAndOperands substituteMin(affine::AffineMinOp minOp,
                                   const GetMinMaxExprFn &getMinMax);

} // namespace mlir::ext

#endif // MLIR_EXT_RANGE_SUBSTITUTEMIN_H
