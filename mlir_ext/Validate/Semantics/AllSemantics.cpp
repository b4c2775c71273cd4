//===- AllSemantics.cpp - The semantics of upstream's dialects ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/AllSemantics.h"

namespace mlir::ext {
namespace detail {
static void defineAll(DialectRegistry &registry) {
#define ADD(define)                                                            \
  extern void define(DialectRegistry &);                                       \
  define(registry)
  ADD(defineAffine);
  ADD(defineArith);
  ADD(defineBufferization);
  ADD(defineBuiltin);
  ADD(defineComplex);
  ADD(defineControlFlow);
  ADD(defineFunc);
  ADD(defineGPU);
  ADD(defineIndex);
  ADD(defineLinalg);
  ADD(defineLLVM);
  ADD(defineLLVMArithmetic);
  ADD(defineLLVMMemory);
  ADD(defineLLVMVector);
  ADD(defineMath);
  ADD(defineMemRef);
  ADD(defineSCF);
  ADD(defineTensor);
  ADD(defineTosaElementwise);
  ADD(defineTosaLayout);
  ADD(defineTosaWindows);
  ADD(defineUB);
  ADD(defineVector);
  ADD(defineVectorMemory);
#undef ADD
}
} // namespace detail

void registerAllSemantics(DialectRegistry &registry) {
  detail::defineAll(registry);
}

} // namespace mlir::ext
