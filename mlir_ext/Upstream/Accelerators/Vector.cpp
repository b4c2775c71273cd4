//===- Vector.cpp - Accelerators for vector -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/Accelerators/Accelerator.h"

namespace mlir::ext::detail {

Table accelerateVector() {
  std::vector<Prediction> predictions = {
      skipWithout(
          {{"arith.addi", "CanonicalizeContractAdd<mlir::arith::AddIOp>"},
           {"arith.addf", "CanonicalizeContractAdd<mlir::arith::AddFOp>"}},
          {Precondition::operandFrom("vector.contract")},
          "would find no contraction", "a sum of none"),
      skipWithout({{"tensor.insert_slice", "SwapExtractSliceOfTransferWrite"}},
                  {Precondition::operandFrom("tensor.extract_slice")},
                  "would find no slice", "an insertion of none"),
  };
  return makeAccelerators("vector", std::move(predictions));
}

} // namespace mlir::ext::detail
