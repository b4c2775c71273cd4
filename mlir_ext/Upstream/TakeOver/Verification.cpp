//===- Verification.cpp - Takes the calls of the verifier -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/TakeOver/Verification.h"

#include "mlir_ext/Upstream/TakeOver/Environment.h"

#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/DialectInterface.h"

namespace mlir::ext::detail {

Verification::Verification()
    : isOn(isPartOn("MLIR_EXT_VERIFIER")),
      isChecked(isSwitchedOn("MLIR_EXT_CHECK_VERIFIER")) {}

namespace {
/// As an interface of the builtin dialect, it ends with its context.
struct SharedVerifier : DialectInterface::Base<SharedVerifier> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SharedVerifier)
  explicit SharedVerifier(Dialect *dialect) : Base(dialect) {}

  std::shared_ptr<Verifier> verifier;
};
} // namespace

void Verification::startPipeline(MLIRContext *context) {
  if (!isOn)
    return;
  std::scoped_lock lock(mutex);
  auto *builtin = context->getLoadedDialect<BuiltinDialect>();
  auto *shared = builtin->getRegisteredInterface<SharedVerifier>();
  (shared ? *shared : builtin->addInterface<SharedVerifier>()).verifier =
      std::make_shared<Verifier>(context, usesThreads);
}

std::shared_ptr<Verifier> Verification::findVerifier(MLIRContext *context) {
  std::scoped_lock lock(mutex);
  auto *shared = context->getLoadedDialect<BuiltinDialect>()
                     ->getRegisteredInterface<SharedVerifier>();
  return shared ? shared->verifier
                : std::make_shared<Verifier>(context, usesThreads);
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
