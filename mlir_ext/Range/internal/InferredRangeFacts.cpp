//===- InferredRangeFacts.cpp - Facts from InferIntRangeInterface ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/internal/BuiltinFacts.h"

#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/InferIntRangeInterface.h"

namespace mlir::ext::detail {

/// What the interface is told of an operand.
static IntegerValueRange getOperandRange(Prover &prover, Value operand) {
  unsigned width = prover.getWidth(operand);
  // The interface computes an index in 64 bits, and so misses where a narrower
  // one wraps.
  if (width == 0 ||
      width != ConstantIntRanges::getStorageBitwidth(operand.getType()))
    return IntegerValueRange::getMaxRange(operand);
  WideInterval all = WideInterval::ofSigned(width);
  auto [low, high] = prover.getAlgebra().getInterval(prover.get(operand));
  auto toBits = [&](Wide end) {
    return APInt(width,
                 static_cast<int64_t>(std::clamp(end, all.low, all.high)),
                 /*isSigned=*/true);
  };
  return IntegerValueRange(
      ConstantIntRanges::fromSigned(toBits(low), toBits(high)));
}

bool describeByInferredRange(Prover &prover, Value value, Description &facts) {
  Operation *op = getOwner(value);
  if (!op || isOfCoreDialect(op) ||
      !op->getName().hasInterface<InferIntRangeInterface>())
    return false;
  auto operands = llvm::map_to_vector<4>(op->getOperands(), [&](Value operand) {
    return getOperandRange(prover, operand);
  });
  WideInterval all = WideInterval::ofSigned(prover.getWidth(value));
  auto record = [&](Value described, const IntegerValueRange &inferred) {
    if (described != value || inferred.isUninitialized())
      return;
    const ConstantIntRanges &range = inferred.getValue();
    if (range.smin().getBitWidth() !=
        ConstantIntRanges::getStorageBitwidth(value.getType()))
      return;
    // Unsigned ends are out of order, as signed numbers, if the sign bit lies
    // between them.
    for (auto [low, high] :
         {std::pair(range.smin().getSExtValue(), range.smax().getSExtValue()),
          std::pair(range.umin().getSExtValue(),
                    range.umax().getSExtValue())}) {
      if (low > high || !all.contains({low, high}))
        continue;
      facts.addLowerBound(low);
      facts.addUpperBound(high);
    }
  };
  cast<InferIntRangeInterface>(op).inferResultRangesFromOptional(operands,
                                                                 record);
  return true;
}

} // namespace mlir::ext::detail
