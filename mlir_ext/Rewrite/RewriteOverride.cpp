//===- RewriteOverride.cpp - Changing how an op is rewritten --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/RewriteOverride.h"

namespace mlir::ext {

OpRewriteOverride::~OpRewriteOverride() = default;

LogicalResult OpRewriteOverride::fold(Operation *op,
                                      ArrayRef<Attribute> operands,
                                      SmallVectorImpl<OpFoldResult> &results) {
  return nextOverride ? nextOverride->fold(op, operands, results)
                      : op->fold(operands, results);
}

} // namespace mlir::ext
