//===- Bits.h - The bits of an integer that are known -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_RANGE_INTERNAL_BITS_H
#define MLIR_EXT_RANGE_INTERNAL_BITS_H

#include "mlir_ext/AffineUtils/IntegerOps.h"
#include "mlir_ext/Range/internal/Prover.h"

#include "llvm/Support/KnownBits.h"

namespace mlir::ext::detail {

/// What the ops behind `value`, its interval and its stride say of its bits,
/// and the guards around `at` of its leading zeros. The prover has to handle
/// its type.
llvm::KnownBits findKnownBits(Prover &prover, Operation *at, Value value);

/// The bits of the result of a binary op, from those of its operands.
llvm::KnownBits combineBits(IntegerOp kind, const llvm::KnownBits &lhs,
                            const llvm::KnownBits &rhs);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_RANGE_INTERNAL_BITS_H
