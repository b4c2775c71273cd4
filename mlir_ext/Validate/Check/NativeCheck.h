//===- NativeCheck.h - Compares runs of native code -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_CHECK_NATIVECHECK_H
#define MLIR_EXT_VALIDATE_CHECK_NATIVECHECK_H

#include "mlir_ext/Validate/Check/Coverage.h"
#include "mlir_ext/Validate/Check/Engine.h"
#include "mlir_ext/Validate/Check/Judge.h"

#include <set>

namespace mlir::ext::detail {

/// Holds versions against an original on the inputs that are too long for the
/// interpreter. Native code shows no poison, no race and no error bound, and it
/// comes from upstream's lowerings, so a difference needs a second opinion.
class NativeCheck {
public:
  struct Result {
    unsigned numRuns = 0;
    /// Why an input could not be compared.
    std::string obstacle;
    /// A difference was seen and not confirmed, so the runs prove nothing.
    bool isInDoubt = false;
    std::optional<std::pair<Input, Difference>> fault;
  };

  NativeCheck(const Version &original, const CompareOptions &options);

  /// Does nothing for an input that it has, or that is of no real size.
  void addInput(Input input);
  size_t getNumInputs() const { return tests.size(); }
  /// Forgets all inputs but the one of the last fault.
  void focus();
  bool hasRun(uint64_t pass) const { return passes.contains(pass); }

  /// `small` are inputs on which the interpreter has found the two to agree.
  Result check(const Version &version, ArrayRef<TestCase> small, Trace &trace);

private:
  NativeJob makeJob(const Version &version, ArrayRef<Input> inputs,
                    ArrayRef<const Outcome *> expected) const;
  void runOriginal();
  /// Gives the interpreter more steps than usual to find out, once.
  bool isUndefined(const Input &input);
  /// Why a difference on `test` may not be the version's fault, or "".
  std::string findDoubt(const Version &version, const TestCase &test,
                        const Outcome &after, ArrayRef<TestCase> small);

  const Version &original;
  const CompareOptions &options;
  Tolerance tolerance;
  /// The floats are so narrow that rounding may explain any difference.
  bool isCoarse = false;
  std::vector<TestCase> tests;
  size_t faulty = 0;
  /// The seeds of the inputs that `isUndefined` has seen.
  std::set<uint64_t> confirmed;
  Trace originalTrace;
  /// Those whose versions have run on all inputs.
  DenseSet<uint64_t> passes;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_CHECK_NATIVECHECK_H
