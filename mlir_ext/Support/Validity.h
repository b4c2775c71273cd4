//===- Validity.h - Verifies one op, in silence -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SUPPORT_VALIDITY_H
#define MLIR_EXT_SUPPORT_VALIDITY_H

#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Operation.h"
#include "llvm/Support/Threading.h"

namespace mlir::ext::detail {

/// Holds back the diagnostics of this thread. Others may have real errors to
/// report meanwhile.
class QuietScope {
public:
  explicit QuietScope(MLIRContext *context)
      : handler(context,
                [this, thread = llvm::get_threadid()](Diagnostic &said) {
                  if (llvm::get_threadid() != thread)
                    return failure();
                  if (firstMessage.empty())
                    firstMessage = said.str();
                  return success();
                }) {}

  const std::string &getFirstMessage() const { return firstMessage; }

private:
  std::string firstMessage;
  ScopedDiagnosticHandler handler;
};

/// Whether the verifier of `op` itself accepts it. It reports nothing.
inline bool passesOwnVerifier(Operation *op) {
  QuietScope quiet(op->getContext());
  return succeeded(op->getName().verifyInvariants(op)) &&
         succeeded(op->getName().verifyRegionInvariants(op));
}

} // namespace mlir::ext::detail

#endif // MLIR_EXT_SUPPORT_VALIDITY_H
