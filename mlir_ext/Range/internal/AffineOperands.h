//===- AffineOperands.h - Keeping dimensions and symbols legal --*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_RANGE_INTERNAL_AFFINEOPERANDS_H
#define MLIR_EXT_RANGE_INTERNAL_AFFINEOPERANDS_H

#include "mlir/IR/AffineMap.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::ext::detail {

/// Whether `value` may be an affine dimension but not a symbol.
bool isDimensionOnly(Value value);

/// Whether every `affine.apply` that depends on `value` can take a dimension in
/// its place. One that multiplies or divides by it cannot.
bool canBecomeDimension(Value value);

/// Whether an op that needs an affine dimension depends on `value`.
bool isNeededAsDimension(Value value);

/// Whether an op that needs a symbol would be left with none.
bool wouldLoseSymbol(Value replaced, Value replacement);

/// The one result of `map`, as a constant, an operand or an `affine.apply`.
/// Null, with nothing created, if no valid `affine.apply` computes it.
Value materialize(RewriterBase &rewriter, Location location, AffineMap map,
                  ValueRange operands);

/// Whether `materialize` would give a value that can replace `replaced`.
bool canReplaceWithMap(Value replaced, AffineMap map, ValueRange operands);

/// Replaces the uses of `from`. An `affine.apply` that thereby gets a dimension
/// as a symbol takes it as a dimension.
void replaceKeepingMapsValid(RewriterBase &rewriter, Value from, Value to);

/// The same for the results of `op`, which is then erased.
void replaceKeepingMapsValid(RewriterBase &rewriter, Operation *op,
                             ValueRange values);

/// Does that, unless a symbol would have to be a dimension.
LogicalResult replaceIfMapsStayValid(RewriterBase &rewriter, Operation *op,
                                     ValueRange values);

/// Replaces `op` with the ops of `block` and the values that it yields, with
/// `arguments` for those of the block.
void replaceWithBlock(RewriterBase &rewriter, Operation *op, Block *block,
                      ValueRange arguments);

/// Whether that leaves every map valid.
bool canReplaceWithBlock(Operation *op, Block *block, ValueRange arguments);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_RANGE_INTERNAL_AFFINEOPERANDS_H
