//===- ListDriver.h - The driver for a list of ops --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_INTERNAL_LISTDRIVER_H
#define MLIR_EXT_REWRITE_INTERNAL_LISTDRIVER_H

#include "mlir_ext/Rewrite/internal/Engine.h"

namespace mlir::ext::detail {

enum class ListMode : uint8_t {
  /// The configured scope and strictness, with upstream's defaults.
  AsConfigured,
  /// Follows uses across regions, but not to the ops around a change.
  FollowUses,
  /// Visits no op but the listed ones.
  OnlyListed,
};

DriverOutcome runOnList(Engine &engine, ArrayRef<Operation *> ops,
                        ListMode mode);
/// The same with an engine of its own.
DriverOutcome runOnList(ArrayRef<Operation *> ops,
                        const FrozenRewritePatternSet &patterns,
                        const DriverConfig &config, const DriverRules &rules,
                        ListMode mode);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_INTERNAL_LISTDRIVER_H
