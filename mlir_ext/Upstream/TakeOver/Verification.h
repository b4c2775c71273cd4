//===- Verification.h - Takes the calls of the verifier ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_TAKEOVER_VERIFICATION_H
#define MLIR_EXT_UPSTREAM_TAKEOVER_VERIFICATION_H

#include "mlir_ext/IR/Verifier.h"

#include <list>
#include <mutex>

namespace mlir::ext::detail {

/// Finds the `Verifier` for each call of `mlir::verify`. Nothing tells us when
/// a context ends, so one lives only for as long as a pipeline runs.
class Verification {
public:
  Verification();

  /// For its lifetime, the calls for `context` share one verifier.
  class Scope {
  public:
    Scope(Verification &owner, MLIRContext *context);
    ~Scope();

  private:
    Verification &owner;
    std::shared_ptr<Verifier> verifier;
  };

  using Upstream = LogicalResult (*)(Operation *, bool);
  LogicalResult verify(Upstream upstream, Operation *op, bool isRecursive);

  bool usesThreads = true;

private:
  std::shared_ptr<Verifier> findVerifier(MLIRContext *context);

  bool isOn;
  bool isChecked;
  std::mutex mutex;
  /// The newest comes first.
  std::list<std::shared_ptr<Verifier>> verifiers;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_UPSTREAM_TAKEOVER_VERIFICATION_H
