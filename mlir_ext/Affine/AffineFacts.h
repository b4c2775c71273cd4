//===- AffineFacts.h - Facts from affine loops and guards -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_AFFINE_AFFINEFACTS_H
#define MLIR_EXT_AFFINE_AFFINEFACTS_H

#include "mlir/IR/DialectRegistry.h"

namespace mlir::ext {

/// Attaches the fact sources of `affine.for`, `affine.parallel`, `affine.if`,
/// `affine.linearize_index` and `affine.delinearize_index`.
void registerAffineRangeFacts(DialectRegistry &registry);

} // namespace mlir::ext

#endif // MLIR_EXT_AFFINE_AFFINEFACTS_H
