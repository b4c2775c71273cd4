//===- Complex.cpp - Corrections for complex ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Support/Attributes.h"
#include "mlir_ext/Upstream/Corrections/Correction.h"
#include "mlir_ext/Upstream/internal/Conditions.h"

namespace mlir::ext::detail {

using Flags = arith::FastMathFlags;

static bool hasFlags(Operation *op, Flags needed) {
  auto flags = findAttr<arith::FastMathFlagsAttr>(op, "fastmath");
  return flags && bitEnumContainsAll(flags.getValue(), needed);
}

/// Only (-0, -0) leaves every sum as it is, and only (+0, +0) every difference.
static bool mayChangeSignOfZero(Operation *op) {
  auto parts = dyn_cast_if_present<ArrayAttr>(getConstant(op->getOperand(1)));
  return parts && !hasFlags(op, Flags::nsz) &&
         llvm::any_of(parts, [&](Attribute part) {
           auto number = dyn_cast<FloatAttr>(part);
           return !number ||
                  number.getValue().isNegative() != isNamed(op, "complex.add");
         });
}

static bool mayChangeNonNumber(Operation *op) {
  return !hasFlags(op, Flags::nnan | Flags::nsz);
}

static bool undoesInexactOp(Operation *op) {
  bool isSum = isNamed(op, "complex.add");
  StringRef inverse = isSum                        ? "complex.sub"
                      : isNamed(op, "complex.sub") ? "complex.add"
                                                   : "complex.log";
  Flags needed = Flags::reassoc | Flags::nsz;
  if (op->getNumOperands() == 1)
    needed = needed | Flags::nnan | Flags::ninf;
  return llvm::any_of(llvm::seq(isSum ? 2U : 1U), [&](unsigned position) {
    Operation *first = getProducer(op, position, inverse);
    return first &&
           (op->getNumOperands() == 1 ||
            first->getOperand(1) == op->getOperand(1 - position)) &&
           !(hasFlags(op, needed) && hasFlags(first, needed));
  });
}

static bool followsBitcast(Operation *op) {
  return getProducer(op, 0, "complex.bitcast") ||
         (!isa<arith::BitcastOp>(op) && isFedBy<arith::BitcastOp>(op));
}

Table correctComplex() {
  return makeCorrections(
      "complex",
      {correct<mayChangeSignOfZero>(
           "complex-adds-zero", onEach({"complex.add", "complex.sub"}),
           "drops a zero that would change the sign of another",
           "such a zero, unless the op has `nsz`", 212751),
       correct<mayChangeNonNumber>(
           "complex-times-one", onEach({"complex.mul", "complex.div"}),
           "drops a factor of 1, which changes an infinity, a NaN or a zero",
           "an op without `nnan` and `nsz`"),
       correct<undoesInexactOp>(
           "complex-inverse-ops",
           onEach({"complex.add", "complex.sub", "complex.exp"}),
           "cancels an op against its inverse, though both round",
           "a pair whose flags do not allow that", 221384),
       correct<always>("complex-log-of-exp", {{"complex.log"}},
                       "forgets that the logarithm has a principal value",
                       "every such op", 212781),
       dryRun<followsBitcast>(
           "complex-bitcast-chain",
           onEach({"complex.bitcast", "arith.bitcast"}, Hook::kAll),
           "merges two casts into one that no op can make")});
}

} // namespace mlir::ext::detail
