//===- Prover.h - Facts about values, and proofs ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_RANGE_INTERNAL_PROVER_H
#define MLIR_EXT_RANGE_INTERNAL_PROVER_H

#include "mlir_ext/Range/RangeFacts.h"
#include "mlir_ext/Range/RangeProver.h"
#include "mlir_ext/Range/internal/Description.h"
#include "mlir_ext/Range/internal/Solver.h"
#include "mlir_ext/Support/DialectTable.h"
#include "mlir_ext/Support/IndexWidth.h"

#include "llvm/ADT/StringMap.h"

#include "mlir/IR/Dominance.h"
#include <forward_list>

namespace mlir::ext::detail {

struct QuantityAccess {
  static Quantity wrap(LinearForm form) {
    return {std::move(form), Quantity::FromForm()};
  }
  static const LinearForm &unwrap(const Quantity &quantity) {
    return quantity.form;
  }
};

inline Quantity toQuantity(LinearForm form) {
  return QuantityAccess::wrap(std::move(form));
}
inline const LinearForm &toForm(const Quantity &quantity) {
  return QuantityAccess::unwrap(quantity);
}
inline SmallVector<LinearForm, 4> toForms(ArrayRef<Quantity> quantities) {
  return llvm::map_to_vector<4>(quantities, toForm);
}

/// The op that `value` is a result or a block argument of, or null.
inline Operation *getOwner(Value value) {
  Operation *op = value.getDefiningOp();
  return op ? op : value.getParentBlock()->getParentOp();
}

inline ArrayRef<RangeSource> getSources(Operation *op) {
  return op ? DialectTable<RangeSource>::find(op->getName())
            : ArrayRef<RangeSource>();
}

/// What stands behind a `RangeProver`. It turns values into linear forms
/// (ProverFacts.cpp), finds what holds at an op (ProverScopes.cpp), and decides
/// constraints on those (ProverQueries.cpp).
///
/// Each fact is recorded with its place, which the prover works out and no
/// source states: a `Place` for those of a value, and a `Scope` for guards.
/// `Query::mayUse` alone decides whether a question is asked within it.
class Prover final : public RewriterBase::Listener {
public:
  explicit Prover(const RangeOptions &options,
                  RangeProver::SoleSource soleSource = nullptr)
      : options(options), soleSource(std::move(soleSource)) {}

  static Prover &of(RangeQueries &queries) { return queries.prover; }

  const RangeOptions &getOptions() const { return options; }
  Algebra &getAlgebra() { return algebra; }

  unsigned getIndexWidth(Region *region) { return indexWidths.get(region); }
  /// The width of an integer or index that the prover handles, or 0.
  unsigned getWidth(Value value);

  LinearForm get(Value value);
  LinearForm get(OpFoldResult value);
  LinearForm get(AffineExpr expr, unsigned numDims, ValueRange operands);
  SmallVector<LinearForm, 2> get(AffineMap map, ValueRange operands);
  LinearForm getDimension(Value shaped, int64_t dimension);
  LinearForm getParameter(StringRef name);

  /// Whether `rows` and `clauses` can hold when `at` runs. Feasible means only
  /// that the known facts allow it.
  Feasibility check(Operation *at, ArrayRef<LinearForm> rows,
                    ArrayRef<Clause> clauses = {});
  bool refute(Operation *at, ArrayRef<LinearForm> rows,
              ArrayRef<Clause> clauses = {}) {
    return check(at, rows, clauses) == Feasibility::Empty;
  }
  bool proveNonNegative(Operation *at, const LinearForm &form) {
    return refute(at, -form - 1);
  }
  bool proveEqual(Operation *at, const LinearForm &lhs, const LinearForm &rhs) {
    return proveNonNegative(at, lhs - rhs) && proveNonNegative(at, rhs - lhs);
  }

  std::optional<Wide> getConstant(Operation *at, const LinearForm &form);
  WideInterval getTightInterval(Operation *at, const LinearForm &form);

  /// Whether nothing but their intervals is known of the atoms of `form` at
  /// `at`. It then reaches both ends of its own, and the solver is not needed.
  bool reachesBothEnds(Operation *at, const LinearForm &form);

  /// The value of `probe` at some solution of `rows` and the known facts.
  std::optional<Wide> findSample(Operation *at, ArrayRef<LinearForm> rows,
                                 const LinearForm &probe);
  /// The atoms that `forms` depend on, the nearest first.
  SmallVector<AtomId> findAtoms(Operation *at, ArrayRef<LinearForm> forms);
  bool leavesAssumption(Operation *op);

  void forget(Value value);
  void forgetWithin(Operation *op);
  void forgetDependents(Operation *op);
  /// Keeps only the solved systems, which hold of any IR.
  void forgetIR();

  void notifyOperationInserted(Operation *op,
                               OpBuilder::InsertPoint previous) override;
  void notifyOperationErased(Operation *op) override;
  void notifyBlockInserted(Block *block, Region *previous,
                           Region::iterator) override;
  void notifyBlockErased(Block *block) override;

private:
  class Query;

  struct Guard {
    Clause clause;
    uint64_t support;
  };
  /// The guards of one region, assumption or edge, if it has any.
  struct Scope {
    const Scope *parent;
    SmallVector<Guard, 0> guards;
    /// Of these guards and of those around them.
    uint64_t support;
    /// The regions of the loop in whose body the guards stand, if they do.
    RegionId loopBegin = 0;
    RegionId loopEnd = 0;
  };
  /// A part of the way that every run takes to some op.
  struct Step {
    enum class Kind : uint8_t { Arrive, Pass, Branch, Enter };
    Kind kind;
    Operation *op;
    /// Of the successor or the region.
    unsigned index = 0;
  };
  struct Answer {
    Feasibility feasibility;
    Wide probeValue;
  };

  RegionId getId(Region *region);
  /// Runs `collect`, unless that would go too deep or too far.
  bool withinReach(function_ref<bool()> collect);
  bool collectFacts(Value value, Description &description);
  bool collectSizeFacts(Value shaped, int64_t dimension,
                        Description &description);
  const Scope *getScope(Operation *at);
  /// Lists the steps to `op`, the last first, and returns the scope before
  /// them.
  const Scope *findWayBack(Operation *op, SmallVectorImpl<Step> &steps);
  const Scope *takeStep(const Scope *scope, Step step);
  const Scope *
  extendScope(const Scope *parent, Operation *op, Operation *holder,
              function_ref<void(const RangeSource &, GuardFacts &)> describe);
  /// A block that every way to `block` passes, or null.
  Block *findDominator(Block *block);
  /// The successor of `from` that is the only way into `to`, but for its loops.
  std::optional<unsigned> findSoleEdge(Block *from, Block *to);
  /// Forgets what is known of all IR. Quantities stay valid.
  void forgetFacts();
  void forgetArguments(Block &block);
  /// Forgets the results, regions and block arguments of `op` itself.
  void forgetOp(Operation *op);

  const RangeOptions options;
  const RangeProver::SoleSource soleSource;
  Algebra algebra;
  IndexWidths indexWidths;

  /// No key of these is erased IR, whose address new IR could take.
  llvm::SmallDenseMap<Value, LinearForm, 8> values;
  DenseMap<Value, SmallVector<std::pair<int64_t, LinearForm>, 0>> dimensions;
  /// By op, the number of its first region. The others follow.
  DenseMap<Operation *, RegionId> regionIds;
  RegionId nextRegionId = 1;
  DenseMap<Region *, const Scope *> scopes;
  DenseMap<Operation *, const Scope *> scopesBefore;
  /// Those whose edges have been followed, and whether they are small enough
  /// for a dominator tree.
  DenseMap<Region *, bool> branchingRegions;
  DominanceInfo dominance;
  llvm::SmallDenseMap<OperationName, bool, 16> assumingOps;

  llvm::StringMap<AtomId> parameters;
  std::forward_list<Scope> scopeStorage;
  /// By the system that was solved, so that nests of one shape share answers.
  llvm::StringMap<Answer> answers;

  /// How many values are being described, and how many more the outermost of
  /// them may lead to.
  unsigned depth = 0;
  unsigned reachLeft = 0;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_RANGE_INTERNAL_PROVER_H
