//===- Tables.h - All corrections and accelerators --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_TABLES_H
#define MLIR_EXT_UPSTREAM_TABLES_H

#include "mlir_ext/Upstream/Row.h"

namespace mlir::ext::detail {

std::vector<const Row *> getAllRows();

/// Has our drivers follow them.
void registerAllRows(DialectRegistry &registry);

/// The same for `DriverRules::overrides`.
std::vector<BuiltinOverrideFactory> getOverrideFactories();

/// The canonicalization patterns of the loaded dialects, as they are. If any
/// `dialects` are named, only theirs.
void populateUpstreamPatterns(RewritePatternSet &patterns,
                              ArrayRef<std::string> dialects = {});

/// Ours that simplify the ops that corrections skip, for the same dialects.
void populateFallbackPatterns(RewritePatternSet &patterns,
                              ArrayRef<std::string> dialects = {});

} // namespace mlir::ext::detail

#endif // MLIR_EXT_UPSTREAM_TABLES_H
