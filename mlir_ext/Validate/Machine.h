//===- Machine.h - What the semantics of an op work with --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_MACHINE_H
#define MLIR_EXT_VALIDATE_MACHINE_H

#include "mlir_ext/Support/Wide.h"
#include "mlir_ext/Validate/Datum.h"

#include "mlir/IR/DialectRegistry.h"
#include "mlir/IR/Operation.h"

#include "llvm/Support/SaveAndRestore.h"
#include <functional>

namespace mlir::ext {
namespace detail {
struct RunState;
using ValueTable = DenseMap<Value, Datum>;
} // namespace detail

/// Two numbers on whose order the result of an op turns.
struct ComparedPair {
  detail::Wide lhs;
  detail::Wide rhs;
  /// Tells the pairs of one op apart.
  unsigned slot = 0;
  /// The bits in each of the two.
  unsigned width = 64;
  /// The op asks only whether the two are equal.
  bool isEquality = false;
};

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
  /// The same for a parallel loop, whose order the program does not fix. Points
  /// that `areThreads` race if one writes what another reads or writes.
  void forEachIndexInAnyOrder(ArrayRef<int64_t> sizes,
                              function_ref<void(ArrayRef<int64_t>)> visit,
                              bool areThreads = true);
  /// While the result lives, loads and stores race with no other such access.
  [[nodiscard]] llvm::SaveAndRestore<bool> setAtomic();
  /// Whether such a loop with several points is running.
  bool isInParallelLoop() const;
  /// While the result lives, it says whether float sums and products are part
  /// of a reduction whose order is open.
  [[nodiscard]] llvm::SaveAndRestore<bool> setReducing(bool isReducing);
  bool isReducing() const;

  /// Sets `result` from the operands of its op, element by element if they are
  /// vectors or tensors. `compute` sees poison too.
  void mapElements(Value result,
                   function_ref<Scalar(ArrayRef<Scalar>)> compute);

  /// Returns the operands of the terminator that leaves `region`.
  Data run(Region &region, ArrayRef<Datum> arguments);
  /// For a terminator: goes on in `successor`.
  void branch(Block *successor, ValueRange arguments);

  /// The op that `symbol` names as seen from `user`, or null.
  Operation *findSymbol(Operation *user, SymbolRefAttr symbol);
  /// Runs the body of a function in a frame of its own.
  Data call(Operation *function, ArrayRef<Datum> arguments);
  /// For a function without a body. Unless it is one of MLIR's runtime, such as
  /// `malloc`, the call is an effect, may write globals and the memrefs among
  /// `arguments`, and sets `results` to seeded values.
  void callExternal(StringRef name, ValueRange arguments, ValueRange results);
  /// The buffer of a `memref.global` or an `llvm.mlir.global`, which is made at
  /// its first use.
  Datum getGlobal(Operation *global);
  /// The function that the input was made for, and then what it may reach.
  ArrayRef<Operation *> getOriginalSymbols() const;

  /// The one `T` of this run, which starts as `T()`. An op keeps there what it
  /// tells other ops, such as the ids of a launch.
  template <typename T>
  T &getContext() {
    static char key;
    std::shared_ptr<void> &context = findContext(&key);
    if (!context)
      context = std::make_shared<T>();
    return *static_cast<T *>(context.get());
  }

  /// Something that the outside sees, such as a print. Two programs must have
  /// the same effects, with the same values, in the same order.
  void recordEffect(const Twine &name, ValueRange values);
  /// The effect of printing one number, or some text.
  void print(const Scalar &number, Type type);
  void print(StringRef text);
  size_t getNumEffects() const;
  /// Ends the program with one last effect, as a failed assertion does.
  void abort(const Twine &message);

  /// Stops the run as undefined unless `condition` holds. These return whether
  /// the run goes on. The reason should be a literal, such as "it divides by
  /// 0".
  bool require(bool condition, StringRef otherwise);
  /// The same, but it also tells the search for inputs what would have helped.
  bool requireEqual(int64_t actual, int64_t expected, StringRef otherwise);
  /// Has the search look for inputs on which the two are equal, or one apart.
  void noteComparison(const ComparedPair &pair);
  /// Says that upstream's lowering of this op goes wrong here, though MLIR
  /// defines it. The input then blames only versions that meet such a case too.
  void noteLoweringGap();
  /// Stops the run, and has the function reported as unchecked.
  void giveUp(const Twine &what);
  /// Stops the run, and takes its input to show nothing.
  void discardInput(const Twine &why);
  /// Counts steps towards the limit, and returns whether the run goes on.
  bool spend(int64_t numSteps);
  /// The same without counting, to stop at once an op that is sure to run out.
  bool canAfford(int64_t numSteps);
  bool isRunning() const;

  /// Whether this is the program before the rewrite. Where MLIR leaves open
  /// what is undefined, only that one is held to the stricter reading.
  bool isOriginal() const;
  /// For what the input does not say, such as the id of a GPU thread. Both
  /// programs get the same.
  uint64_t getSeed() const;
  int64_t getVScale() const;
  unsigned getIndexWidth() const;

  /// The bits in a scalar of `type`, or in an element of it.
  unsigned getWidth(Type type);
  /// The sizes of a type whose shape is static, with the run's `vscale`.
  Indices getSizes(ShapedType type) const;

private:
  friend struct detail::RunState;

  std::shared_ptr<void> &findContext(const void *key);

  detail::RunState &state;
};

/// Reads the operands of an op from the machine and sets all of its results.
/// It must not use the op's folder or patterns, which it is to judge.
using OpSemantics = std::function<void(Operation *, Machine &)>;

/// Semantics under this name get a function with attributes on its arguments,
/// once those are set.
inline constexpr StringLiteral kArgumentRanges = "llvm.range";

/// Tells the validator what the ops called `opName` do. The name must outlive
/// the context.
void addOpSemantics(DialectRegistry &registry, StringRef opName,
                    OpSemantics semantics);

/// The same for semantics that `addOpSemantics` can replace, as ours are. With
/// `covers`, `name` is a dialect, and they are for the ops that it accepts.
void addDefaultSemantics(DialectRegistry &registry, StringRef name,
                         OpSemantics semantics,
                         bool (*covers)(OperationName) = nullptr);

} // namespace mlir::ext

#endif // MLIR_EXT_VALIDATE_MACHINE_H
