//===- InputSearch.h - Finds inputs that are defined ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_CHECK_INPUTSEARCH_H
#define MLIR_EXT_VALIDATE_CHECK_INPUTSEARCH_H

#include "mlir_ext/Support/Random.h"
#include "mlir_ext/Validate/Interpreter/Input.h"
#include "mlir_ext/Validate/Interpreter/Outcome.h"

namespace mlir::ext::detail {

/// Proposes inputs for one function. Most random inputs are undefined where
/// sizes must agree, so it also repairs an input by the hint that its run left,
/// and varies those that were defined.
class InputSearch {
public:
  InputSearch(SmallVector<Parameter> parameters, Dictionary dictionary,
              uint64_t seed, bool allowsPoison);

  Input propose();
  /// Hears how the run of the last proposal ended.
  void learn(const Input &input, const Outcome &outcome);
  /// An input with these numbers, or nothing if their count is wrong.
  std::optional<Input> makeInput(ArrayRef<int64_t> numbers);

private:
  int64_t drawSize();
  int64_t drawInteger(unsigned width, bool isExtreme);
  int64_t draw(Parameter parameter, bool isExtreme);
  void drawRest(Input &input);
  Input drawUniform();
  Input moveToNextCorner(Input input);
  Input movePastConstant(Input input);
  Input repair(Input input, std::pair<int64_t, int64_t> hint);

  SmallVector<Parameter> parameters;
  std::shared_ptr<const Dictionary> dictionary;
  Random random;
  bool allowsPoison;

  unsigned numProposals = 0;
  unsigned numCorners = 0;
  std::vector<Input> defined;
  std::optional<Input> repaired;
  size_t numRepairsInARow = 0;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_CHECK_INPUTSEARCH_H
