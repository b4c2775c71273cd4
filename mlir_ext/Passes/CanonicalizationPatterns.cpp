//===- CanonicalizationPatterns.cpp - Upstream's and ours -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/CanonicalizationPatterns.h"

#include "mlir_ext/Upstream/AllRows.h"

namespace mlir::ext {

void populateCanonicalizationPatterns(RewritePatternSet &patterns) {
  MLIRContext *context = patterns.getContext();
  for (Dialect *dialect : context->getLoadedDialects())
    dialect->getCanonicalizationPatterns(patterns);
  for (RegisteredOperationName name : context->getRegisteredOperations())
    name.getCanonicalizationPatterns(patterns, context);
  for (const detail::DialectRows *table : detail::getAllRows())
    if (table->addPatterns && context->getLoadedDialect(table->dialect))
      table->addPatterns(patterns);
}

} // namespace mlir::ext
