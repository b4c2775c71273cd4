//===- Outcome.h - What can be seen of a run --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_INTERPRETER_OUTCOME_H
#define MLIR_EXT_VALIDATE_INTERPRETER_OUTCOME_H

#include "mlir_ext/Validate/Datum.h"

#include "mlir/IR/Types.h"

#include <optional>
#include <string>
#include <vector>

namespace mlir::ext::detail {

/// A value at one moment. No later store changes it.
struct Observation {
  /// Such as "result 0", for messages.
  std::string label;
  Type type;
  Datum datum;
};

struct Effect {
  std::string name;
  std::vector<Observation> values;
  /// Effects with one number other than 0 may come in any order.
  unsigned group = 0;
};

struct Outcome {
  enum class Ending : uint8_t {
    Returned,
    /// An assertion failed, which is the last effect.
    Aborted,
    Undefined,
    /// An arbitrary value decided what happens.
    Inconclusive,
    OutOfSteps,
    OutOfMemory,
    Unsupported
  };

  bool isDefined() const { return ending <= Ending::Aborted; }

  Ending ending = Ending::Returned;
  /// Why the run stopped, and at which op.
  std::string reason;
  StringRef opName;
  /// The run was undefined because the first number was not the second.
  std::optional<std::pair<int64_t, int64_t>> hint;

  std::vector<Effect> effects;
  std::vector<Observation> results;
  /// The final contents of the memref arguments, and of each global in use.
  std::vector<Observation> memory;

  int64_t numSteps = 0;
  int64_t largestArray = 0;
  /// Whether it ran iterations whose order is open.
  bool hadOpenOrder = false;
  /// Whether rounding could have changed some float by a good part of itself.
  bool hadWideError = false;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_INTERPRETER_OUTCOME_H
