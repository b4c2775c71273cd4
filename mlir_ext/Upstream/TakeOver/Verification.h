//===- Verification.h - Takes the calls of the verifier ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_TAKEOVER_VERIFICATION_H
#define MLIR_EXT_UPSTREAM_TAKEOVER_VERIFICATION_H

#include "mlir_ext/IR/Verifier.h"

#include <mutex>

namespace mlir::ext::detail {

/// Finds the `Verifier` for each call of `mlir::verify`.
class Verification {
public:
  Verification();

  /// Gives `context` a new verifier, which its calls share from now on. Before
  /// a pipeline is the time, as that may attach interfaces, and no thread may
  /// be in a pass if it extends the context.
  void startPipeline(MLIRContext *context);

  using Upstream = LogicalResult (*)(Operation *, bool);
  LogicalResult verify(Upstream upstream, Operation *op, bool isRecursive);

  bool usesThreads = true;

private:
  std::shared_ptr<Verifier> findVerifier(MLIRContext *context);

  bool isOn;
  bool isChecked;
  std::mutex mutex;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_UPSTREAM_TAKEOVER_VERIFICATION_H
