//===- TosaLayout.cpp - Data movement and control flow of TOSA ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Semantics/Tosa.h"

#include <set>

namespace mlir::ext::detail {

using Position = ArrayRef<int64_t>;

Indices getShape(Machine &machine, Value shape) {
  Datum row = machine.get(shape);
  machine.require(row.array != nullptr, "a shape is poison");
  return row.array ? decideAll(machine, *row.array) : Indices();
}

static const Array &getInput(Operation *op, Machine &machine, unsigned i = 0) {
  return machine.getArray(op->getOperand(i));
}

static int64_t getAxis(Operation *op) {
  return findAttr<IntegerAttr>(op, "axis").getInt();
}

static void runReshape(Operation *op, Machine &machine) {
  const Array &input = getInput(op, machine);
  Indices sizes = getShape(machine, op->getOperand(1));
  if (auto *open = llvm::find(sizes, -1); open != sizes.end()) {
    *open = 1;
    *open =
        countElements(input.sizes) / std::max<int64_t>(countElements(sizes), 1);
  }
  machine.set(op->getResult(0), reshape(machine, input, sizes));
}

static void runSlice(Operation *op, Machine &machine) {
  const Array &input = getInput(op, machine);
  Indices starts = getShape(machine, op->getOperand(1));
  Indices sizes = getShape(machine, op->getOperand(2));
  if (!machine.isRunning())
    return;
  for (auto [size, start, whole] : llvm::zip(sizes, starts, input.sizes))
    size = size == -1 ? narrow(machine, Wide{whole} - start) : size;
  machine.set(op->getResult(0),
              slice(machine, input, starts, sizes, Indices(sizes.size(), 1)));
}

static void runPad(Operation *op, Machine &machine) {
  const Array &input = getInput(op, machine);
  Indices padding = getShape(machine, op->getOperand(1));
  requireNotNegative(machine, padding);
  if (!machine.isRunning())
    return;
  Indices starts, sizes;
  for (auto [i, size] : llvm::enumerate(input.sizes)) {
    starts.push_back(padding[2 * i]);
    sizes.push_back(
        narrow(machine, Wide{size} + padding[2 * i] + padding[2 * i + 1]));
  }
  Array result =
      machine.allocate(sizes, getSoleElement(machine, op->getOperand(2)));
  copy(machine, input, takeBlock(machine, result, starts, input.sizes));
  machine.set(op->getResult(0), result);
}

static void runTile(Operation *op, Machine &machine) {
  const Array &input = getInput(op, machine);
  Indices sizes = getShape(machine, op->getOperand(1));
  if (llvm::is_contained(sizes, -1))
    return machine.giveUp("tosa.tile by an unknown multiple");
  for (auto [size, own] : llvm::zip(sizes, input.sizes))
    size = narrow(machine, Wide{size} * own);
  machine.set(op->getResult(0), machine.generate(sizes, [&](Position position) {
    Indices source(position);
    for (auto [index, own] : llvm::zip(source, input.sizes))
      index %= own;
    return machine.load(input, source);
  }));
}

static void runReverse(Operation *op, Machine &machine) {
  Array view = getInput(op, machine);
  int64_t &stride = view.strides[getAxis(op)];
  view.offset += (view.sizes[getAxis(op)] - 1) * stride;
  stride = -stride;
  machine.set(op->getResult(0), clone(machine, view));
}

/// The row of the values that the row `at` of a gather or a scatter stands for.
static Indices findRow(Operation *op, Machine &machine, Position at) {
  return {
      at[0],
      machine.decide(machine.load(getInput(op, machine, 1), at.take_front(2))),
      at[2]};
}

static void runGather(Operation *op, Machine &machine) {
  const Array &values = getInput(op, machine);
  Indices sizes = getInput(op, machine, 1).sizes;
  machine.requireEqual(sizes[0], values.sizes[0], "the batches differ");
  sizes.push_back(values.sizes[2]);
  machine.set(op->getResult(0), machine.generate(sizes, [&](Position at) {
    return machine.load(values, findRow(op, machine, at));
  }));
}

static void runScatter(Operation *op, Machine &machine) {
  Array result = clone(machine, getInput(op, machine));
  const Array &updates = getInput(op, machine, 2);
  const Indices &rows = getInput(op, machine, 1).sizes;
  requireSameSizes(machine, updates.sizes, {rows[0], rows[1], result.sizes[2]});
  machine.requireEqual(rows[0], result.sizes[0], "the batches differ");
  std::set<Indices> written;
  machine.forEachIndex(updates.sizes, [&](Position at) {
    Indices target = findRow(op, machine, at);
    machine.require(written.insert(target).second,
                    "the indices of a scatter are not unique");
    machine.store(result, target, machine.load(updates, at));
  });
  machine.set(op->getResult(0), result);
}

static bool holds(Machine &machine, const Datum &condition) {
  return machine.require(condition.array != nullptr,
                         "poison decides a branch") &&
         machine.decide(machine.load(
             *condition.array, Indices(condition.array->sizes.size(), 0)));
}

static void runIf(Operation *op, Machine &machine) {
  Data operands = machine.get(op->getOperands());
  machine.set(
      op->getResults(),
      machine.run(op->getRegion(holds(machine, operands.front()) ? 0 : 1),
                  ArrayRef(operands).drop_front()));
}

static void runWhile(Operation *op, Machine &machine) {
  Data carried = machine.get(op->getOperands());
  for (Data test = machine.run(op->getRegion(0), carried);
       machine.isRunning() && holds(machine, test.front());
       test = machine.run(op->getRegion(0), carried))
    carried = machine.run(op->getRegion(1), carried);
  machine.set(op->getResults(), carried);
}

void defineTosaLayout(DialectRegistry &registry) {
  defineTosa(registry, {"tosa.const", "tosa.const_shape"},
             [](Operation *op, Machine &machine) {
               auto values = findAttr<ElementsAttr>(op, "values");
               machine.set(op->getResult(0),
                           makeConstant(machine, values, values.getType()));
             });
  defineTosa(registry, {"tosa.identity"}, forwardOperands);
  defineTosa(registry, {"tosa.reshape"}, runReshape);
  defineTosa(registry, {"tosa.slice"}, runSlice);
  defineTosa(registry, {"tosa.pad"}, runPad);
  defineTosa(registry, {"tosa.tile"}, runTile);
  defineTosa(registry, {"tosa.reverse"}, runReverse);
  defineTosa(registry, {"tosa.gather"}, runGather);
  defineTosa(registry, {"tosa.scatter"}, runScatter);
  defineTosa(registry, {"tosa.concat"}, [](Operation *op, Machine &machine) {
    runConcat(op, machine, getAxis(op));
  });
  defineTosa(registry, {"tosa.transpose"}, [](Operation *op, Machine &machine) {
    auto order = findAttr<DenseI32ArrayAttr>(op, "perms").asArrayRef();
    machine.set(op->getResult(0), permute(getInput(op, machine),
                                          Indices(order.begin(), order.end())));
  });
  defineTosa(registry, {"tosa.cond_if"}, runIf);
  defineTosa(registry, {"tosa.while_loop"}, runWhile);
  define(registry, {"tosa.yield"}, doNothing);
}

} // namespace mlir::ext::detail
