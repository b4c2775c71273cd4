//===- Layouts.h - Casts between layouts ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SUPPORT_LAYOUTS_H
#define MLIR_EXT_SUPPORT_LAYOUTS_H

#include "mlir/IR/BuiltinTypes.h"

namespace mlir::ext::detail {

/// Whether the memref type `to` states a stride or an offset that `from` does
/// not, so that a cast could be wrong.
inline bool promisesMoreOfLayout(Type from, Type to) {
  auto source = dyn_cast<MemRefType>(from);
  auto result = dyn_cast<MemRefType>(to);
  if (!result || from == to)
    return false;
  SmallVector<int64_t> known, promised;
  int64_t knownOffset = 0, promisedOffset = 0;
  if (!source || failed(source.getStridesAndOffset(known, knownOffset)) ||
      failed(result.getStridesAndOffset(promised, promisedOffset)))
    return true;
  known.push_back(knownOffset);
  promised.push_back(promisedOffset);
  return !llvm::all_of_zip(known, promised, [](int64_t has, int64_t wanted) {
    return has == wanted || ShapedType::isDynamic(wanted);
  });
}

} // namespace mlir::ext::detail

#endif // MLIR_EXT_SUPPORT_LAYOUTS_H
