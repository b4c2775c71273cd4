//===- Extensions.cpp - All that our passes attach ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/Extensions.h"

#include "mlir_ext/Affine/AffineFacts.h"
#include "mlir_ext/Affine/AffineRangePatterns.h"
#include "mlir_ext/Arith/ArithRangePatterns.h"
#include "mlir_ext/ControlFlow/ControlFlowFacts.h"
#include "mlir_ext/ControlFlow/ControlFlowRangePatterns.h"
#include "mlir_ext/GPU/GPUFacts.h"
#include "mlir_ext/LLVMIR/LLVMFacts.h"
#include "mlir_ext/MemRef/MemRefFacts.h"
#include "mlir_ext/SCF/SCFFacts.h"
#include "mlir_ext/SCF/SCFRangePatterns.h"
#include "mlir_ext/Tensor/TensorRangePatterns.h"
#include "mlir_ext/Upstream/AffineFoldExtension.h"
#include "mlir_ext/Upstream/Tables.h"
#include "mlir_ext/Vector/VectorFacts.h"
#include "mlir_ext/Vector/VectorRangePatterns.h"

namespace mlir::ext {

static DialectRegistry collectExtensions() {
  DialectRegistry registry;
  registerAffineRangeFacts(registry);
  registerControlFlowRangeFacts(registry);
  registerGPURangeFacts(registry);
  registerLLVMRangeFacts(registry);
  registerMemRefRangeFacts(registry);
  registerSCFRangeFacts(registry);
  registerVectorRangeFacts(registry);

  registerAffineRangePatterns(registry);
  registerArithRangePatterns(registry);
  registerControlFlowRangePatterns(registry);
  registerSCFRangePatterns(registry);
  registerTensorRangePatterns(registry);
  registerVectorRangePatterns(registry);

  registerAffineFoldExtension(registry);
  detail::registerAllRows(registry);
  return registry;
}

void registerAllExtensions(DialectRegistry &registry) {
  // Every pass asks on every run, and to copy them is quicker than to make
  // them.
  static const DialectRegistry all = collectExtensions();
  all.appendTo(registry);
}

} // namespace mlir::ext
