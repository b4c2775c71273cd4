//===- Extent.h - The IR that a run works on --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_INTERNAL_EXTENT_H
#define MLIR_EXT_REWRITE_INTERNAL_EXTENT_H

#include "mlir_ext/Support/Fingerprint.h"

#include "mlir/IR/Operation.h"

namespace mlir::ext::detail {

/// The ops that a run may visit.
class Extent {
public:
  /// The ops that are in no block. It is also what is left of an extent once
  /// its root is erased.
  Extent() = default;

  static Extent inside(Region &region) { return {&region, nullptr, false}; }
  static Extent inside(Operation *op) { return {nullptr, op, false}; }
  static Extent including(Operation *op) { return {nullptr, op, true}; }

  bool hasRoot() const { return region || op; }
  /// Null unless the extent is that of a region.
  Region *getRegion() const { return region; }
  /// Null unless the extent is that of an op.
  Operation *getOp() const { return op; }
  bool includesOp() const { return isInclusive; }

  /// The op whose erasure takes the whole extent with it.
  Operation *getRoot() const { return region ? region->getParentOp() : op; }

  MutableArrayRef<Region> getRegions() const {
    if (region)
      return *region;
    return op ? op->getRegions() : MutableArrayRef<Region>();
  }

  Shape measure() const { return measureShape(getRegions(), op); }

private:
  Extent(Region *region, Operation *op, bool isInclusive)
      : region(region), op(op), isInclusive(isInclusive) {}

  Region *region = nullptr;
  Operation *op = nullptr;
  bool isInclusive = false;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_INTERNAL_EXTENT_H
