//===- Verifier.h - A verifier that remembers -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_IR_VERIFIER_H
#define MLIR_EXT_IR_VERIFIER_H

#include "mlir/IR/Operation.h"

#include <memory>

namespace mlir::ext {
namespace detail {
struct VerifierMemory;
} // namespace detail

/// Has the results and the diagnostics of `mlir::verify`, and is faster the
/// more often it sees the same program. Any number of threads may use one.
///
/// docs/pipelines.md lists what it takes an op's verifier not to read.
/// It must not outlive its context. Make a new one after attaching an interface
/// to a dialect that is loaded already.
class Verifier {
public:
  /// With `usesThreads`, functions are spread over the context's threads.
  explicit Verifier(MLIRContext *context, bool usesThreads = true);
  ~Verifier();

  LogicalResult verify(Operation *op, bool verifyRecursively = true);

  /// True only if `mlir::verify` would succeed without a word. False means that
  /// it has to be asked. This reports nothing.
  bool accepts(Operation *op, bool verifyRecursively = true);

private:
  [[maybe_unused]] MLIRContext *context;
  std::unique_ptr<detail::VerifierMemory> memory;
};

} // namespace mlir::ext

#endif // MLIR_EXT_IR_VERIFIER_H
