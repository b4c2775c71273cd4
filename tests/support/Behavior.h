//===- Behavior.h - The validator, as the tests use it ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_TESTS_SUPPORT_BEHAVIOR_H
#define MLIR_EXT_TESTS_SUPPORT_BEHAVIOR_H

#include "mlir/IR/Value.h"

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace mlir::ext::test {

struct Comparison {
  /// The runs on which the original was defined.
  unsigned numRuns = 0;
  /// What went wrong, and on which input; empty if nothing did.
  std::string difference;
  /// Whether that is only an op that cannot be executed.
  bool isUnsupported = false;
  /// A function that was undefined on every input, if there is one.
  std::string idleFunction;
};

/// Compares the functions of two modules of a `TestContext`, with limits that
/// keep a test quick.
Comparison compareBehavior(Operation *before, Operation *after,
                           unsigned numInputs = 24, uint64_t seed = 1);

/// The state of a run just before one op.
struct Snapshot {
  Operation *at;
  /// Signed; nothing for poison.
  std::function<std::optional<int64_t>(Value)> getNumber;
  std::function<std::optional<SmallVector<int64_t>>(Value)> getShape;
};

/// Runs each public function on seeded inputs, and calls `visit` before each op
/// (terminators too) of each run that turns out to be defined from start to
/// end. Returns the number of such runs.
unsigned forEachStep(Operation *module, unsigned numInputs, uint64_t seed,
                     function_ref<void(const Snapshot &)> visit);

} // namespace mlir::ext::test

#endif // MLIR_EXT_TESTS_SUPPORT_BEHAVIOR_H
