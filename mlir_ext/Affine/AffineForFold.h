//===- AffineForFold.h - The fold, and its extension ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_AFFINE_AFFINEFORFOLD_H
#define MLIR_EXT_AFFINE_AFFINEFORFOLD_H

#include "mlir_ext/Affine/ForFold.h"
#include "mlir_ext/Upstream/AffineFoldExtension.h"

#endif // MLIR_EXT_AFFINE_AFFINEFORFOLD_H
