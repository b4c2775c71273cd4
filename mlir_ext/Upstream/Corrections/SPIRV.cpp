//===- SPIRV.cpp - Corrections for spirv ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Support/Attributes.h"
#include "mlir_ext/Upstream/Corrections/Correction.h"
#include "mlir_ext/Upstream/internal/Conditions.h"

namespace mlir::ext::detail {

static bool takesZero(Operation *op) {
  auto dense =
      dyn_cast_if_present<DenseIntElementsAttr>(getConstant(op->getOperand(1)));
  if (dense && !dense.isSplat())
    return llvm::any_of(dense, std::mem_fn(&APInt::isZero));
  return matchPattern(op->getOperand(1), m_Zero());
}

static bool misreadsConstant(Attribute value, ArrayRef<Attribute> indices) {
  for (; value && !indices.empty(); indices.consume_front()) {
    uint64_t index =
        cast<IntegerAttr>(indices.front()).getValue().getZExtValue();
    if (auto elements = dyn_cast<ElementsAttr>(value))
      return indices.size() != 1 || isOpaque(value) ||
             index >= static_cast<uint64_t>(elements.size());
    auto list = dyn_cast<ArrayAttr>(value);
    if (list && index >= list.size())
      return true;
    value = list ? list[index] : Attribute();
  }
  return false;
}

static bool extractsWrongPart(Operation *op) {
  ArrayRef<Attribute> wanted = findAttr<ArrayAttr>(op, "indices").getValue();
  if (misreadsConstant(getConstant(op->getOperand(0)), wanted))
    return true;
  // In a graph region, a chain can be a cycle.
  SmallPtrSet<Operation *, 8> seen;
  for (Operation *insert = getProducer(op, 0, "spirv.CompositeInsert");
       insert && seen.insert(insert).second;
       insert = getProducer(insert, 1, "spirv.CompositeInsert")) {
    ArrayRef<Attribute> set = findAttr<ArrayAttr>(insert, "indices").getValue();
    if (set.take_front(wanted.size()) == wanted.take_front(set.size()))
      return set.size() != wanted.size();
  }
  return false;
}

static bool isWrappedInConstant(Operation *op) {
  return isNamed(op->getParentOp(), "spirv.SpecConstantOperation");
}

static bool passesValues(Operation *op) {
  return op->getNumResults() != 0 ||
         llvm::any_of(op->getRegion(0),
                      [](Block &block) { return !block.args_empty(); });
}

Table correctSPIRV() {
  return makeCorrections(
      "spirv",
      {correct<takesZero>("spirv-second-operand-is-zero",
                          {{"spirv.IAddCarry", "IAddCarryFold"},
                           {"spirv.UMod", "UModSimplification"}},
                          "swaps a sum with its carry, or divides by zero",
                          "an op on a zero"),
       correct<extractsWrongPart>(
           "spirv-extract-wrong-part", {{"spirv.CompositeExtract"}},
           "looks past an insertion that overlaps, or at only one index",
           "such an extraction"),
       correct<isWrappedInConstant>(
           "spirv-fold-inside-constant", {{"spirv.*"}, {"spirv.*", Hook::kAll}},
           "replaces the one op that a specialization constant must hold",
           "such an op"),
       correct<passesValues>(
           "spirv-selection-passes-values",
           {{"spirv.mlir.selection", "ConvertSelectionOpToSelect"}},
           "erases values that are in use",
           "a selection with results or block arguments")});
}

} // namespace mlir::ext::detail
