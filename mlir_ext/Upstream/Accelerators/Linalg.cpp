//===- Linalg.cpp - Accelerators for linalg -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/Accelerators/Accelerator.h"

namespace mlir::ext::detail {

Table accelerateLinalg() {
  std::vector<Prediction> predictions = {
      hasNoFolder({"linalg.yield"}),
      skipWithout(
          onEach({"linalg.batch_matmul", "linalg.generic", "linalg.matmul"}),
          {Precondition::operandFrom("memref.cast")}, "would find no cast",
          "an op on none"),
      skipWithout({{"linalg.*", "InferStaticShapeOfOperands"}},
                  {Precondition::dynamicShape()},
                  "would find no size to make static",
                  "an op on static shapes"),
  };
  return makeAccelerators("linalg", std::move(predictions));
}

} // namespace mlir::ext::detail
