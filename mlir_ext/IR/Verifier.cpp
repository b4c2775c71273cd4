//===- Verifier.cpp - A verifier that remembers ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/IR/Verifier.h"

#include "mlir_ext/IR/internal/UnitCheck.h"
#include "mlir_ext/Support/Releases.h"

#include "mlir/IR/Verifier.h"

namespace mlir::ext {

/// Those in which upstream's verifier checks no more than `Survey` does.
static constexpr detail::Releases kVerifierReleases{21, 22};

Verifier::Verifier(MLIRContext *context, bool usesThreads)
    : context(context), memory(std::make_unique<detail::VerifierMemory>()) {
  memory->usesThreads = usesThreads;
}

Verifier::~Verifier() = default;

LogicalResult Verifier::verify(Operation *op, bool verifyRecursively) {
  return accepts(op, verifyRecursively) ? success()
                                        : mlir::verify(op, verifyRecursively);
}

bool Verifier::accepts(Operation *op, bool verifyRecursively) {
  assert(op->getContext() == context && "the op is in another context");
  return kVerifierReleases.includeThisOne() && detail::isIsolated(op) &&
         detail::acceptsUnit(*memory, op, verifyRecursively);
}

} // namespace mlir::ext
