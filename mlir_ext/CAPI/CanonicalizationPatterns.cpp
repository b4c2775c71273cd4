//===- CanonicalizationPatterns.cpp - Those patterns, for C ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/CAPI/CanonicalizationPatterns.h"

#include "mlir_ext/Passes/CanonicalizationPatterns.h"

#include "mlir/CAPI/IR.h"
#include "mlir/Rewrite/FrozenRewritePatternSet.h"

MlirFrozenRewritePatternSet
mlirExtCanonicalizationPatternsCreate(MlirContext context) {
  mlir::RewritePatternSet patterns(unwrap(context));
  mlir::ext::populateCanonicalizationPatterns(patterns);
  return {new mlir::FrozenRewritePatternSet(std::move(patterns))};
}
