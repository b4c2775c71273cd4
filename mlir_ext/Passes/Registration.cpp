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
#include "mlir_ext/Passes/SplitLoops.h"

#include "mlir/Pass/PassRegistry.h"

namespace mlir::ext {

/// A program that links our passes may also load the plugin, whose copies MLIR
/// would take for other passes of the same name.
static void registerOnce(std::unique_ptr<Pass> (*create)()) {
  if (!PassInfo::lookup(create()->getArgument()))
    registerPass(create);
}

void registerAllPasses() {
  registerOnce(createCanonicalize);
  registerOnce(createRangeCanonicalize);
  registerOnce(createSimplifyLoops);
  registerOnce(createSplitLoops);
  registerOnce(createAffineLoopNormalize);
  registerOnce(createAffineSimplifyStructures);
  registerOnce(createAffineDataCopyGenerate);
  registerOnce(createHoistTileBuffers);
}

} // namespace mlir::ext
