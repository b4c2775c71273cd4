//===- Interpreter.h - Runs IR before and after a rewrite ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_TESTS_SUPPORT_INTERPRETER_H
#define MLIR_EXT_TESTS_SUPPORT_INTERPRETER_H

#include <cstdint>
#include <string>

namespace mlir {
class Operation;
} // namespace mlir

namespace mlir::ext::test {

struct Comparison {
  /// The runs on which the original was defined.
  unsigned numRuns = 0;
  /// What went wrong, and on which input; empty if nothing did.
  std::string difference;
  /// A function that was undefined on every input, if there is one.
  std::string idleFunction;
};

/// Runs each public function of two modules on seeded inputs, and compares the
/// results, the memref arguments, and the calls to functions without a body.
///
/// No folder is involved. An input is skipped if the original is undefined on
/// it or runs too long. An op that is not covered counts as a difference. A
/// function may list more inputs: `attributes {inputs = [array<i64: 1, 2>]}`.
Comparison compareBehavior(Operation *before, Operation *after,
                           unsigned numInputs = 24, uint64_t seed = 1);

} // namespace mlir::ext::test

#endif // MLIR_EXT_TESTS_SUPPORT_INTERPRETER_H
