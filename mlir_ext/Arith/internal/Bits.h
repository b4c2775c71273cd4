//===- Bits.h - Masks, shifts and casts that do nothing ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_ARITH_INTERNAL_BITS_H
#define MLIR_EXT_ARITH_INTERNAL_BITS_H

#include "mlir_ext/Range/RangeProver.h"

namespace mlir::ext::detail {

/// Replaces `op` with a constant, or with a value that it is computed from.
///
///   andi(x, 31)                   ->  x    if 0 <= x < 32
///   shrui(ori(shli(a, 5), b), 5)  ->  a    if a fits and 0 <= b < 32
LogicalResult replaceWithEqualValue(Operation *op, PatternRewriter &rewriter,
                                    RangeProver &prover);

///   addi(muli(divui(x, 7), 7), remui(x, 7))  ->  x
LogicalResult rejoinDigits(Operation *op, PatternRewriter &rewriter,
                           RangeProver &prover);

///   andi(andi(x, 0xff0), 0x0ff)  ->  andi(x, 0x0f0)    and so `ori`, `xori`
LogicalResult mergeConstantMasks(Operation *op, PatternRewriter &rewriter,
                                 RangeProver &prover);

/// Skips a bitwise op that changes only bits which `op` discards.
///
///   shrui(xori(a, b), 5)  ->  shrui(a, 5)    if 0 <= b < 32
///   andi(ori(a, b), 31)   ->  andi(a, 31)    if b is a multiple of 32
LogicalResult skipDiscardedBits(Operation *op, PatternRewriter &rewriter,
                                RangeProver &prover);

/// An extension keeps the order of its operands.
///
///   cmpi slt, extui(a), extui(b)  ->  cmpi ult, a, b
///   maxui(extui(a), 7)            ->  extui(maxui(a, 7))
LogicalResult narrowOrder(Operation *op, PatternRewriter &rewriter,
                          RangeProver &prover);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_ARITH_INTERNAL_BITS_H
