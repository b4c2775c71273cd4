//===- Behavior.cpp - The validator, as the tests use it ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tests/support/Behavior.h"

#include "mlir_ext/Validate/Check/Baseline.h"

namespace mlir::ext::test {

static constexpr int64_t kMaxSteps = 1 << 19;

Comparison compareBehavior(Operation *before, Operation *after,
                           unsigned numInputs, uint64_t seed) {
  Comparison comparison;
  for (const Verdict &verdict :
       compareFunctions(before, after, {numInputs, seed, kMaxSteps})) {
    comparison.numRuns += verdict.numRuns;
    bool differs = verdict.kind == Verdict::Kind::Differs;
    if (differs || !verdict.unsupported.empty()) {
      comparison.difference = verdict.function + ": " + verdict.explanation;
      comparison.isUnsupported = !differs;
    } else if (verdict.kind == Verdict::Kind::Unchecked) {
      comparison.idleFunction = verdict.function;
    }
    if (differs)
      break;
  }
  return comparison;
}

unsigned forEachStep(Operation *module, unsigned numInputs, uint64_t seed,
                     function_ref<void(const Snapshot &)> visit) {
  detail::Baseline baseline(module, {numInputs, seed, kMaxSteps});
  return baseline.replay([&](Operation *op, const detail::ValueTable &values) {
    auto getNumber = [&](Value value) -> std::optional<int64_t> {
      Scalar scalar = values.lookup(value).scalar;
      return scalar.isPoison() ? std::nullopt : scalar.bits.trySExtValue();
    };
    auto getShape = [&](Value value) -> std::optional<SmallVector<int64_t>> {
      if (std::shared_ptr<const Array> array = values.lookup(value).array)
        return llvm::to_vector_of<int64_t>(array->sizes);
      return std::nullopt;
    };
    visit({op, getNumber, getShape});
  });
}

} // namespace mlir::ext::test
