//===- Quant.cpp - Corrections for quant ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/Corrections/Correction.h"
#include "mlir_ext/Upstream/internal/Conditions.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::ext::detail {

/// To quantize always rounds. The other way does only if a float is too short.
static bool losesDigitsOnTheWay(Operation *op) {
  if (isNamed(op, "quant.dcast"))
    return true;
  auto type =
      cast<quant::QuantizedType>(getElementTypeOrSelf(op->getResult(0)));
  auto expressed = dyn_cast_if_present<FloatType>(type.getExpressedType());
  // The zero point takes a bit, and the product with the scale rounds.
  return !expressed || type.getStorageTypeIntegralWidth() + 2 >
                           expressed.getFPMantissaWidth();
}

Table correctQuant() {
  return makeCorrections(
      "quant", {correct<losesDigitsOnTheWay>(
                   "quant-round-trip", onEach({"quant.dcast", "quant.qcast"}),
                   "cancels two casts of which the first rounds or clamps",
                   "such a pair")});
}

} // namespace mlir::ext::detail
