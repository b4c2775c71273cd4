//===- Encodings.h - Rewrites that lose an encoding -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SUPPORT_ENCODINGS_H
#define MLIR_EXT_SUPPORT_ENCODINGS_H

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Operation.h"
#include "llvm/ADT/DenseSet.h"

namespace mlir::ext::detail {

/// Null for a type that has none.
inline Attribute getEncoding(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor ? tensor.getEncoding() : Attribute();
}

/// The changes of encoding that the `tensor.cast` ops in some IR make. A
/// rewrite has to keep the type of a result, so one that forgets an encoding
/// shows by a cast that puts it back.
class EncodingCasts {
public:
  explicit EncodingCasts(Operation *root) {
    root->walk([&](Operation *op) { changes.insert(getChange(op)); });
  }

  /// A cast in `root` that makes any other change, or null.
  Operation *findNew(Operation *root) const {
    Operation *found = nullptr;
    root->walk([&](Operation *op) {
      if (Change change = getChange(op);
          change.first != change.second && !changes.contains(change))
        found = op;
    });
    return found;
  }

private:
  using Change = std::pair<Attribute, Attribute>;

  static Change getChange(Operation *op) {
    if (op->getName().getStringRef() != "tensor.cast" ||
        !isa<RankedTensorType>(op->getOperand(0).getType()) ||
        !isa<RankedTensorType>(op->getResult(0).getType()))
      return {};
    return {getEncoding(op->getOperand(0).getType()),
            getEncoding(op->getResult(0).getType())};
  }

  DenseSet<Change> changes;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_SUPPORT_ENCODINGS_H
