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
  /// What a callee finds in the globals that have been written.
  std::vector<Observation> globals;
  /// Effects with one number other than 0 may come in any order.
  unsigned group = 0;
};

/// What a run did with the heap, and whose memory its results are.
struct Ownership {
  /// For a result, beside the number of an argument.
  enum : int8_t { Fresh = -1, NoBuffer = -2, Global = -3, OtherResult = -4 };

  int64_t numAllocations = 0;
  int64_t numUnfreed = 0;
  /// Those of the unfreed buffers that are no results either.
  int64_t numLeaks = 0;
  SmallVector<int64_t, 1> results;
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
  bool isBeyondLimits() const {
    return ending == Ending::OutOfSteps || ending == Ending::OutOfMemory;
  }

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

  Ownership ownership;

  int64_t numSteps = 0;
  /// Of the tensors and vectors, which one step can fill or pass on.
  int64_t largestArray = 0;
  /// Whether it ran iterations whose order is open.
  bool hadOpenOrder = false;
  /// The op of the first access that raced with another thread's.
  Operation *racingOp = nullptr;
  /// See `Machine::noteLoweringGap`.
  bool hadLoweringGap = false;
  /// If not, every other input gives the same run.
  bool usedInput = false;
  /// Whether rounding could have changed some float by a good part of itself.
  bool hadWideError = false;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_INTERPRETER_OUTCOME_H
