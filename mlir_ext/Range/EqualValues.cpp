//===- EqualValues.cpp - Finds a value that the IR has already ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/EqualValues.h"

#include "mlir_ext/AffineUtils/AppliedMap.h"
#include "mlir_ext/AffineUtils/IntegerOps.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::ext::detail {

static SmallVector<Value, 4> getParts(Operation *op) {
  if (auto linear = dyn_cast_if_present<affine::AffineLinearizeIndexOp>(op))
    return linear.getMultiIndex();
  if (isa_and_present<affine::AffineApplyOp>(op))
    return demoteSymbols(getAppliedMap(op)).operands;
  if (llvm::is_contained({IntegerOp::Add, IntegerOp::Sub, IntegerOp::Mul,
                          IntegerOp::ShiftLeft},
                         classify(op)))
    return op->getOperands();
  return {};
}

Value findEqualPart(RangeQueries &prover, Operation *at, Value source,
                    const Quantity &wanted) {
  constexpr size_t maxCandidates = 8;
  llvm::SmallSetVector<Value, maxCandidates> candidates;
  candidates.insert(source);
  for (size_t i = 0; i != std::min(candidates.size(), maxCandidates); ++i) {
    Value candidate = candidates[i];
    if (prover.proveEqual(at, prover.get(candidate), wanted))
      return candidate;
    for (Value part : getParts(candidate.getDefiningOp()))
      if (!matchPattern(part, m_Constant()))
        candidates.insert(part);
  }
  return {};
}

} // namespace mlir::ext::detail
