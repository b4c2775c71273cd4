//===- MachineControl.cpp - Interprets loops, branches and calls ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tests/support/Machine.h"

#include "mlir/IR/IntegerSet.h"
#include "mlir/IR/SymbolTable.h"

namespace mlir::ext::test {

Data Machine::run(Region &region, const Data &arguments) {
  if (region.empty())
    return {};
  Block *block = &region.front();
  define(block->getArguments(), arguments);
  while (true) {
    for (Operation &op : *block) {
      if (!require(--stepsLeft > 0, "it runs too long"))
        return {};
      StringRef name = op.getName().getStringRef();
      if (&op == &block->back() || runArith(&op, name) ||
          runAffineScalar(&op, name) || runMemory(&op, name) ||
          runControl(&op, name))
        continue;
      state = State::Unsupported;
      reason = "the interpreter does not cover " + name.str();
    }
    Operation *last = &block->back();
    if (last->getNumSuccessors() == 0)
      return get(last->getOperands());
    bool isConditional = last->getNumSuccessors() == 2;
    unsigned taken = isConditional && !number(last->getOperand(0));
    block = last->getSuccessor(taken);
    define(block->getArguments(),
           get(isConditional ? segment(last, taken + 1) : last->getOperands()));
  }
}

void Machine::forEachPoint(ArrayRef<Axis> axes, function_ref<void(Data)> body,
                           const Data &prefix) {
  if (axes.empty())
    return body(prefix);
  auto [lower, upper, step] = axes.front();
  require(step > 0, "a step is not positive");
  for (Exact i = lower;
       i < upper && require(--stepsLeft > 0, "it runs too long"); i += step) {
    Data point = prefix;
    point.emplace_back(wrap(i, 64));
    forEachPoint(axes.drop_front(), body, point);
  }
}

void Machine::runLoop(Operation *op, Axis axis, ValueRange inits) {
  Region &body = op->getRegion(0);
  unsigned width = getWidth(body.getArgument(0).getType());
  Data carried = get(inits);
  forEachPoint(axis, [&](Data point) {
    point[0] = Datum(wrap(point[0].number.value_or(0), width));
    point.append(carried);
    carried = run(body, point);
  });
  define(op->getResults(), carried);
}

void Machine::runAffineParallel(Operation *op) {
  ValueRange operands = op->getOperands();
  auto getEnds = [&](const std::string &side, bool isMax) {
    Numbers all = consume(op, side + "BoundsMap", operands);
    ArrayRef<int64_t> rest = all;
    Numbers ends;
    for (int32_t size :
         op->getAttrOfType<DenseIntElementsAttr>(side + "BoundsGroups")
             .getValues<int32_t>()) {
      ArrayRef<int64_t> group = rest.take_front(size);
      ends.push_back(isMax ? *llvm::max_element(group)
                           : *llvm::min_element(group));
      rest = rest.drop_front(size);
    }
    return ends;
  };
  Numbers lower = getEnds("lower", /*isMax=*/true);
  Numbers upper = getEnds("upper", /*isMax=*/false);
  SmallVector<Axis> axes;
  for (auto [low, high, step] :
       llvm::zip(lower, upper, op->getAttrOfType<ArrayAttr>("steps")))
    axes.push_back({low, high, cast<IntegerAttr>(step).getInt()});

  // The enumeration of reductions differs between releases; its printed form
  // does not.
  std::string text;
  if (op->getNumResults() != 0) {
    llvm::raw_string_ostream os(text);
    op->print(os,
              OpPrintingFlags().skipRegions().useLocalScope().assumeVerified());
  }
  StringRef rest = StringRef(text).split("reduce").second;
  SmallVector<StringRef> kinds;
  Data totals;
  for (Type type : op->getResultTypes()) {
    std::tie(kinds.emplace_back(), rest) = rest.split('"').second.split('"');
    StringRef kind = kinds.back();
    Exact half = Exact{1} << (getWidth(type) - 1);
    Exact identity = kind == "maxs" ? half : kind == "mins" ? half - 1 : 0;
    identity += (kind == "muli") - (kind == "andi" || kind == "minu");
    totals.emplace_back(wrap(identity, getWidth(type)));
  }
  forEachPoint(axes, [&](const Data &point) {
    Data yielded = run(op->getRegion(0), point);
    for (auto [total, part, kind, type] :
         llvm::zip(totals, yielded, kinds, op->getResultTypes()))
      total = Datum(
          wrap(computeBinary(kind, getWidth(type), total.number.value_or(0),
                             part.number.value_or(0)),
               getWidth(type)));
  });
  define(op->getResults(), totals);
}

void Machine::runSCFParallel(Operation *op) {
  SmallVector<Axis> axes;
  for (auto [low, high, step] :
       llvm::zip(segment(op, 0), segment(op, 1), segment(op, 2)))
    axes.push_back({number(low), number(high), number(step)});
  Data totals = get(segment(op, 3));
  Operation *reduce = &op->getRegion(0).front().back();
  forEachPoint(axes, [&](const Data &point) {
    Data yielded = run(op->getRegion(0), point);
    for (auto [total, part, region] :
         llvm::zip(totals, yielded, reduce->getRegions()))
      if (Data combined = run(region, {total, part}); !combined.empty())
        total = combined.front();
  });
  define(op->getResults(), totals);
}

void Machine::runForall(Operation *op) {
  Numbers lower = mix(op, "staticLowerBound", segment(op, 0));
  Numbers upper = mix(op, "staticUpperBound", segment(op, 1));
  Numbers steps = mix(op, "staticStep", segment(op, 2));
  SmallVector<Axis> axes;
  for (auto [low, high, step] : llvm::zip(lower, upper, steps))
    axes.push_back({low, high, step});
  Data outputs;
  for (const Datum &initial : get(segment(op, 3)))
    copy(initial, outputs.emplace_back(Datum::allocate(initial.sizes)));
  Region &insertions = op->getRegion(0).front().back().getRegion(0);
  forEachPoint(axes, [&](Data point) {
    point.append(get(segment(op, 3)));
    run(op->getRegion(0), point);
    for (Operation &insert : insertions.front()) {
      size_t output = cast<BlockArgument>(insert.getOperand(1)).getArgNumber() -
                      axes.size();
      Value source = insert.getOperand(0);
      copy(values[source],
           slice(&insert, outputs[output], 2, source.getType()));
    }
  });
  define(op->getResults(), outputs);
}

void Machine::runLaunch(Operation *op) {
  ValueRange sizes = op->getOperands().take_front(6);
  SmallVector<Axis> axes;
  for (int64_t size : numbers(sizes))
    if (require(size > 0, "a launch is empty"))
      axes.push_back({0, size, 1});
  forEachPoint(axes, [&](const Data &point) {
    launch = point;
    launch.append(get(sizes));
    run(op->getRegion(0), launch);
  });
}

void Machine::runWhile(Operation *op) {
  Data carried = get(op->getOperands());
  while (true) {
    carried = run(op->getRegion(0), carried);
    if (!isRunning())
      return;
    bool continues = carried.front().number != 0;
    carried.erase(carried.begin());
    if (!continues)
      return define(op->getResults(), carried);
    carried = run(op->getRegion(1), carried);
  }
}

void Machine::runCall(Operation *op) {
  auto callee = op->getAttrOfType<FlatSymbolRefAttr>("callee");
  Region &body = SymbolTable::lookupNearestSymbolFrom(op, callee)->getRegion(0);
  Data arguments = get(op->getOperands());
  if (!body.empty())
    return define(op->getResults(), run(body, arguments));
  observations.emplace_back(
      static_cast<size_t>(llvm::hash_value(callee.getValue())));
  for (const Datum &argument : arguments)
    observe(argument);
  for (Value result : op->getResults())
    values[result] =
        Datum(wrap(observations.size() % 7, getWidth(result.getType())));
}

bool Machine::isInSet(Operation *op) {
  IntegerSet set = op->getAttrOfType<IntegerSetAttr>("condition").getValue();
  Numbers inputs = numbers(op->getOperands());
  bool holds = true;
  for (auto [expr, isEquality] :
       llvm::zip(set.getConstraints(), set.getEqFlags())) {
    int64_t value = evaluate(expr, set.getNumDims(), inputs);
    holds &= isEquality ? value == 0 : value >= 0;
  }
  return holds;
}

bool Machine::runControl(Operation *op, StringRef name) {
  static constexpr std::array<StringRef, 4> indexOps = {
      "gpu.block_id", "gpu.thread_id", "gpu.grid_dim", "gpu.block_dim"};
  ValueRange operands = op->getOperands();
  if (name == "affine.for") {
    Numbers lower = consume(op, "lowerBoundMap", operands);
    Numbers upper = consume(op, "upperBoundMap", operands);
    runLoop(op,
            {*llvm::max_element(lower), *llvm::min_element(upper),
             op->getAttrOfType<IntegerAttr>("step").getInt()},
            operands);
  } else if (name == "scf.for") {
    auto read = [&](Value value) -> Exact {
      return op->hasAttr("unsignedCmp")
                 ? asUnsigned(number(value), getWidth(value.getType()))
                 : number(value);
    };
    runLoop(op, {read(operands[0]), read(operands[1]), read(operands[2])},
            operands.drop_front(3));
  } else if (name == "affine.if" || name == "scf.if") {
    bool holds = name == "scf.if" ? number(operands[0]) != 0 : isInSet(op);
    define(op->getResults(), run(op->getRegion(holds ? 0 : 1), {}));
  } else if (name == "affine.parallel") {
    runAffineParallel(op);
  } else if (name == "scf.parallel") {
    runSCFParallel(op);
  } else if (name == "scf.forall") {
    runForall(op);
  } else if (name == "scf.while") {
    runWhile(op);
  } else if (name == "gpu.launch") {
    runLaunch(op);
  } else if (name == "func.call") {
    runCall(op);
  } else if (llvm::is_contained(indexOps, name) && !launch.empty()) {
    std::string text;
    llvm::raw_string_ostream(text) << op->getAttr("dimension");
    size_t kind = llvm::find(indexOps, name) - indexOps.begin();
    define(op->getResults(), {launch[3 * kind + text[text.size() - 2] - 'x']});
  } else {
    return false;
  }
  return true;
}

} // namespace mlir::ext::test
