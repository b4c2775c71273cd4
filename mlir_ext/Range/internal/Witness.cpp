//===- Witness.cpp - An input on which a claim holds ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/internal/Witness.h"

#include "mlir_ext/AffineUtils/IntegerOps.h"
#include "mlir_ext/AffineUtils/LoopAxis.h"
#include "mlir_ext/Range/internal/Conditions.h"
#include "mlir_ext/Support/Attributes.h"
#include "mlir_ext/Support/Walk.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::ext::detail {
using namespace affine;

namespace {
/// Something that has to be so at an op, as the clauses that would deny it.
struct Requirement {
  Operation *at;
  SmallVector<Clause, 3> denial;
};

/// What it takes for a run of a function to get to an op.
class Way {
public:
  explicit Way(Prover &prover) : prover(prover) {}

  /// Fails at control flow that it does not know.
  bool follow(Operation *op);
  void require(Operation *at, const LinearForm &row) {
    requirements.push_back({at, {{-row - 1}}});
    rows.push_back(row);
  }

  FunctionOpInterface function;
  SmallVector<Value> variables;
  SmallVector<Requirement> requirements;
  /// Those of the requirements that are one inequality each.
  SmallVector<LinearForm> rows;

private:
  void requireIteration(Operation *loop, Value variable,
                        const LinearForm &start, const LinearForm &end,
                        const LinearForm &step);
  bool enter(Region *region);
  void requireDefined(Operation *op);
  bool passAssumptions(Operation *top);

  Prover &prover;
};
} // namespace

void Way::requireIteration(Operation *loop, Value variable,
                           const LinearForm &start, const LinearForm &end,
                           const LinearForm &step) {
  variables.push_back(variable);
  LinearForm offset = prover.get(variable) - start;
  // Before the loop, its variable has no facts that would make these true.
  for (const LinearForm &row : {offset, end - start - offset - 1, step - 1,
                                -prover.getAlgebra().mod(offset, step)})
    require(loop, row);
  if (findAttr(loop, "unsignedCmp"))
    require(loop, start);
}

bool Way::enter(Region *region) {
  Operation *op = region->getParentOp();
  StringRef name = op->getName().getStringRef();
  bool isFirst = region->getRegionNumber() == 0;
  if (name == "scf.if") {
    requirements.push_back(
        {op, getConsequences(prover, op->getOperand(0), !isFirst)});
    return true;
  }
  if (auto guard = dyn_cast<AffineIfOp>(op)) {
    IntegerSet set = guard.getIntegerSet();
    SmallVector<Clause, 3> allHold;
    for (auto [row, isEquality] :
         llvm::zip_equal(prover.get(getConstraintMap(set), op->getOperands()),
                         set.getEqFlags())) {
      allHold.push_back({row});
      if (isEquality)
        allHold.push_back({-row});
    }
    if (!isFirst)
      requirements.push_back({op, allHold});
    else
      for (const Clause &row : allHold)
        require(op, row.front());
    return true;
  }
  if (isa<AffineForOp, AffineParallelOp>(op)) {
    Algebra &algebra = prover.getAlgebra();
    auto loop = dyn_cast<AffineForOp>(op);
    for (const auto &[variable, lower, upper, step, dynamic, isUnsigned] :
         loop ? getAxes(loop) : getAxes(cast<AffineParallelOp>(op)))
      requireIteration(
          op, variable, algebra.max(prover.get(lower.map, lower.operands)),
          algebra.min(prover.get(upper.map, upper.operands)), step);
    return true;
  }
  if (!llvm::is_contained({"scf.for", "scf.forall", "scf.parallel"}, name))
    return false;
  auto loop = cast<LoopLikeOpInterface>(op);
  SmallVector<OpFoldResult> lower = *loop.getLoopLowerBounds();
  SmallVector<OpFoldResult> upper = *loop.getLoopUpperBounds();
  SmallVector<OpFoldResult> steps = *loop.getLoopSteps();
  for (auto [position, start, end, step] : llvm::enumerate(lower, upper, steps))
    requireIteration(op, region->getArgument(position), prover.get(start),
                     prover.get(end), prover.get(step));
  return true;
}

/// An earlier op must not divide by zero, or access an element out of bounds.
void Way::requireDefined(Operation *op) {
  if (isDivisionOrRemainder(classify(op))) {
    LinearForm divisor = prover.get(op->getOperand(1));
    if (!divisor.isConstant() || divisor == 0)
      require(op, divisor - 1);
    return;
  }
  StringRef name = op->getName().getStringRef();
  bool writes = llvm::is_contained(
      {"memref.store", "affine.store", "tensor.insert"}, name);
  if (!writes && !llvm::is_contained(
                     {"memref.load", "affine.load", "tensor.extract"}, name))
    return;
  Value shaped = op->getOperand(writes ? 1 : 0);
  ValueRange indices = op->getOperands().drop_front(writes ? 2 : 1);
  auto map = dyn_cast_if_present<AffineMapAttr>(findAttr(op, "map"));
  AffineMap access =
      map ? map.getValue()
          : AffineMap::getMultiDimIdentityMap(indices.size(), op->getContext());
  int64_t dimension = 0;
  for (const LinearForm &index : prover.get(access, indices)) {
    require(op, index);
    require(op, prover.getDimension(shaped, dimension++) - index - 1);
  }
}

/// The assertions before `top`, an op of the function's body, have to pass. Any
/// other assumption up to its end may stop the run.
bool Way::passAssumptions(Operation *top) {
  int opsLeft = 1 << 14;
  return llvm::all_of(
      llvm::make_range(top->getBlock()->begin(), ++top->getIterator()),
      [&](Operation &earlier) {
        if (earlier.getName().getStringRef() == "cf.assert") {
          requirements.push_back(
              {&earlier,
               getConsequences(prover, earlier.getOperand(0), false)});
          return true;
        }
        return walkOps(&earlier, [&](Operation *op) {
          return WalkResult(
              success(!prover.leavesAssumption(op) && --opsLeft > 0));
        });
      });
}

bool Way::follow(Operation *op) {
  int opsLeft = 1 << 10;
  for (; op->getParentOp() && op->getBlock()->isEntryBlock();
       op = op->getParentOp()) {
    for (Operation &earlier :
         llvm::make_range(op->getBlock()->begin(), op->getIterator())) {
      if (--opsLeft == 0)
        return false;
      requireDefined(&earlier);
    }
    function = dyn_cast<FunctionOpInterface>(op->getParentOp());
    if (function)
      return passAssumptions(op);
    if (!enter(op->getParentRegion()))
      break;
  }
  return false;
}

/// The integers and sizes that `function` takes and that are among `atoms`.
static SmallVector<Measure> findInputs(RangeQueries &queries,
                                       FunctionOpInterface function,
                                       ArrayRef<AtomId> atoms) {
  SmallVector<Measure> inputs;
  auto add = [&](Measure input) {
    if (llvm::any_of(toForm(input.get(queries)).getTerms(), [&](auto term) {
          return llvm::is_contained(atoms, term.atom);
        }))
      inputs.push_back(input);
  };
  for (Value argument : function.getArguments()) {
    add({argument});
    if (auto type = dyn_cast<ShapedType>(argument.getType());
        type && type.hasRank())
      for (int64_t dimension : llvm::seq(type.getRank()))
        add({argument, dimension});
  }
  return inputs;
}

std::optional<Witness> findWitness(RangeQueries &queries, Operation *at,
                                   ArrayRef<LinearForm> rows) {
  Prover &prover = Prover::of(queries);
  Way way(prover);
  if (!way.follow(at))
    return std::nullopt;
  for (const LinearForm &row : rows)
    way.require(at, row);
  SmallVector<LinearForm> mentioned;
  for (const Requirement &requirement : way.requirements)
    for (const Clause &clause : requirement.denial)
      llvm::append_range(mentioned, clause);
  SmallVector<Measure> unknowns =
      findInputs(queries, way.function, prover.findAtoms(at, mentioned));
  for (Value variable : llvm::reverse(way.variables))
    unknowns.push_back({variable});

  Witness witness;
  SmallVector<LinearForm> wanted(way.rows);
  for (Measure unknown : unknowns) {
    LinearForm form = toForm(unknown.get(queries));
    std::optional<Wide> number = prover.findSample(at, wanted, form);
    if (!number || *number != static_cast<int64_t>(*number))
      return std::nullopt;
    witness.emplace_back(unknown, *number);
    wanted.append({form - *number, *number - form});
  }
  ArrayRef<LinearForm> chosen = ArrayRef(wanted).drop_front(way.rows.size());
  if (!llvm::all_of(way.requirements, [&](const Requirement &requirement) {
        return prover.refute(requirement.at, chosen, requirement.denial);
      }))
    return std::nullopt;
  return witness;
}

} // namespace mlir::ext::detail
