//===- Poison.cpp - Values that are never poison --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/AffineUtils/Poison.h"

#include "mlir_ext/AffineUtils/AffineSum.h"
#include "mlir_ext/AffineUtils/AppliedMap.h"
#include "mlir_ext/AffineUtils/IntegerOps.h"
#include "mlir_ext/AffineUtils/Roles.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Interfaces/ShapedOpInterfaces.h"

namespace mlir::ext::detail {
using namespace affine;

static constexpr size_t kMaxValues = 64;

bool dividesOnlyByConstants(AffineMap map) {
  auto hasOtherDivisor = [](AffineExpr part) {
    return isDivision(part) &&
           !isa<AffineConstantExpr>(cast<AffineBinaryOpExpr>(part).getRHS());
  };
  return llvm::none_of(map.getResults(), [&](AffineExpr expr) {
    return anyPart(expr, hasOtherDivisor);
  });
}

/// Whether a result of `op` is poison only if an operand is.
static bool makesNoPoison(Operation *op) {
  if (isa<AffineApplyOp, AffineMinOp, AffineMaxOp>(op))
    return dividesOnlyByConstants(getSoleMap(op));
  if (auto flagged = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op);
      flagged && (flagged.hasNoSignedWrap() || flagged.hasNoUnsignedWrap()))
    return false;
  using Kind = IntegerOp;
  return isa<arith::SelectOp>(op) ||
         llvm::is_contained({Kind::Add, Kind::Sub, Kind::Mul, Kind::CastSigned,
                             Kind::MinSigned, Kind::MaxSigned, Kind::Compare,
                             Kind::And, Kind::Or, Kind::Xor, Kind::RemSigned,
                             Kind::RemUnsigned},
                            classify(op));
}

/// A loop over poison is undefined, so it gives no such induction variable.
static bool isSafeSource(Value value) {
  if (Operation *op = value.getDefiningOp())
    return isa<arith::ConstantOp, index::ConstantOp, ShapedDimOpInterface>(op);
  Block *block = value.getParentBlock();
  if (!block->isEntryBlock())
    return false;
  auto loop = dyn_cast<LoopLikeOpInterface>(block->getParentOp());
  return isa<FunctionOpInterface>(block->getParentOp()) ||
         getAffineLoopOf(value) ||
         (loop && llvm::is_contained(loop.getLoopInductionVars().value_or(
                                         SmallVector<Value>()),
                                     value));
}

bool isNeverPoison(Value value) {
  llvm::SmallSetVector<Value, 8> reached;
  reached.insert(value);
  for (size_t i = 0; i != reached.size(); ++i) {
    if (isSafeSource(reached[i]))
      continue;
    Operation *op = reached[i].getDefiningOp();
    if (!op || !makesNoPoison(op) || reached.size() > kMaxValues)
      return false;
    reached.insert_range(op->getOperands());
  }
  return true;
}

} // namespace mlir::ext::detail
