//===- Registration.cpp - Everything, for a tool --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/Registration.h"

#include "mlir_ext/Affine/DataCopy.h"
#include "mlir_ext/Affine/LoopNormalize.h"
#include "mlir_ext/Affine/SimplifyStructures.h"
#include "mlir_ext/Linalg/HoistTileBuffers.h"
#include "mlir_ext/Passes/Canonicalize.h"
#include "mlir_ext/Passes/RangeCanonicalize.h"
#include "mlir_ext/Passes/SimplifyLoops.h"
#include "mlir_ext/Passes/internal/CanonicalPatterns.h"
#include "mlir_ext/Passes/internal/RangeSweep.h"

#include "mlir/Pass/PassRegistry.h"

namespace mlir::ext {

void registerAllPasses() {
  registerPass([] { return createCanonicalize(); });
  registerPass([] { return createRangeCanonicalize(); });
  registerPass([] { return createSimplifyLoops(); });
  registerPass([] { return ext::createAffineLoopNormalizePass(); });
  registerPass([] { return createAffineSimplifyStructuresPass(); });
  registerPass([] { return ext::createAffineDataCopyGeneratePass(); });
  registerPass([] { return createHoistTileBuffersPass(); });
}

void registerAllExtensions(DialectRegistry &registry) {
  detail::registerRangeExtensions(registry);
  detail::registerCanonicalizationExtensions(registry);
}

} // namespace mlir::ext
