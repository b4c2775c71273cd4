//===- InputSearch.h - Finds inputs that are defined ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_CHECK_INPUTSEARCH_H
#define MLIR_EXT_VALIDATE_CHECK_INPUTSEARCH_H

#include "mlir_ext/Support/Random.h"
#include "mlir_ext/Validate/Check/GuidedSearch.h"
#include "mlir_ext/Validate/Compare.h"
#include "mlir_ext/Validate/Interpreter/Input.h"
#include "mlir_ext/Validate/Interpreter/Outcome.h"

namespace mlir::ext::detail {

/// Most faults need each loop to run twice.
inline constexpr int64_t kTellingSize = 2;

/// Proposes inputs for one function. Most random inputs are undefined where
/// sizes must agree, so it also repairs an input by the hint that its run left,
/// and varies those that were defined.
class InputSearch {
public:
  /// `reachable` starts with the function.
  InputSearch(ArrayRef<Operation *> reachable, const CompareOptions &options);

  ArrayRef<Variable> getVariables() const { return variables; }
  /// The parameters of one bit.
  ArrayRef<size_t> getFlags() const { return flags; }
  /// Lower for an input that is more telling in a run that has no limit of
  /// steps.
  int64_t rankForRealSize(const Input &input) const;
  /// The least dynamic size of `input`, up to `kTellingSize`.
  int64_t getLeastSize(const Input &input) const;

  Input propose();
  /// The same sizes with integers and elements from all over their types, for a
  /// fault in plain arithmetic, which no comparison points to.
  Input scatter(Input input);
  /// Hears how the run of the last proposal ended.
  void learn(const Input &input, const Outcome &outcome);
  /// An input with these numbers, or nothing if their count is wrong.
  std::optional<Input> makeInput(ArrayRef<int64_t> numbers);

private:
  int64_t drawSize();
  int64_t drawInteger(unsigned width, bool isExtreme);
  int64_t draw(Parameter parameter, bool isExtreme);
  void drawRest(Input &input);
  void drawOverlaps(Input &input);
  Input drawUniform();
  Input moveToNextCorner(Input input);
  void fillWithNextCorner(Input &input);
  Input stretch(Input input);
  Input movePastConstant(Input input);
  Input repair(Input input, std::pair<int64_t, int64_t> hint);

  SmallVector<Parameter> parameters;
  std::shared_ptr<const Dictionary> dictionary;
  Random random;
  bool allowsPoison;
  bool isFinite;
  SmallVector<Variable> variables;
  SmallVector<size_t> flags;
  /// The arguments that may share their memory.
  SmallVector<size_t> mayOverlap;

  unsigned numProposals = 0;
  unsigned numCorners = 0;
  unsigned numFills = 0;
  unsigned numStretches = 0;
  std::vector<Input> defined;
  std::optional<Input> repaired;
  size_t numRepairsInARow = 0;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_CHECK_INPUTSEARCH_H
