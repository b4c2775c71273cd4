//===- SCF.cpp - What the scf ops do --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Support/Compatibility.h"
#include "mlir_ext/Validate/Semantics/Define.h"
#include "mlir_ext/Validate/Semantics/Iteration.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::ext::detail {
using namespace scf;

static void runFor(ForOp op, Machine &machine) {
  ValueRange control = op.getOperands().take_front(3);
  Indices numbers = machine.getIntegers(control);
  Axis axis{numbers[0], numbers[1], numbers[2], comparesUnsigned(op)};
  unsigned width = machine.getWidth(op.getStep().getType());
  if (comparesUnsigned(op) && width <= 64) {
    for (Wide *part : {&axis.lower, &axis.upper, &axis.step})
      *part &= (Wide{1} << width) - 1;
  } else if (comparesUnsigned(op)) {
    if (*llvm::min_element(numbers) < 0)
      machine.discardInput("a bound is wider than 64 bits");
  }
  runLoop(machine, op.getRegion(), axis, op.getInitArgs());
}

static void runWhile(WhileOp op, Machine &machine) {
  Data carried = machine.get(op.getInits());
  while (true) {
    carried = machine.run(op.getBefore(), carried);
    if (!machine.isRunning())
      return;
    bool goesOn = machine.decide(carried.front().scalar) != 0;
    carried.erase(carried.begin());
    if (!goesOn)
      return machine.set(op.getResults(), carried);
    carried = machine.run(op.getAfter(), carried);
  }
}

static SmallVector<Axis> makeAxes(ArrayRef<int64_t> lower,
                                  ArrayRef<int64_t> upper,
                                  ArrayRef<int64_t> steps) {
  SmallVector<Axis> axes;
  for (auto [low, high, step] : llvm::zip(lower, upper, steps))
    axes.push_back({low, high, step});
  return axes;
}

static void runParallel(ParallelOp op, Machine &machine) {
  SmallVector<Axis> axes = makeAxes(machine.getIntegers(op.getLowerBound()),
                                    machine.getIntegers(op.getUpperBound()),
                                    machine.getIntegers(op.getStep()));
  Data totals = machine.get(op.getInitVals());
  Operation *reduce = op.getBody()->getTerminator();
  forEachPointInAnyOrder(machine, axes, [&](ArrayRef<int64_t> point) {
    Data parts = machine.run(op.getRegion(), makeIndexData(machine, point));
    auto reducing = machine.setReducing(true);
    for (auto [total, part, region] :
         llvm::zip(totals, parts, reduce->getRegions()))
      if (Data combined = machine.run(region, {total, part}); !combined.empty())
        total = combined.front();
  });
  machine.set(op.getResults(), totals);
}

/// Every thread reads the outputs as they were at the start.
static void runForall(ForallOp op, Machine &machine) {
  SmallVector<Axis> axes = makeAxes(
      machine.getIntegers(op.getStaticLowerBound(), op.getDynamicLowerBound()),
      machine.getIntegers(op.getStaticUpperBound(), op.getDynamicUpperBound()),
      machine.getIntegers(op.getStaticStep(), op.getDynamicStep()));
  Data outputs;
  for (Value output : op.getOutputs())
    outputs.push_back(clone(machine, machine.getArray(output)));
  forEachPointInAnyOrder(machine, axes, [&](ArrayRef<int64_t> point) {
    for (auto [shared, output] : llvm::zip(op.getRegionOutArgs(), outputs))
      machine.getContext<SharedOutputs>()[shared] = *output.array;
    Data arguments = makeIndexData(machine, point);
    arguments.append(machine.get(op.getOutputs()));
    machine.run(op.getRegion(), arguments);
  });
  machine.set(op.getResults(), outputs);
}

void defineSCF(DialectRegistry &registry) {
  define<ForOp>(registry, runFor);
  define<WhileOp>(registry, runWhile);
  define<ParallelOp>(registry, runParallel);
  define<ForallOp>(registry, runForall);
  define<ExecuteRegionOp, InParallelOp>(registry, runSoleRegion);
  define<ConditionOp, ReduceOp, ReduceReturnOp>(registry, doNothing);
  define<IfOp>(registry, [](IfOp op, Machine &machine) {
    bool holds = machine.getInteger(op.getCondition()) != 0;
    machine.set(op.getResults(), machine.run(op->getRegion(holds ? 0 : 1), {}));
  });
  define<IndexSwitchOp>(registry, [](IndexSwitchOp op, Machine &machine) {
    int64_t chosen = machine.getInteger(op.getArg());
    for (auto [slot, value] : llvm::enumerate(op.getCases()))
      machine.noteComparison({chosen, value, static_cast<unsigned>(slot),
                              machine.getIndexWidth(), /*isEquality=*/true});
    const int64_t *match = llvm::find_if(op.getCases(), [&](int64_t value) {
      return llvm::SignExtend64(value, machine.getIndexWidth()) == chosen;
    });
    Region &taken = match == op.getCases().end()
                        ? op.getDefaultRegion()
                        : op.getCaseRegions()[match - op.getCases().begin()];
    machine.set(op.getResults(), machine.run(taken, {}));
  });
}

} // namespace mlir::ext::detail
