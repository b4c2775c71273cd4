//===- AMDGPU.cpp - Corrections for amdgpu --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Support/Attributes.h"
#include "mlir_ext/Upstream/Corrections/Correction.h"
#include "mlir_ext/Upstream/internal/Conditions.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::ext::detail {

static bool accessesOddBuffer(Operation *op) {
  return op->getName().getStringRef().starts_with("amdgpu.raw_buffer_") &&
         llvm::any_of(op->getOperandTypes(), [](Type type) {
           auto buffer = dyn_cast<MemRefType>(type);
           return buffer && (!buffer.getLayout().isIdentity() ||
                             !getElementTypeOrSelf(buffer.getElementType())
                                  .isSignlessIntOrIndexOrFloat());
         });
}

/// Upstream packs the first scale before it finds that it cannot the second.
static bool cannotPackBothScales(Operation *op) {
  auto canPack = [&](unsigned position, StringRef laneName) {
    auto insert = op->getOperand(position).getDefiningOp<vector::InsertOp>();
    auto extract =
        insert ? insert->getOperand(0).getDefiningOp<vector::ExtractOp>()
               : nullptr;
    if (!extract || isa<VectorType>(extract.getType()))
      return false;
    VectorType source = extract.getSourceVectorType();
    return !source.isScalable() && source.getNumElements() >= 4 &&
           llvm::all_of(extract.getStaticPosition(),
                        [](int64_t index) { return index >= 0; }) &&
           insert.getStaticPosition() ==
               ArrayRef(findAttr<IntegerAttr>(op, laneName).getInt());
  };
  return !canPack(3, "scalesIdxA") || !canPack(4, "scalesIdxB");
}

Table correctAMDGPU() {
  return makeCorrections(
      "amdgpu",
      {correct<accessesOddBuffer>(
           "amdgpu-strided-access-erased", {{"amdgpu.*", Hook::kAll}},
           "takes an access to a strided buffer to be out of bounds, or has no "
           "zero to give",
           "a buffer with a layout, or of elements that `arith` lacks"),
       correct<cannotPackBothScales>(
           "amdgpu-scale-from-other-lane",
           {{"amdgpu.scaled_mfma", "PackScales"}},
           "takes the inserted scale, whichever lane the op selects",
           "an op unless both scales are fixed lanes of fixed vectors")});
}

} // namespace mlir::ext::detail
