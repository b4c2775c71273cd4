//===- Machine.h - The state of one interpreted run -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_TESTS_SUPPORT_MACHINE_H
#define MLIR_EXT_TESTS_SUPPORT_MACHINE_H

#include "mlir/IR/AffineMap.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Operation.h"

#include <memory>
#include <vector>

namespace mlir::ext::test {

using Exact = __int128;

/// Elements are unset until stored, and gone once freed.
using Storage = std::vector<std::optional<int64_t>>;

/// An integer, sign-extended, or a view of a buffer. A tensor is a view that
/// is never written.
struct Datum {
  // NOLINTNEXTLINE(google-explicit-constructor)
  Datum(std::optional<int64_t> number = std::nullopt) : number(number) {}
  static Datum allocate(ArrayRef<int64_t> shape);

  /// Unset if it was loaded from uninitialized memory.
  std::optional<int64_t> number;
  std::shared_ptr<Storage> storage;
  int64_t offset = 0;
  SmallVector<int64_t, 0> sizes, strides;
};
using Data = SmallVector<Datum, 2>;
using Numbers = SmallVector<int64_t, 4>;

/// Reads ops by name and attribute, so that it shares no code with a dialect.
class Machine {
public:
  enum class State : uint8_t { Running, Undefined, Unsupported };

  explicit Machine(int64_t steps) : stepsLeft(steps) {}
  /// Returns the operands of the terminator that leaves `region`.
  Data run(Region &region, const Data &arguments);
  void observe(const Datum &datum);

  State state = State::Running;
  std::string reason;
  std::vector<std::optional<int64_t>> observations;

private:
  struct Axis {
    Exact lower, upper, step;
  };

  bool isRunning() const { return state == State::Running; }
  bool require(bool condition, StringRef otherwise);
  Data get(ValueRange operands);
  int64_t number(Value value);
  Numbers numbers(ValueRange operands);
  void define(ValueRange names, const Data &data);
  void defineNumber(Operation *op, Exact value);
  static ValueRange segment(Operation *op, unsigned position);
  /// Fills the dynamic entries of the static list `name` from `dynamic`.
  Numbers mix(Operation *op, StringRef name, ValueRange dynamic);
  int64_t evaluate(AffineExpr expr, unsigned numDims, ArrayRef<int64_t> inputs);
  /// Applies the map `name` to the front of `operands`, and drops those.
  Numbers consume(Operation *op, StringRef name, ValueRange &operands);

  // Each returns whether it knows the op.
  bool runArith(Operation *op, StringRef name);
  bool runAffineScalar(Operation *op, StringRef name);
  bool runControl(Operation *op, StringRef name);
  bool runMemory(Operation *op, StringRef name);

  Exact computeBinary(StringRef name, unsigned width, Exact lhs, Exact rhs);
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

  std::optional<int64_t> &locate(const Datum &view, ArrayRef<int64_t> indices);
  Datum slice(Operation *op, const Datum &source, unsigned firstSegment,
              Type result);
  void copy(const Datum &from, const Datum &to);
  void runDma(Operation *op);

  DenseMap<Value, Datum> values;
  int64_t stepsLeft;
  /// The block ids, thread ids, grid sizes and block sizes of the launch.
  Data launch;
  std::optional<int64_t> nowhere;
};

inline unsigned getWidth(Type type) {
  return type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
}

inline Exact asUnsigned(Exact value, unsigned width) {
  return value & ((Exact{1} << width) - 1);
}

inline int64_t wrap(Exact value, unsigned width) {
  Exact half = Exact{1} << (width - 1);
  return static_cast<int64_t>((asUnsigned(value, width) ^ half) - half);
}

} // namespace mlir::ext::test

#endif // MLIR_EXT_TESTS_SUPPORT_MACHINE_H
