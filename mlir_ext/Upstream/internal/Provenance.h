//===- Provenance.h - Whose pattern is this? --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_INTERNAL_PROVENANCE_H
#define MLIR_EXT_UPSTREAM_INTERNAL_PROVENANCE_H

#include "mlir/IR/PatternMatch.h"

namespace mlir::ext::detail {

/// Whether `pattern` runs the same code as one of the canonicalization patterns
/// that `dialect` brings. A name does not tell, as a function has none, and a
/// user's class may have that of upstream's.
bool isCanonicalizationOf(StringRef dialect, const Pattern &pattern);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_UPSTREAM_INTERNAL_PROVENANCE_H
