//===- Registration.cpp - Everything, for a tool --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/Registration.h"

#include "mlir_ext/Passes/AffineDataCopyGenerate.h"
#include "mlir_ext/Passes/AffineLoopNormalize.h"
#include "mlir_ext/Passes/AffineSimplifyStructures.h"
#include "mlir_ext/Passes/Canonicalize.h"
#include "mlir_ext/Passes/HoistTileBuffers.h"
#include "mlir_ext/Passes/RangeCanonicalize.h"
#include "mlir_ext/Passes/SimplifyLoops.h"

#include "mlir/Pass/PassRegistry.h"

namespace mlir::ext {

void registerAllPasses() {
  registerPass([] { return createCanonicalize(); });
  registerPass([] { return createRangeCanonicalize(); });
  registerPass([] { return createSimplifyLoops(); });
  registerPass([] { return createAffineLoopNormalize(); });
  registerPass([] { return createAffineSimplifyStructures(); });
  registerPass([] { return createAffineDataCopyGenerate(); });
  registerPass([] { return createHoistTileBuffers(); });
}

} // namespace mlir::ext
