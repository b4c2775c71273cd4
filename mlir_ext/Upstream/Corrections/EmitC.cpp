//===- EmitC.cpp - Corrections for emitc ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/Corrections/Correction.h"
#include "mlir_ext/Upstream/internal/Conditions.h"

namespace mlir::ext::detail {

namespace {
/// The printer names each argument after its operand, so two alike do not
/// parse. Any replacement can bring that about.
///
///   emitc.expression %x, %x  ->  emitc.expression %x
struct MergeEqualOperands : RewritePattern {
  explicit MergeEqualOperands(MLIRContext *context)
      : RewritePattern("emitc.expression", kRepairBenefit, context) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    Block &body = op->getRegion(0).front();
    llvm::SmallDenseMap<Value, Value> firsts;
    BitVector isRepeated(op->getNumOperands());
    for (auto [operand, argument] :
         llvm::zip(op->getOperands(), body.getArguments()))
      if (auto [first, isNew] = firsts.try_emplace(operand, argument); !isNew) {
        rewriter.replaceAllUsesWith(argument, first->second);
        isRepeated.set(argument.getArgNumber());
      }
    if (isRepeated.none())
      return failure();
    rewriter.modifyOpInPlace(op, [&] {
      op->eraseOperands(isRepeated);
      body.eraseArguments(isRepeated);
    });
    return success();
  }
};
} // namespace

Table correctEmitC() {
  return makeCorrections("emitc", {}, [](RewritePatternSet &patterns) {
    patterns.add<MergeEqualOperands>(patterns.getContext());
  });
}

} // namespace mlir::ext::detail
