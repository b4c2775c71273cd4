//===- DryRun.h - Tries a rewrite on a copy ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_CORRECTIONS_DRYRUN_H
#define MLIR_EXT_UPSTREAM_CORRECTIONS_DRYRUN_H

#include "mlir/IR/PatternMatch.h"

namespace mlir::ext::detail {

/// Whether `pattern`, or the folder if that is null, leaves invalid IR or loses
/// an encoding when it is applied to a copy of `op`, its nearest producers and
/// its only user. It is taken to, if it may merge `op` with a producer that is
/// too wide to copy for each of its users.
///
/// Many of upstream's rewrites make types more static, and so expose to the
/// verifier what was only undefined if it ran. To ask the verifier is exact,
/// where a condition of ours would have to repeat both the rewrite and it.
bool leavesInvalidIR(Operation *op, const RewritePattern *pattern);

/// Whether the verifier rejects `op` only because it can see the constants that
/// `isSuspect` picks among its operands.
bool isRejectedForConstants(
    Operation *op, function_ref<bool(Attribute, OpOperand &)> isSuspect);

/// The same for the constants of type `index`.
bool hasRejectedIndex(Operation *op);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_UPSTREAM_CORRECTIONS_DRYRUN_H
