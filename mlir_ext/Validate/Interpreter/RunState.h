//===- RunState.h - The inside of a machine ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_INTERPRETER_RUNSTATE_H
#define MLIR_EXT_VALIDATE_INTERPRETER_RUNSTATE_H

#include "mlir_ext/Validate/Interpreter/Input.h"
#include "mlir_ext/Validate/Interpreter/Outcome.h"
#include "mlir_ext/Validate/Interpreter/Program.h"
#include "mlir_ext/Validate/Interpreter/Races.h"
#include "mlir_ext/Validate/Interpreter/Signature.h"
#include "mlir_ext/Validate/Interpreter/Storage.h"
#include "mlir_ext/Validate/Interpreter/Trace.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringMap.h"

#include <deque>
#include <map>

namespace mlir::ext::detail {

/// The limits of one run, beside its steps. docs/validator.md states them.
inline constexpr int64_t kMaxWrittenScalars = int64_t{1} << 22;
inline constexpr int64_t kMaxArraySize = int64_t{1} << 40;
inline constexpr size_t kMaxArrayRank = 64;
inline constexpr unsigned kMaxDepth = 1000;

/// The memory of native code, for a run that calls some.
class NativeMemory {
public:
  virtual ~NativeMemory() = default;
  /// The contents are unspecified. Null if there is no room.
  virtual char *allocate(int64_t numBytes, uint64_t alignment) = 0;
  /// Whether the code has allocated this address, and not freed it.
  virtual bool isOnHeap(uint64_t address) const = 0;
};

struct RunOptions {
  int64_t maxSteps = 0;
  /// The original is held to what a rewrite may assume: an affine expression
  /// that leaves the index type at any step is poison, and the span of a loop
  /// with symbolic bounds fits in an index. A rewritten program is not.
  bool isOriginal = true;
  /// For iterations whose order is open: 0 is forwards, 1 backwards, and any
  /// other number a shuffle.
  unsigned order = 0;
  /// Called before each op.
  function_ref<void(Operation *, const ValueTable &)> visit = nullptr;
  /// Takes rounding to change no float by a good part of itself.
  bool capsErrors = false;
  /// If not null, it gets what the run comes across.
  Trace *trace = nullptr;
  /// Null if the function stands for itself.
  const Outside *outside = nullptr;
  /// Lead from the type that the input was made for to that of the function.
  ArrayRef<Binding> bindings = {};
  /// The original's, which have the sizes for out-parameters.
  ArrayRef<Observation> expectedResults = {};
};

struct RunState {
  RunState(Program &program, const Input &input, RunOptions options,
           unsigned indexWidth)
      : program(program), input(input), options(options),
        indexWidth(indexWidth) {}

  static RunState &of(Machine &machine) { return machine.state; }

  bool isRunning() const { return outcome.ending == Outcome::Ending::Returned; }
  /// Only the first reason to stop counts.
  void stop(Outcome::Ending ending, const Twine &reason);
  /// Whether `count` more steps fit. It stops the run if they do not.
  bool canAfford(int64_t count);
  bool spend(int64_t count) {
    // Any limit is far less, and sums of this cannot overflow.
    outcome.numSteps += std::min(count, int64_t{1} << 48);
    return outcome.numSteps <= options.maxSteps ? isRunning() : canAfford(1);
  }

  Program &program;
  const Input &input;
  RunOptions options;
  unsigned indexWidth;
  Outcome outcome;

  Operation *current = nullptr;
  /// The values of the function that is running.
  ValueTable values;
  /// The step at which the op whose region is about to run began.
  int64_t execution = 0;
  Block *successor = nullptr;
  unsigned depth = 0;

  Storage::Meter meter = std::make_shared<int64_t>();
  /// The buffers that end with an allocation scope.
  std::vector<std::shared_ptr<Storage>> stack;
  uint64_t numStorages = 0;
  /// The buffers whose addresses have been asked for.
  std::map<uint64_t, std::shared_ptr<Storage>> addresses;
  /// The addresses up to this one are of arguments.
  uint64_t lastArgumentAddress = 0;
  NativeMemory *nativeMemory = nullptr;
  /// Each is labelled with its name.
  llvm::MapVector<Operation *, Observation> globals;
  RaceDetector races;
  /// A function without a body is at work.
  bool isInCallee = false;
  /// What `getArray` returns for poison.
  std::deque<Array> placeholders;

  /// How often each function without a body has been called.
  llvm::StringMap<uint64_t> numCalls;
  uint64_t numExternalCalls = 0;

  /// The group of the effects in the parallel loop that is running, or 0.
  unsigned effectGroup = 0;
  unsigned numEffectGroups = 0;
  /// Float sums and products are now part of a reduction whose order is open.
  bool isReducing = false;

  /// See `Machine::getContext`.
  llvm::SmallDenseMap<const void *, std::shared_ptr<void>> contexts;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_INTERPRETER_RUNSTATE_H
