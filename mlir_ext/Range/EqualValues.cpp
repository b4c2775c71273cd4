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

static constexpr size_t kMaxCandidates = 8;

static SmallVector<Value, 4> getParts(Operation *op) {
  if (auto linear = dyn_cast_if_present<affine::AffineLinearizeIndexOp>(op))
    return linear.getMultiIndex();
  if (isa_and_present<affine::AffineApplyOp>(op))
    return demoteSymbols(getAppliedMap(op)).operands;
  IntegerOp kind = classify(op);
  if (isBitwise(kind) ||
      llvm::is_contained({IntegerOp::Add, IntegerOp::Sub, IntegerOp::Mul,
                          IntegerOp::ShiftLeft, IntegerOp::CastSigned,
                          IntegerOp::CastUnsigned},
                         kind))
    return op->getOperands();
  return {};
}

/// In a graph region, an op may be among the parts of its own operands.
static bool isEqual(RangeQueries &prover, Value candidate, Value result) {
  Operation *op = result.getDefiningOp();
  return candidate.getType() == result.getType() &&
         candidate.getDefiningOp() != op &&
         prover.proveEqual(op, prover.get(candidate), prover.get(result));
}

Value findEqualPart(RangeQueries &prover, Value result) {
  Operation *op = result.getDefiningOp();
  llvm::SmallSetVector<Value, kMaxCandidates> candidates;
  auto add = [&](ValueRange parts) {
    for (Value part : parts)
      if (!matchPattern(part, m_Constant()))
        candidates.insert(part);
  };
  add(op->getOperands().take_front(isBitwise(classify(op)) ? 2 : 1));
  for (size_t i = 0; i != std::min(candidates.size(), kMaxCandidates); ++i) {
    if (isEqual(prover, candidates[i], result))
      return candidates[i];
    add(getParts(candidates[i].getDefiningOp()));
  }
  return {};
}

Value findRejoined(RangeQueries &prover, Operation *sum) {
  SmallVector<Value, kMaxCandidates> terms = sum->getOperands();
  if (isa<affine::AffineApplyOp>(sum))
    for (unsigned position : llvm::reverse(llvm::seq<unsigned>(terms.size())))
      if (!AppliedMap{getSoleMap(sum), {}}.usesOperand(position))
        terms.erase(terms.begin() + position);
  for (size_t i = 0; i != std::min(terms.size(), kMaxCandidates); ++i) {
    Operation *op = terms[i].getDefiningOp();
    IntegerOp kind = classify(op);
    if (kind == IntegerOp::Add || kind == IntegerOp::Or)
      llvm::append_range(terms, op->getOperands());
    else if ((kind == IntegerOp::RemSigned || kind == IntegerOp::RemUnsigned ||
              kind == IntegerOp::And ||
              isa_and_present<affine::AffineDelinearizeIndexOp>(op)) &&
             isEqual(prover, op->getOperand(0), sum->getResult(0)))
      return op->getOperand(0);
  }
  return {};
}

} // namespace mlir::ext::detail
