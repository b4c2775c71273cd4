//===- ControlFlow.cpp - Accelerators for cf ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/Accelerators/Accelerator.h"

namespace mlir::ext::detail {

Table accelerateControlFlow() {
  std::vector<Prediction> predictions = {
      hasNoFolder({"cf.br", "cf.cond_br"}),
      skipWithout({{"cf.cond_br", "SimplifyConstCondBranchPred"}},
                  {Precondition::constantOperand()}, "would find no constant",
                  "a branch with none"),
  };
  return makeAccelerators("cf", std::move(predictions));
}

} // namespace mlir::ext::detail
