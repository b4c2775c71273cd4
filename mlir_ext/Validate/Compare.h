//===- Compare.h - Executes IR before and after -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_COMPARE_H
#define MLIR_EXT_VALIDATE_COMPARE_H

#include "mlir/IR/Operation.h"

#include <string>
#include <vector>

namespace mlir::ext {

class NativeEngine;

struct CompareOptions {
  /// How many inputs to find on which a function is defined. One that is costly
  /// to run gets fewer, unless `needsAllInputs` is set.
  unsigned numInputs = 64;
  uint64_t seed = 1;
  /// The limit of one run. A step is an op, an iteration or an element.
  int64_t maxSteps = int64_t{1} << 20;
  /// Puts poison into some inputs, but never into an integer argument.
  bool poisonInputs = false;
  bool needsAllInputs = false;
  /// Tries no input in which memref arguments overlap.
  bool assumeNoAlias = false;
  /// Tries no float that is a NaN, infinite, or near the ends of its type, and
  /// compares no such result.
  bool finiteInputs = false;
  /// A float may be off by this share of its value, or of 1 if that is more.
  double tolerance = 0;
  /// Runs what is too long for the interpreter; see Native.h. It forks, so no
  /// other thread may be at work.
  const NativeEngine *engine = nullptr;
  /// The seconds for a run of native code, and for each stage of its compile.
  unsigned nativeTimeout = 60;
};

/// What the runs of one function have shown.
struct Verdict {
  enum class Kind : uint8_t { Agrees, Unchecked, Differs };

  Kind kind = Kind::Agrees;
  /// Such as "@kernels::@scale".
  std::string function;
  LocationAttr location;
  /// The inputs on which both versions ran.
  unsigned numRuns = 0;
  /// The input and both results, or why the function is unchecked.
  std::string explanation;
  /// The op or type that could not be executed, if that is the reason.
  std::string unsupported;
  /// Why there were fewer runs than `numInputs`, if there were.
  std::string shortfall = "";
};

/// Runs each function of `before` and its namesake in `after` on seeded inputs,
/// and checks that the second refines the first. Both must verify, and be in
/// one context that has semantics for their ops. A private function that is in
/// use is checked only through its users. A function is unchecked if code that
/// has changed was not seen to run.
std::vector<Verdict> compareFunctions(Operation *before, Operation *after,
                                      const CompareOptions &options = {});

} // namespace mlir::ext

#endif // MLIR_EXT_VALIDATE_COMPARE_H
