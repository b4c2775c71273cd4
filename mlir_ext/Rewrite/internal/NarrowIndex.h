//===- NarrowIndex.h - An index of under 64 bits ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_INTERNAL_NARROWINDEX_H
#define MLIR_EXT_REWRITE_INTERNAL_NARROWINDEX_H

#include "mlir_ext/Support/IndexWidth.h"
#include "mlir_ext/Support/Worklist.h"

#include "mlir/IR/OpDefinition.h"

namespace mlir::ext::detail {

class Engine;

/// MLIR stores an `index` constant in 64 bits and folds it so, whatever the
/// data layout says. Where an index is narrower, two rules make every op right.
///
/// A constant is the sign extension of its low bits before anything reads it,
/// so whatever takes it as a signed number gets the right one:
///
///   arith.constant 4294967295 : index  ->  arith.constant -1 : index
///
/// And each fold goes through `foldAtWidth`.
class NarrowIndex {
public:
  explicit NarrowIndex(Engine &engine) : engine(engine) {}

  /// The width of an index at `op`, or 0 if there is nothing to correct.
  unsigned getWidth(Operation *op) {
    if (Region *region = op->getParentRegion(); region != lastRegion)
      lookUp(region);
    return lastWidth;
  }

  /// Call for each constant that the run meets or makes.
  void noteConstant(Operation *constant) {
    if (getWidth(constant) != 0)
      constants.push(constant);
  }
  /// Rewrites those that have excess bits.
  void wrapConstants() {
    while (LLVM_UNLIKELY(!constants.empty()))
      wrap(constants.pop().op);
  }
  /// Whether `op` may read one that still has them, as a run need not be free
  /// to rewrite it.
  bool readsExcessBits(Operation *op);

  void forget(Operation *op);
  void clear();

private:
  void lookUp(Region *region);
  /// Null if `op` is no constant with excess bits.
  Attribute getWrappedValue(Operation *op);
  void wrap(Operation *constant);

  Engine &engine;
  IndexWidths widths;
  Region *lastRegion = nullptr;
  unsigned lastWidth = 0;
  Worklist constants;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_INTERNAL_NARROWINDEX_H
