//===- Verification.cpp - Takes the calls of the verifier -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/TakeOver/Verification.h"

#include "mlir_ext/Upstream/TakeOver/Environment.h"

namespace mlir::ext::detail {

Verification::Verification()
    : isOn(isPartOn("MLIR_EXT_VERIFIER")),
      isChecked(isSwitchedOn("MLIR_EXT_CHECK_VERIFIER")) {}

Verification::Scope::Scope(Verification &owner, MLIRContext *context)
    : owner(owner),
      verifier(std::make_shared<Verifier>(context, owner.usesThreads)) {
  std::scoped_lock lock(owner.mutex);
  owner.verifiers.push_front(verifier);
}

Verification::Scope::~Scope() {
  std::scoped_lock lock(owner.mutex);
  owner.verifiers.remove(verifier);
}

std::shared_ptr<Verifier> Verification::findVerifier(MLIRContext *context) {
  std::scoped_lock lock(mutex);
  for (const std::shared_ptr<Verifier> &verifier : verifiers)
    if (verifier->getContext() == context)
      return verifier;
  return std::make_shared<Verifier>(context, usesThreads);
}

LogicalResult Verification::verify(Upstream upstream, Operation *op,
                                   bool isRecursive) {
  if (!isOn || op->getNumRegions() == 0 ||
      !findVerifier(op->getContext())->accepts(op, isRecursive))
    return upstream(op, isRecursive);
  if (!isChecked || succeeded(upstream(op, isRecursive)))
    return success();
  return emitError(op->getLoc(),
                   "mlir_ext's verifier accepts what upstream's rejects");
}

} // namespace mlir::ext::detail
