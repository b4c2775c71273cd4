//===- Quant.cpp - Corrections for quant ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/Corrections/Correction.h"
#include "mlir_ext/Upstream/internal/Conditions.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/TypeUtilities.h"

#include <cmath>

namespace mlir::ext::detail {

/// To quantize always rounds. The other way does only if the float is too
/// short, or too narrow in range.
static bool losesDigitsOnTheWay(Operation *op) {
  if (isNamed(op, "quant.dcast"))
    return true;
  auto type =
      cast<quant::QuantizedType>(getElementTypeOrSelf(op->getResult(0)));
  auto expressed = dyn_cast_if_present<FloatType>(type.getExpressedType());
  // The zero point takes a bit, and the product with the scale rounds.
  int width = static_cast<int>(type.getStorageTypeIntegralWidth());
  if (!expressed ||
      width + 2 > static_cast<int>(expressed.getFPMantissaWidth()))
    return true;
  auto leavesRange = [&](double scale) {
    const llvm::fltSemantics &format = expressed.getFloatSemantics();
    return std::ilogb(scale) < APFloat::semanticsMinExponent(format) ||
           std::ilogb(scale) >= APFloat::semanticsMaxExponent(format) - width;
  };
  if (auto uniform = dyn_cast<quant::UniformQuantizedType>(type))
    return leavesRange(uniform.getScale());
  auto perAxis = dyn_cast<quant::UniformQuantizedPerAxisType>(type);
  return !perAxis || llvm::any_of(perAxis.getScales(), leavesRange);
}

Table correctQuant() {
  return makeCorrections(
      "quant", {correct<losesDigitsOnTheWay>(
                   "quant-round-trip", onEach({"quant.dcast", "quant.qcast"}),
                   "cancels two casts of which the first rounds or clamps",
                   "such a pair")});
}

} // namespace mlir::ext::detail
