//===- Reference.h - The behaviour of one function --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_CHECK_REFERENCE_H
#define MLIR_EXT_VALIDATE_CHECK_REFERENCE_H

#include "mlir_ext/Validate/Check/InputSearch.h"
#include "mlir_ext/Validate/Check/Refinement.h"
#include "mlir_ext/Validate/Compare.h"
#include "mlir_ext/Validate/Interpreter/Program.h"

namespace mlir::ext::detail {

/// A function and inputs on which it is defined, to hold later versions of it
/// against.
class Reference {
public:
  /// The function must stay as it is, and outlive this.
  Reference(Program &program, Operation *function,
            const CompareOptions &options);

  /// All that can be said of a version that is the same, op for op.
  Verdict checkUnchanged();
  /// `rewritten` has the function's type.
  Verdict check(Program &itsProgram, Operation *rewritten);

  /// Calls `visit` before each op of each run that is defined to its end, and
  /// returns the number of such runs.
  unsigned replay(function_ref<void(Operation *, const ValueTable &)> visit);

private:
  struct TestCase {
    Input input;
    int64_t maxSteps;
    /// Kept only if it is small.
    std::optional<Outcome> outcome;
  };
  enum class Judgement : uint8_t {
    Agrees,
    /// Floats are far apart, though rounding could explain it.
    AgreesLoosely,
    Differs,
    Skipped
  };

  /// Goes on until there are `count` trials, or the budget is spent.
  void findInputs(size_t count);
  void tryInput(const Input &input, int64_t maxSteps);
  Outcome runOriginal(const Input &input, int64_t maxSteps,
                      bool isReversed = false);
  /// Says in `difference` what differs, or why the test is skipped.
  Judgement judge(const TestCase &test, Program &itsProgram,
                  Operation *rewritten, Difference &difference);
  /// A function without a body that only the rewritten version calls, or "".
  std::string findNewCallee(ArrayRef<Operation *> itsReachable) const;
  TestCase shrink(TestCase test, Program &itsProgram, Operation *rewritten,
                  Difference &difference);
  std::string explain(const Input &input, const Difference &difference);
  Verdict makeVerdict(unsigned numRuns, const std::string &missing,
                      const std::string &whyNoRuns) const;

  Program &program;
  Operation *function;
  CompareOptions options;
  SmallVector<Operation *> reachable;
  InputSearch search;

  std::vector<TestCase> tests;
  std::string unsupported;
  /// Why the run that got furthest was not defined.
  std::string obstacle;
  int64_t furthest = -1;
  /// An input that ran out of steps below the full limit.
  std::optional<Input> longInput;
  unsigned numAttempts = 0;
  int64_t stepsSpent = 0;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_CHECK_REFERENCE_H
