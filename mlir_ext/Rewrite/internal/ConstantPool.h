//===- ConstantPool.h - Merging and hoisting constants ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_INTERNAL_CONSTANTPOOL_H
#define MLIR_EXT_REWRITE_INTERNAL_CONSTANTPOOL_H

#include "mlir_ext/Rewrite/internal/Engine.h"

namespace mlir::ext::detail {

/// Gives constants the places that upstream's `OperationFolder` does. It holds
/// pointers to ops, so it must be cleared once anything else has run.
class ConstantPool {
public:
  explicit ConstantPool(Engine &engine);

  bool isEnabled() const { return merges || hoists; }
  void clear();

  /// Merges or hoists `constant`, and returns whether it is still there. Unless
  /// constants are hoisted, they must come in program order.
  bool place(Operation *constant);

  /// Takes `constant` as placed where it is.
  void markPlaced(Operation *constant);

  /// The block in which `constant` belongs.
  Block *findHome(Operation *constant);

private:
  using Key = std::tuple<Block *, Dialect *, Attribute, Type>;

  Key getKey(Operation *constant);
  bool keepsConstants(Region *region);
  Operation *findEqual(Key key);

  Engine &engine;
  bool merges;
  bool hoists;
  DenseMap<Key, Operation *> placed;
  /// The last of the placed constants that lead each block.
  llvm::SmallDenseMap<Block *, Operation *, 4> lastLeader;
  llvm::SmallDenseMap<Region *, Region *, 8> homes;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_INTERNAL_CONSTANTPOOL_H
