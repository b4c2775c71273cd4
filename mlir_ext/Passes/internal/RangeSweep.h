//===- RangeSweep.h - Range patterns with one prover ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_PASSES_INTERNAL_RANGESWEEP_H
#define MLIR_EXT_PASSES_INTERNAL_RANGESWEEP_H

#include "mlir_ext/Range/RangeProver.h"

#include "mlir/IR/DialectRegistry.h"

namespace mlir::ext::detail {

/// The fact sources of every dialect, and the dialects that rewrites create.
void registerRangeExtensions(DialectRegistry &registry);

using PopulateFn =
    function_ref<void(RewritePatternSet &, const RangeOptions &)>;

/// The patterns of `--ext-range-canonicalize`.
void populateRangePatterns(RewritePatternSet &patterns,
                           const RangeOptions &options);

/// Applies patterns to the ops in `root`, outer ones first, and does nothing
/// else: what the shared prover remembers must not be edited behind its back.
/// Returns whether anything changed. `affected` gets the ops that were created
/// or edited, or that lost a user.
bool sweepRanges(Operation *root, RangeOptions options, PopulateFn populate,
                 SmallVectorImpl<Operation *> *affected = nullptr);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_PASSES_INTERNAL_RANGESWEEP_H
