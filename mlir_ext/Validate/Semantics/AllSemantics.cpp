//===- AllSemantics.cpp - The semantics of upstream's dialects ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/AllSemantics.h"

#include "mlir_ext/Validate/Semantics/Define.h"

namespace mlir::ext {
using namespace detail;

void registerAllSemantics(DialectRegistry &registry) {
  defineAffine(registry);
  defineArith(registry);
  defineControlFlow(registry);
  defineFunc(registry);
  defineGPU(registry);
  defineIndex(registry);
  defineLinalg(registry);
  defineLLVM(registry);
  defineMath(registry);
  defineMemRef(registry);
  defineSCF(registry);
  defineTensor(registry);
  defineUB(registry);
  defineVector(registry);
  defineVectorMemory(registry);
}

} // namespace mlir::ext
