//===- Machine.h - What the semantics of an op work with --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_MACHINE_H
#define MLIR_EXT_VALIDATE_MACHINE_H

#include "mlir_ext/Validate/Datum.h"

#include "mlir/IR/DialectRegistry.h"
#include "mlir/IR/Operation.h"

#include <functional>

namespace mlir::ext {
namespace detail {
struct RunState;
using ValueTable = DenseMap<Value, Datum>;
} // namespace detail

/// One run of a function on one input.
///
/// A run stops at undefined behaviour, at a limit, or at something that it
/// cannot execute. The methods stay safe to call after that, and what they
/// return is ignored, so semantics need to check only before they divide or
/// index on their own.
class Machine {
public:
  explicit Machine(detail::RunState &state) : state(state) {}

  Datum get(Value value);
  Data get(ValueRange values);
  void set(Value value, Datum datum);
  void set(ValueRange values, ArrayRef<Datum> data);

  /// The signed value of something that decides a branch, a bound, a size or an
  /// address. Poison is undefined behaviour there.
  int64_t decide(const Scalar &scalar);
  int64_t getInteger(Value value);
  Indices getIntegers(ValueRange values);
  /// Fills the dynamic entries of `list` from `dynamic`.
  Indices getIntegers(ArrayRef<int64_t> list, ValueRange dynamic);
  /// Wraps `number` to the type of `value`.
  void setInteger(Value value, int64_t number);

  /// It has the rank of the value's type even if the run has stopped.
  const Array &getArray(Value value);
  Array allocate(ArrayRef<int64_t> sizes, const Scalar &fill = {});
  /// A new array whose elements are what `compute` gives for their indices.
  Array generate(ArrayRef<int64_t> sizes,
                 function_ref<Scalar(ArrayRef<int64_t>)> compute);
  Scalar load(const Array &array, ArrayRef<int64_t> indices);
  void store(const Array &array, ArrayRef<int64_t> indices, Scalar scalar);
  /// The last index runs fastest.
  void forEachIndex(ArrayRef<int64_t> sizes,
                    function_ref<void(ArrayRef<int64_t>)> visit);

  /// Sets `result` from the operands of its op, element by element if they are
  /// vectors or tensors. `compute` sees poison too.
  void mapElements(Value result,
                   function_ref<Scalar(ArrayRef<Scalar>)> compute);

  /// Returns the operands of the terminator that leaves `region`.
  Data run(Region &region, ArrayRef<Datum> arguments);
  /// For a terminator: goes on in `successor`.
  void branch(Block *successor, ValueRange arguments);

  /// Something that the outside sees, such as a print. Two programs must have
  /// the same effects, with the same values, in the same order.
  void recordEffect(const Twine &name, ValueRange values);

  /// Stops the run as undefined unless `condition` holds. These return whether
  /// the run goes on. The reason should be a literal, such as "it divides by
  /// 0".
  bool require(bool condition, StringRef otherwise);
  /// The same, but it also tells the search for inputs what would have helped.
  bool requireEqual(int64_t actual, int64_t expected, StringRef otherwise);
  /// Stops the run, and has the function reported as unchecked.
  void giveUp(const Twine &what);
  bool isRunning() const;

  /// The bits in a scalar of `type`, or in an element of it.
  unsigned getWidth(Type type);
  /// The sizes of a type whose shape is static, with the run's `vscale`.
  Indices getSizes(ShapedType type) const;

  /// For the semantics that come with mlir_ext.
  detail::RunState &state;
};

/// Reads the operands of an op from the machine and sets all of its results.
/// It must not use the op's folder or patterns, which it is to judge.
using OpSemantics = std::function<void(Operation *, Machine &)>;

/// Tells the validator what the ops called `opName` do. The name must outlive
/// the context. This takes the place of any semantics that come with mlir_ext.
void addOpSemantics(DialectRegistry &registry, StringRef opName,
                    OpSemantics semantics);

} // namespace mlir::ext

#endif // MLIR_EXT_VALIDATE_MACHINE_H
