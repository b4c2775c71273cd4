//===- EmitC.cpp - Corrections for emitc ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/Corrections/Correction.h"

namespace mlir::ext::detail {

static bool hasEqualOperands(Operation *op) {
  // The verifier does not compare the two counts.
  return op->getNumOperands() == op->getRegion(0).getNumArguments() &&
         llvm::SmallDenseSet<Value>(llvm::from_range, op->getOperands())
                 .size() != op->getNumOperands();
}

/// The printer names each argument after its operand, so two alike do not
/// parse.
///
///   emitc.expression %x, %x  ->  emitc.expression %x
static LogicalResult mergeEqualOperands(RewriterBase &rewriter, Operation *op) {
  Block &body = op->getRegion(0).front();
  llvm::SmallDenseMap<Value, Value> firsts;
  BitVector isRepeated(op->getNumOperands());
  for (auto [operand, argument] :
       llvm::zip_equal(op->getOperands(), body.getArguments()))
    if (auto [first, isNew] = firsts.try_emplace(operand, argument); !isNew) {
      rewriter.replaceAllUsesWith(argument, first->second);
      isRepeated.set(argument.getArgNumber());
    }
  rewriter.modifyOpInPlace(op, [&] {
    op->eraseOperands(isRepeated);
    body.eraseArguments(isRepeated);
  });
  return success();
}

Table correctEmitC() {
  return makeCorrections(
      "emitc",
      {repair<hasEqualOperands, mergeEqualOperands>(
          "expression-takes-a-value-twice", {"emitc.expression"},
          "leaves an expression with one operand twice, which does not parse",
          "merge the two", 178382)});
}

} // namespace mlir::ext::detail
