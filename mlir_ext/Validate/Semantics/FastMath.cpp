//===- FastMath.cpp - What the flags of a float op allow ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Semantics/FastMath.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMInterfaces.h"

namespace mlir::ext::detail {

template <typename FlagsAttr>
static FloatRules readFlags(FlagsAttr flags) {
  using Flags = decltype(flags.getValue());
  FloatRules rules;
  auto has = [&](Flags any) {
    return flags && bitEnumContainsAny(flags.getValue(), any);
  };
  rules.noNaNs = has(Flags::nnan);
  rules.noInfinities = has(Flags::ninf);
  rules.noSignedZeros = has(Flags::nsz);
  rules.isLoose =
      has(Flags::reassoc | Flags::contract | Flags::arcp | Flags::afn);
  return rules;
}

FloatRules getFloatRules(Operation *op) {
  if (auto flagged = dyn_cast<arith::ArithFastMathInterface>(op))
    return readFlags(flagged.getFastMathFlagsAttr());
  auto flagged = dyn_cast<LLVM::FastmathFlagsInterface>(op);
  return flagged ? readFlags(flagged.getFastmathAttr()) : FloatRules();
}

} // namespace mlir::ext::detail
