//===- LoneFold.cpp - Corrects a fold outside a driver --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/LoneFold.h"

#include "mlir_ext/Rewrite/FoldGuards.h"
#include "mlir_ext/Support/IndexWidth.h"
#include "mlir_ext/Upstream/Corrections/Correction.h"
#include "mlir_ext/Upstream/Tables.h"

#include "mlir/IR/TypeUtilities.h"

namespace mlir::ext::detail {

using Corrections = SmallVector<const Correction *, 0>;

static const Corrections &findCorrections(OperationName name) {
  // By the class of the op, which unlike its name outlives a context.
  thread_local DenseMap<TypeID, Corrections> known;
  auto [it, isNew] = known.try_emplace(name.getTypeID());
  if (isNew && name.isRegistered())
    for (const Row *row : getAllRows())
      if (isa<Correction>(row) &&
          llvm::any_of(row->hooks, [&](const Hook &hook) {
            return hook.isFolder() && hook.isOn(name);
          }))
        it->second.push_back(cast<Correction>(row));
  return it->second;
}

static bool isConstant(Value value) {
  Operation *producer = value.getDefiningOp();
  return producer && producer->hasTrait<OpTrait::ConstantLike>();
}

/// A condition reads the IR, so it gets a copy of `op` on real constants in the
/// place of those that only the caller knows. One that cannot be made becomes
/// unknown.
static bool isSkipped(Operation *op, MutableArrayRef<Attribute> operands) {
  const Corrections &corrections = findCorrections(op->getName());
  if (corrections.empty())
    return false;
  SmallVector<Operation *> temporaries;
  OpBuilder builder(op);
  SmallVector<Value> values(op->getOperands());
  for (auto [value, known] : llvm::zip_equal(values, operands)) {
    if (!known || isConstant(value))
      continue;
    Operation *constant =
        op->getNumRegions() != 0
            ? nullptr
            : op->getDialect()->materializeConstant(
                  builder, known, value.getType(), op->getLoc());
    if (constant)
      value = temporaries.emplace_back(constant)->getResult(0);
    else
      known = {};
  }
  if (!temporaries.empty()) {
    op = temporaries.emplace_back(builder.clone(*op));
    op->setOperands(values);
  }
  bool result = skipsFolder(corrections, op);
  for (Operation *temporary : llvm::reverse(temporaries))
    temporary->erase();
  return result;
}

LogicalResult foldCorrectly(Operation *op, ArrayRef<Attribute> given,
                            SmallVectorImpl<OpFoldResult> &results,
                            Folder folder) {
  SmallVector<Attribute, 8> operands(given);
  // A caller may leave out the constants altogether.
  operands.resize(op->getNumOperands());
  screenConstants(op, operands);
  bool hasIndex = false;
  for (auto [value, operand] : llvm::zip(operands, op->getOperands()))
    hasIndex |= value && getElementTypeOrSelf(operand).isIndex();
  unsigned width =
      hasIndex ? getIndexWidth(op) : IndexType::kInternalStorageBitWidth;
  bool isNarrow = width < IndexType::kInternalStorageBitWidth;
  // The folder could read the excess bits of a constant in the IR.
  if (isNarrow && llvm::any_of(operands, [&](Attribute value) {
        return wrapIndices(value, width) != value;
      }))
    return failure();
  if (isSkipped(op, operands))
    return failure();
  size_t numGiven = results.size();
  if (failed(isNarrow ? foldAtWidth(width, op, operands, results, folder)
                      : folder(op, operands, results)))
    return failure();
  if (results.size() == numGiven ||
      fitsResults(op, ArrayRef(results).drop_front(numGiven)))
    return success();
  results.truncate(numGiven);
  return failure();
}

} // namespace mlir::ext::detail
