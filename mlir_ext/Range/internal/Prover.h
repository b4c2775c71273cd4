//===- Prover.h - Facts about values, and proofs ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_RANGE_INTERNAL_PROVER_H
#define MLIR_EXT_RANGE_INTERNAL_PROVER_H

#include "mlir_ext/Range/RangeFacts.h"
#include "mlir_ext/Range/RangeProver.h"
#include "mlir_ext/Range/internal/Algebra.h"
#include "mlir_ext/Range/internal/Solver.h"

#include "llvm/ADT/StringMap.h"

#include <forward_list>

namespace mlir::ext::detail {

/// The width of an integer or index type that the prover handles, or 0.
unsigned getProvableWidth(Type type);

/// Turns values into linear forms and decides constraints on them. A fact about
/// a value holds wherever that value is used; a guard holds inside its region.
class Prover final : public RewriterBase::Listener {
public:
  explicit Prover(const RangeOptions &options = {}) : options(options) {}

  static Prover &of(RangeProver &prover) { return *prover.impl; }
  static Prover &of(RangeFacts &facts) { return facts.prover; }

  Quantity get(Value value);
  Quantity get(OpFoldResult value);
  Quantity get(AffineExpr expr, unsigned numDims, ValueRange operands);
  SmallVector<Quantity, 2> get(AffineMap map, ValueRange operands);
  Quantity getDimension(Value shaped, int64_t dimension);
  Quantity getParameter(StringRef name);

  /// Whether `rows` and `clauses` can hold when `at` runs. Feasible means only
  /// that the known facts allow it.
  Feasibility check(Operation *at, ArrayRef<Quantity> rows,
                    ArrayRef<Clause> clauses = {});
  bool refute(Operation *at, ArrayRef<Quantity> rows,
              ArrayRef<Clause> clauses = {}) {
    return check(at, rows, clauses) == Feasibility::Empty;
  }
  bool proveNonNegative(Operation *at, const Quantity &quantity) {
    return refute(at, -quantity - 1);
  }
  bool proveEqual(Operation *at, const Quantity &lhs, const Quantity &rhs) {
    return proveNonNegative(at, lhs - rhs) && proveNonNegative(at, rhs - lhs);
  }

  std::optional<Wide> getConstant(Operation *at, const Quantity &quantity);

  /// Whether `quantity` can reach both ends of its interval at `at`.
  bool fillsInterval(Operation *at, const Quantity &quantity);

  /// A value that no source knows and that `quantities` depend on, or null.
  Value findUndescribed(ArrayRef<Quantity> quantities);

  void forget(Value value);
  /// Keeps only the solved systems, which hold of any IR.
  void forgetIR();
  void notifyOperationErased(Operation *op) override;
  void notifyBlockErased(Block *block) override;

  const RangeOptions options;
  Algebra algebra;

  /// If set, takes the place of the attached sources and of value bounds.
  function_ref<bool(Value, ValueFacts &)> onlySource;

private:
  class Query;

  struct Guard {
    Clause clause;
    uint64_t support;
  };
  /// The guards of one region. Regions without any have no scope of their own.
  struct Scope {
    const Scope *parent;
    SmallVector<Guard, 0> guards;
    /// Of these guards and of those around them.
    uint64_t support;
  };
  struct Answer {
    Feasibility feasibility;
    Wide probeValue;
  };

  bool collectFacts(Value value, ValueFacts &facts);
  Quantity conclude(ValueFacts &facts, Interval range);
  const Scope *getScope(Operation *at);
  const Scope *buildScope(Region &region, const Scope *parent);

  llvm::SmallDenseMap<Value, Quantity, 8> values;
  DenseMap<Value, SmallVector<std::pair<int64_t, Quantity>, 0>> dimensions;
  llvm::StringMap<AtomId> parameters;
  DenseMap<Region *, const Scope *> scopes;
  std::forward_list<Scope> scopeStorage;
  /// By the system that was solved, so that nests of one shape share answers.
  llvm::StringMap<Answer> answers;
  unsigned depth = 0;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_RANGE_INTERNAL_PROVER_H
