//===- CanonicalizationPatterns.cpp - Upstream's and ours -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/CanonicalizationPatterns.h"

#include "mlir_ext/Upstream/Tables.h"

namespace mlir::ext {

void populateCanonicalizationPatterns(RewritePatternSet &patterns) {
  detail::populateUpstreamPatterns(patterns);
  detail::populateFallbackPatterns(patterns);
}

} // namespace mlir::ext
