//===- SliceHooks.h - Upstream's patterns on slices -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_INTERNAL_SLICEHOOKS_H
#define MLIR_EXT_UPSTREAM_INTERNAL_SLICEHOOKS_H

#include "mlir_ext/Upstream/Row.h"

namespace mlir::ext::detail {

/// The instances of the template `pattern` for the two ops that insert a slice.
inline std::vector<Hook> onInsertions(const std::string &pattern) {
  return {{"tensor.insert_slice", pattern + "<mlir::tensor::InsertSliceOp>"},
          {"tensor.parallel_insert_slice",
           pattern + "<mlir::tensor::ParallelInsertSliceOp>"}};
}

/// They make the constant offsets, sizes and strides of a slice static.
inline std::vector<Hook> getSliceConstantFolders() {
  return join({{{"tensor.extract_slice",
                 "mlir::OpWithOffsetSizesAndStridesConstantArgumentFolder<"
                 "mlir::tensor::ExtractSliceOp, SliceReturnTypeCanonicalizer, "
                 "SliceCanonicalizer>"}},
               onInsertions("InsertSliceOpConstantArgumentFolder")});
}

/// They fold a `tensor.cast` into a slice or an op with a destination.
inline std::vector<Hook> getTensorCastFolders() {
  return join({onInsertions("InsertSliceOpCastFolder"),
               onEach({"tensor.*", "linalg.*"}, "FoldTensorCastProducerOp"),
               {{"tensor.extract_slice", "ExtractSliceOpCastFolder"}}});
}

} // namespace mlir::ext::detail

#endif // MLIR_EXT_UPSTREAM_INTERNAL_SLICEHOOKS_H
