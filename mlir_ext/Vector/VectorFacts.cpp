//===- VectorFacts.cpp - Scalars that come from vectors -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Vector/VectorFacts.h"

#include "mlir_ext/Range/RangeFacts.h"
#include "mlir_ext/Vector/Lanes.h"

namespace mlir::ext {

static void describeVScale(vector::VectorScaleOp, Value, ValueFacts &facts) {
  // LLVM states the range of vscale in 32 bits.
  constexpr int64_t largest = std::numeric_limits<uint32_t>::max();
  Quantity same = facts.getParameter(detail::kVScale);
  facts.addLowerBound(1);
  facts.addUpperBound(largest);
  facts.addLowerBound(same);
  facts.addUpperBound(same);
}

static void describeLane(vector::ExtractOp op, Value, ValueFacts &facts) {
  if (std::optional<detail::Lanes> lanes =
          detail::getLanes(facts, op, op->getOperand(0))) {
    facts.addLowerBound(lanes->least);
    facts.addUpperBound(lanes->greatest);
  }
}

void registerVectorRangeFacts(DialectRegistry &registry) {
  addValueRangeSource<vector::VectorScaleOp>(registry, describeVScale);
  addValueRangeSource<vector::ExtractOp>(registry, describeLane);
}

} // namespace mlir::ext
