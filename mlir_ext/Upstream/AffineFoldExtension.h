//===- AffineFoldExtension.h - Attaches the affine.for fold -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_AFFINEFOLDEXTENSION_H
#define MLIR_EXT_UPSTREAM_AFFINEFOLDEXTENSION_H

#include "mlir/IR/DialectRegistry.h"

namespace mlir::ext {

/// Attaches `foldAffineFor`. Our drivers run it before upstream's fold;
/// elsewhere it runs where upstream's declines. In our drivers this also keeps
/// upstream's affine folders and patterns off the input that they get wrong.
void registerAffineFoldExtension(DialectRegistry &registry);

} // namespace mlir::ext

#endif // MLIR_EXT_UPSTREAM_AFFINEFOLDEXTENSION_H
