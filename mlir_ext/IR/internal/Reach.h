//===- Reach.h - What can change under an op --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_IR_INTERNAL_REACH_H
#define MLIR_EXT_IR_INTERNAL_REACH_H

#include "mlir/IR/Operation.h"

namespace mlir::ext::detail {

/// Finds the ways in which an op that stays as it is can become invalid: it
/// refers to a symbol, or has a type or an attribute that is mutable.
class Reach {
public:
  bool holdsMutable(Operation *op) { return scanOp(op) & Mutable; }

  /// `unit`, and the ops in it that hold either, with their users and all that
  /// enclose them, as a verifier may look at its operands and its body. An op
  /// with a string is among them too, as it may look that up as a symbol.
  SmallVector<Operation *, 0> findExposedOps(Operation *unit);

private:
  enum Flags : uint8_t { Symbol = 1, Mutable = 2, Name = 4 };

  unsigned scanOp(Operation *op);
  unsigned scanProperties(Operation *op);
  unsigned scanValue(Attribute value);
  template <typename AttrOrType>
  unsigned scan(AttrOrType element, unsigned depth = 0);

  /// By the address of an attribute or a type.
  DenseMap<const void *, unsigned> elements;
  /// By the name of an op and the hash of its properties.
  DenseMap<std::pair<OperationName, uint64_t>, unsigned> properties;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_IR_INTERNAL_REACH_H
