//===- Machine.h - The state of one interpreted run -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_TESTS_SUPPORT_MACHINE_H
#define MLIR_EXT_TESTS_SUPPORT_MACHINE_H

#include "tests/support/Interpreter.h"

#include "mlir/IR/AffineMap.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Operation.h"

#include <memory>
#include <vector>

namespace mlir::ext::test {

using Exact = __int128;

/// Sign-extended; nothing stands for poison.
using Number = std::optional<int64_t>;
using ExactNumber = std::optional<Exact>;
using Numbers = SmallVector<int64_t, 4>;
/// A number, or the sizes and then the elements of a buffer.
using Observation = SmallVector<Number, 1>;

struct Storage {
  std::vector<Number> elements;
  bool isFreed = false;
};

/// An integer, or a view of a buffer, or with neither, poison. A tensor or a
/// vector is a view that is never written.
struct Datum {
  // NOLINTNEXTLINE(google-explicit-constructor)
  Datum(Number number = std::nullopt) : number(number) {}
  /// The elements start as poison.
  static Datum allocate(ArrayRef<int64_t> shape);

  Number number;
  /// What an affine result lost by wrapping; see `Role::Rewritten`.
  Exact excess = 0;
  std::shared_ptr<Storage> storage;
  int64_t offset = 0;
  SmallVector<int64_t, 0> sizes, strides;
};
using Data = SmallVector<Datum, 2>;

/// Reads ops by name and attribute, so that it shares no code with a dialect.
class Machine {
public:
  enum class State : uint8_t { Running, Undefined, OutOfMemory, Unsupported };
  enum class Role : uint8_t {
    /// Is held to what rewrites may assume: an affine expression that leaves
    /// the index type at any step is poison, and a symbolic loop span fits.
    Original,
    /// May have reassociated affine expressions, or spread them over several
    /// ops, so that these compute with mathematical integers.
    Rewritten
  };

  Machine(Role role, unsigned indexWidth, int64_t steps,
          function_ref<void(const Snapshot &)> visit)
      : role(role), indexWidth(indexWidth), stepsLeft(steps), visit(visit) {}
  /// Picks the ids and sizes that `function` sees outside any `gpu.launch`.
  void chooseThread(Operation *function, uint64_t seed);
  /// Returns the operands of the terminator that leaves `region`.
  Data run(Region &region, const Data &arguments);
  void observe(const Datum &datum);
  unsigned getWidth(Type type) const {
    return type.isIndex() ? indexWidth : type.getIntOrFloatBitWidth();
  }

  State state = State::Running;
  std::string reason;
  std::vector<Observation> observations;

private:
  struct Axis {
    Exact lower, upper, step;
  };
  using Results = SmallVector<ExactNumber, 4>;

  bool isRunning() const { return state == State::Running; }
  bool require(bool condition, StringRef otherwise,
               State failure = State::Undefined);
  /// Counts a step, shows the state to the visitor, and says whether to go on.
  bool step(Operation *op);
  Data get(ValueRange operands);
  /// These are for the uses that poison makes undefined.
  Exact decide(ExactNumber number);
  int64_t number(Value value);
  Numbers numbers(ValueRange operands);
  void define(ValueRange names, const Data &data);
  void defineNumber(Value name, ExactNumber value);
  static ValueRange segment(Operation *op, unsigned position);
  /// Fills the dynamic entries of the static list `name` from `dynamic`.
  Numbers mix(Operation *op, StringRef name, ValueRange dynamic);

  Results getAffineInputs(ValueRange operands);
  ExactNumber evaluate(AffineExpr expr, unsigned numDims,
                       ArrayRef<ExactNumber> inputs);
  /// Applies the map `name` to the front of `operands`, and drops those.
  Results consume(Operation *op, StringRef name, ValueRange &operands);
  Numbers consumeIndices(Operation *op, StringRef name, ValueRange &operands);

  // Each returns whether it knows the op.
  bool runArith(Operation *op, StringRef name);
  bool runAffineScalar(Operation *op, StringRef name);
  bool runControl(Operation *op, StringRef name);
  bool runMemory(Operation *op, StringRef name);
  bool runShaped(Operation *op, StringRef name);

  /// The result before it wraps.
  ExactNumber computeBinary(StringRef name, unsigned width, ExactNumber left,
                            ExactNumber right);
  void runSelect(Operation *op);
  void runLinearize(Operation *op);

  Block *branch(Operation *terminator);
  Axis makeAxis(ArrayRef<ExactNumber> lower, ArrayRef<ExactNumber> upper,
                Exact step, ValueRange boundOperands);
  void forEachPoint(ArrayRef<Axis> axes, function_ref<void(Data)> body,
                    const Data &prefix = {});
  void runLoop(Operation *op, Axis axis, ValueRange inits);
  void runAffineParallel(Operation *op);
  void runSCFParallel(Operation *op);
  void runForall(Operation *op);
  void runLaunch(Operation *op);
  void runWhile(Operation *op);
  void runCall(Operation *op);
  bool isInSet(Operation *op);

  Datum allocate(ArrayRef<int64_t> shape);
  Datum allocate(Operation *op);
  Datum clone(const Datum &view);
  Number &locate(const Datum &view, ArrayRef<int64_t> indices);
  Datum slice(Operation *op, const Datum &source, unsigned firstSegment,
              Type result);
  Datum reshape(Operation *op, const Datum &source, bool expands);
  void copy(const Datum &from, const Datum &to);
  /// Fills `tensor` by the region of `op`, except for the elements that `keeps`
  /// names.
  void generate(Operation *op, const Datum &tensor,
                function_ref<bool(ArrayRef<int64_t>)> keeps);
  void runDma(Operation *op);
  void runGeneric(Operation *op);

  Role role;
  unsigned indexWidth;
  int64_t stepsLeft;
  function_ref<void(const Snapshot &)> visit;
  DenseMap<Value, Datum> values;
  /// The block ids, thread ids, grid sizes and block sizes of the launch.
  Data launch;
  /// The iteration of the innermost `linalg.generic`.
  Numbers iteration;
  std::vector<std::shared_ptr<Storage>> stack;
  Number nowhere;
};

/// From the data layout of the closest op around `op` that states one.
unsigned getIndexWidth(Operation *op);

/// Calls `visit` with the indices of each element, the last one fastest.
void forEachIndex(ArrayRef<int64_t> sizes,
                  function_ref<void(ArrayRef<int64_t>)> visit);

inline Exact asUnsigned(Exact value, unsigned width) {
  return value & ((Exact{1} << width) - 1);
}

inline int64_t wrap(Exact value, unsigned width) {
  Exact half = Exact{1} << (width - 1);
  return static_cast<int64_t>((asUnsigned(value, width) ^ half) - half);
}

} // namespace mlir::ext::test

#endif // MLIR_EXT_TESTS_SUPPORT_MACHINE_H
