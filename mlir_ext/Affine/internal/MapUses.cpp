//===- MapUses.cpp - The maps of any affine op ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Affine/internal/MapUses.h"

namespace mlir::ext::detail {
using namespace affine;

template <typename... Ops>
static bool isOneOf(OperationName name) {
  return ((name.getTypeID() == TypeID::get<Ops>()) || ...);
}

StringAttr getSoleMapName(OperationName name) {
  if (!isOneOf<AffineApplyOp, AffineMinOp, AffineMaxOp, AffineLoadOp,
               AffineStoreOp, AffineVectorLoadOp, AffineVectorStoreOp,
               AffinePrefetchOp>(name))
    return {};
  return StringAttr::get(name.getContext(), "map");
}

void setSoleMap(Operation *op, StringAttr name, const AppliedMap &applied) {
  unsigned numInputs = getSoleMap(op, name).getNumInputs();
  op->setOperands(op->getNumOperands() - numInputs, numInputs,
                  applied.operands);
  op->setAttr(name, AffineMapAttr::get(applied.map));
}

} // namespace mlir::ext::detail
