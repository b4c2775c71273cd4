//===- AffineFacts.cpp - Facts from affine loops and guards ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Affine/AffineFacts.h"

#include "mlir_ext/Range/LoopFacts.h"

#include "mlir/IR/IntegerSet.h"

namespace mlir::ext {
using namespace affine;
using namespace detail;

static void describeIf(AffineIfOp op, Region &region, GuardFacts &facts) {
  IntegerSet set = op.getIntegerSet();
  bool isThen = &region == &op.getThenRegion();
  SmallVector<Quantity> violations;
  for (auto [constraint, isEquality] :
       llvm::zip_equal(facts.get(getConstraintMap(set), op.getOperands()),
                       set.getEqFlags())) {
    violations.push_back(-constraint - 1);
    if (isEquality)
      violations.push_back(constraint - 1);
  }
  if (!isThen)
    return facts.assumeAnyNonNegative(violations);
  for (const Quantity &violation : violations)
    facts.assumeNonNegative(-violation - 1);
}

static void describeDelinearize(AffineDelinearizeIndexOp op, Value value,
                                ValueFacts &facts) {
  unsigned position = cast<OpResult>(value).getResultNumber();
  SmallVector<OpFoldResult> basis = op.getPaddedBasis();
  Quantity rest = facts.get(op.getLinearIndex());
  for (OpFoldResult size :
       llvm::reverse(ArrayRef(basis).drop_front(position + 1)))
    rest = facts.floorDiv(rest, facts.get(size));
  // The outermost digit takes all that is left, whatever its stated bound.
  facts.setValue(position == 0 ? rest
                               : facts.mod(rest, facts.get(basis[position])));
}

static void describeLinearize(AffineLinearizeIndexOp op, Value,
                              ValueFacts &facts) {
  // As an affine expression, it is poison if any digit or size is.
  MLIRContext *context = op.getContext();
  SmallVector<Value> operands;
  auto import = [&](OpFoldResult part) {
    if (auto constant = dyn_cast<Attribute>(part))
      return getAffineConstantExpr(cast<IntegerAttr>(constant).getInt(),
                                   context);
    operands.push_back(cast<Value>(part));
    return getAffineSymbolExpr(operands.size() - 1, context);
  };
  AffineExpr total = getAffineConstantExpr(0, context);
  for (auto [digit, size] :
       llvm::zip_equal(op.getMultiIndex(), op.getPaddedBasis())) {
    if (size)
      total = total * import(size);
    total = total + import(digit);
  }
  facts.setValue(facts.get(total, /*numDims=*/0, operands));
}

void registerAffineRangeFacts(DialectRegistry &registry) {
  addLoopSources<AffineForOp, getAxes>(registry);
  addLoopSources<AffineParallelOp, getAxes>(registry);
  addCounterSource<AffineForOp, getAxis>(registry);
  addGuardRangeSource<AffineIfOp>(registry, describeIf);
  addValueRangeSource<AffineDelinearizeIndexOp>(registry, describeDelinearize);
  addValueRangeSource<AffineLinearizeIndexOp>(registry, describeLinearize);
}

} // namespace mlir::ext
