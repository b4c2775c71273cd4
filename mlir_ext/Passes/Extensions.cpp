//===- Extensions.cpp - All that our passes attach ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/Extensions.h"

#include "mlir_ext/Upstream/AffineFoldExtension.h"
#include "mlir_ext/Upstream/Tables.h"

namespace mlir::ext {

static DialectRegistry collectExtensions() {
  DialectRegistry registry;
#define ADD(add)                                                               \
  extern void add(DialectRegistry &);                                          \
  add(registry)
  ADD(registerAffineRangeFacts);
  ADD(registerControlFlowRangeFacts);
  ADD(registerGPURangeFacts);
  ADD(registerLLVMRangeFacts);
  ADD(registerMemRefRangeFacts);
  ADD(registerSCFRangeFacts);
  ADD(registerVectorRangeFacts);

  ADD(registerAffineRangePatterns);
  ADD(registerArithRangePatterns);
  ADD(registerControlFlowRangePatterns);
  ADD(registerSCFRangePatterns);
  ADD(registerTensorRangePatterns);
  ADD(registerVectorRangePatterns);
#undef ADD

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
