//===- Reference.h - A function and its inputs ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_CHECK_REFERENCE_H
#define MLIR_EXT_VALIDATE_CHECK_REFERENCE_H

#include "mlir_ext/Validate/Check/InputSearch.h"
#include "mlir_ext/Validate/Check/NativeCheck.h"

#include <set>

namespace mlir::ext::detail {

using StepVisitor = function_ref<void(Operation *, const ValueTable &)>;

/// A function and inputs on which it is defined, to hold later versions of it
/// against. The inputs grow in number, as each version brings comparisons of
/// its own.
class Reference {
public:
  /// The function must stay as it is, and outlive this.
  Reference(Program &program, Operation *function, const Boundary &boundary,
            const CompareOptions &options);

  /// All that can be said of a version that is the same, op for op.
  Verdict checkUnchanged();
  /// Checks what the pass with the number `pass` has left. It may be called for
  /// the passes in any order. Unless it `isThorough`, it looks for new inputs
  /// only at new comparisons, and does not measure coverage.
  Verdict check(Program &itsProgram, Operation *rewritten, uint64_t pass,
                bool isThorough);
  /// Whether the last check failed for a reason that no later one can get past.
  bool isLeftBehind() const { return isStale; }

  /// From now on, runs only the input on which the last check differed. Returns
  /// whether the version before that one has run on it.
  bool focus();
  /// Calls `visit` before each op of `rewritten`, on that input.
  void replayFault(Program &itsProgram, Operation *rewritten, uint64_t pass,
                   StepVisitor visit);
  /// The same for each defined run of the original, whose number it returns.
  unsigned replay(StepVisitor visit);

private:
  /// The state of one call of `check`.
  struct Session;

  void addListedInputs();
  /// Goes on until there are `count` inputs, or the budget is spent.
  void findInputs(size_t count);
  /// Runs the original. Fills in `test` and returns true if it is defined.
  bool runOriginal(TestCase &test, Outcome &outcome);
  void addLongInput(const Input &input);
  /// Whoever asks for few inputs is in a hurry, and gets less of each search.
  int64_t scale(int64_t effort) const;
  bool tryInput(const Input &input, int64_t maxSteps);
  /// Gives `version` its bindings. Returns false if there are none.
  bool bind(Version &version);

  /// These return false once a difference is found.
  bool runTest(Session &session, TestCase &test, Sample &sample);
  bool runKnownTests(Session &session);
  bool searchEdges(Session &session);
  bool runScattered(Session &session);
  bool runNatively(Session &session);
  /// Whether an input that met a limit has larger sizes than any that was
  /// compared.
  bool lacksSize(const Session &session) const;
  void chooseNativeInputs(Session &session);
  Verdict conclude(Session &session);

  CompareOptions options;
  Outside outside;
  Version original;
  InputSearch search;
  NativeCheck native;
  std::deque<TestCase> tests;
  /// By the pass that changed the type.
  std::map<uint64_t, Binding> bindings;

  std::string unsupported;
  /// Why the run that got furthest was not defined.
  std::string obstacle;
  int64_t furthest = -1;
  /// Inputs that met a limit, the most telling first.
  std::vector<Input> longInputs;
  bool hasTriedFullLimit = false;
  bool hasChosenLongInputs = false;
  bool hasLongListedInput = false;
  Trace unfinished;
  SearchMemory memory;
  bool hasSearched = false;
  /// The original has a run that uses no input, so there is no other.
  bool isClosed = false;
  /// Unlike the original, some version does use it.
  bool wasOpened = false;

  size_t numWanted;
  size_t numDrawn = 0;
  size_t numAttempts = 0;
  int64_t stepsKept = 0;
  int64_t stepsWasted = 0;
  /// What a run of a telling size was seen to need.
  int64_t leastLimit = 0;

  /// The passes whose versions have been compared.
  std::set<uint64_t> passes;
  uint64_t faultyPass = 0;
  bool isFaultNative = false;
  bool isFocused = false;
  bool isStale = false;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_CHECK_REFERENCE_H
