//===- IndexWidth.h - How many bits an index has ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SUPPORT_INDEXWIDTH_H
#define MLIR_EXT_SUPPORT_INDEXWIDTH_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/DenseMap.h"

namespace mlir::ext::detail {

/// Reads the width of `index` from the data layout, once for each region.
class IndexWidths {
public:
  /// The width in `region`, which is 64 if that is null.
  unsigned get(Region *region);

  void forget(Region *region) { widths.erase(region); }
  void clear() { widths.clear(); }

private:
  llvm::SmallDenseMap<Region *, unsigned, 8> widths;
};

/// The width of the indices that `op` takes and gives.
inline unsigned getIndexWidth(Operation *op) {
  return IndexWidths().get(op->getParentRegion());
}

/// The number that `value` holds, if it is a constant integer or a splat of
/// one. The attribute of an index has 64 bits, of which only the low ones may
/// count.
std::optional<APInt> getIntegerConstant(Value value);

/// The same for an `index`, which always fits.
inline std::optional<int64_t> getIndexConstant(Value index) {
  std::optional<APInt> constant = getIntegerConstant(index);
  return constant ? constant->trySExtValue() : std::nullopt;
}

} // namespace mlir::ext::detail

#endif // MLIR_EXT_SUPPORT_INDEXWIDTH_H
