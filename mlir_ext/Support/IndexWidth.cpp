//===- IndexWidth.cpp - How many bits an index has ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Support/IndexWidth.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"

namespace mlir::ext::detail {

unsigned IndexWidths::get(Region *region) {
  unsigned width = IndexType::kInternalStorageBitWidth;
  SmallVector<Region *, 8> climbed;
  for (; region && region->getParentOp(); region = region->getParentRegion()) {
    if (auto it = widths.find(region); it != widths.end()) {
      width = it->second;
      break;
    }
    climbed.push_back(region);
    Operation *holder = region->getParentOp();
    auto module = dyn_cast<ModuleOp>(holder);
    if (module ? static_cast<bool>(module.getDataLayoutSpec())
               : isa<DataLayoutOpInterface>(holder)) {
      width = DataLayout::closest(holder).getTypeSizeInBits(
          IndexType::get(holder->getContext()));
      break;
    }
  }
  // A layout may state any number, but no integer has less than one bit, and to
  // compute with millions of them would not end.
  width = std::clamp(width, 1U, 4096U);
  for (Region *inner : climbed)
    widths[inner] = width;
  return width;
}

std::optional<APInt> getIntegerConstant(Value value) {
  APInt constant;
  if (!matchPattern(value, m_ConstantInt(&constant)))
    return std::nullopt;
  if (!getElementTypeOrSelf(value).isIndex())
    return constant;
  return constant.sextOrTrunc(getIndexWidth(value.getDefiningOp()))
      .sextOrTrunc(constant.getBitWidth());
}

} // namespace mlir::ext::detail
