//===- OverrideTable.h - The overrides of each op ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_OVERRIDETABLE_H
#define MLIR_EXT_REWRITE_OVERRIDETABLE_H

#include "mlir_ext/Rewrite/RewriteOverride.h"

namespace mlir::ext::detail {

/// As `addRewriteOverride`, for one of our own. It comes after all of the
/// user's, whenever those are added, so that it stands between them and
/// upstream's folder.
void addBuiltinOverride(DialectRegistry &registry, StringRef opName,
                        StringRef name, OverrideFactory create);

/// A new instance of each override of `name`, in the order in which they fold.
SmallVector<std::unique_ptr<OpRewriteOverride>, 1>
createOverrides(OperationName name);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_OVERRIDETABLE_H
