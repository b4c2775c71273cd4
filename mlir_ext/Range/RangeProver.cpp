//===- RangeProver.cpp - Questions about integers -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/RangeProver.h"

#include "mlir_ext/Range/internal/Prover.h"

namespace mlir::ext {

RangeProver::RangeProver(std::unique_ptr<detail::Prover> impl)
    : RangeQueries(*impl), impl(std::move(impl)) {}

RangeProver::RangeProver(const RangeOptions &options)
    : RangeProver(options, nullptr) {}

RangeProver::RangeProver(const RangeOptions &options, SoleSource source)
    : RangeProver(
          std::make_unique<detail::Prover>(options, std::move(source))) {}

RangeProver::~RangeProver() = default;

bool RangeProver::proveLessOrEqual(Operation *at, OpFoldResult lhs,
                                   OpFoldResult rhs) {
  Quantity smaller = get(lhs);
  return proveLessOrEqual(at, smaller, get(rhs));
}

std::optional<int64_t> RangeProver::getConstant(Operation *at, Value value) {
  return getConstant(at, get(value));
}

RewriterBase::Listener *RangeProver::getListener() { return impl.get(); }

void RangeProver::invalidate(Operation *op) { impl->forgetDependents(op); }

void RangeProver::invalidateWithin(Operation *op) { impl->forgetWithin(op); }

void RangeProver::invalidate(Value value) { impl->forget(value); }

void RangeProver::clear() { impl->forgetIR(); }

} // namespace mlir::ext
