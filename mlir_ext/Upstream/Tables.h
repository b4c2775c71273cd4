//===- Tables.h - All corrections and accelerators --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_TABLES_H
#define MLIR_EXT_UPSTREAM_TABLES_H

#include "mlir_ext/Upstream/TableList.h"

namespace mlir::ext::detail {

/// With the results that the self-test had when this library was built.
std::vector<const Row *> getAllRows();

/// Has our drivers follow them.
void registerAllRows(DialectRegistry &registry);

/// The same for `DriverRules::overrides`.
std::vector<BuiltinOverrideFactory> getOverrideFactories();

/// Ours that simplify the ops that corrections skip. `dialects` are as for
/// `populateUpstreamPatterns`.
void populateFallbackPatterns(RewritePatternSet &patterns,
                              ArrayRef<std::string> dialects = {});

} // namespace mlir::ext::detail

#endif // MLIR_EXT_UPSTREAM_TABLES_H
