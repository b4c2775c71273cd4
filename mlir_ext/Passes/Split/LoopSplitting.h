//===- LoopSplitting.h - Splits loops where that pays -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_PASSES_SPLIT_LOOPSPLITTING_H
#define MLIR_EXT_PASSES_SPLIT_LOOPSPLITTING_H

#include "mlir_ext/Range/RangeProver.h"

namespace mlir::ext::detail {

/// A loop with this attribute is not split.
inline constexpr StringLiteral kNoSplit = "ext.no_split";

struct SplitOptions {
  RangeOptions ranges;
  /// The ops that may be added, in percent of those that there are.
  unsigned maxGrowth = 400;
  bool explain = false;
  RewriterBase::Listener *listener = nullptr;
};

/// Splits the loops that are among `roots` or in them. `simplify` cleans up
/// `scope`, which holds the roots or is one.
///
///   scf.for %i = 0 to %n step 4 { use(min(4, %n - %i)) }
///   ->  scf.for %i = 0 to %cut step 4 { use(4) }
///       scf.for %i = %cut to %n step 4 { use(%n - %i) }
void splitLoops(Operation *scope, ArrayRef<Operation *> roots,
                const SplitOptions &options, function_ref<void()> simplify);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_PASSES_SPLIT_LOOPSPLITTING_H
