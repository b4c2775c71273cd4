//===- RangeProver.cpp - Questions about integers -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/RangeProver.h"

#include "mlir_ext/Range/internal/Prover.h"

namespace mlir::ext {

RangeProver::RangeProver(const RangeOptions &options)
    : impl(std::make_unique<detail::Prover>(options)) {}

RangeProver::~RangeProver() = default;

bool RangeProver::proveLessOrEqual(Operation *at, OpFoldResult lhs,
                                   OpFoldResult rhs) {
  Quantity smaller = impl->get(lhs);
  return impl->proveNonNegative(at, impl->get(rhs) - smaller);
}

std::optional<int64_t> RangeProver::getConstant(Operation *at, Value value) {
  std::optional<detail::Wide> constant =
      impl->getConstant(at, impl->get(value));
  if (!constant || *constant != static_cast<int64_t>(*constant))
    return std::nullopt;
  return static_cast<int64_t>(*constant);
}

RewriterBase::Listener *RangeProver::getListener() { return impl.get(); }

} // namespace mlir::ext
