//===- MachineControl.cpp - Interprets loops, branches and calls ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tests/support/Machine.h"

#include "mlir/IR/IntegerSet.h"
#include "mlir/IR/OpDefinition.h"
#include "mlir/IR/SymbolTable.h"

namespace mlir::ext::test {

bool Machine::step(Operation *op) {
  if (!require(--stepsLeft > 0, "it runs too long"))
    return false;
  if (visit)
    visit({op, [this](Value value) { return values.lookup(value).number; },
           [this](Value value) -> std::optional<SmallVector<int64_t>> {
             Datum datum = values.lookup(value);
             if (!datum.storage)
               return std::nullopt;
             return llvm::to_vector(datum.sizes);
           }});
  return true;
}

/// Passes the arguments to the successor that is taken, and returns that.
Block *Machine::branch(Operation *terminator) {
  ValueRange passed = terminator->getOperands();
  unsigned taken = 0;
  if (terminator->getName().getStringRef() == "cf.switch") {
    int64_t flag = number(passed.front());
    passed = segment(terminator, 1);
    ValueRange rest = segment(terminator, 2);
    auto cases = terminator->getAttrOfType<DenseIntElementsAttr>("case_values");
    for (unsigned i = 1; i != terminator->getNumSuccessors() && !taken; ++i) {
      unsigned count = terminator->getSuccessor(i)->getNumArguments();
      if (cases.getValues<APInt>()[i - 1].getSExtValue() == flag) {
        taken = i;
        passed = rest.take_front(count);
      }
      rest = rest.drop_front(count);
    }
  } else if (terminator->getNumSuccessors() == 2) {
    taken = number(passed.front()) == 0;
    passed = segment(terminator, taken + 1);
  }
  Block *block = terminator->getSuccessor(taken);
  define(block->getArguments(), get(passed));
  return block;
}

Data Machine::run(Region &region, const Data &arguments) {
  if (region.empty())
    return {};
  size_t stackSize = stack.size();
  Block *block = &region.front();
  define(block->getArguments(), arguments);
  for (;; block = branch(&block->back())) {
    for (Operation &op : *block) {
      if (!step(&op))
        return {};
      StringRef name = op.getName().getStringRef();
      if (&op != &block->back() && !runArith(&op, name) &&
          !runAffineScalar(&op, name) && !runControl(&op, name) &&
          !runMemory(&op, name) && !runShaped(&op, name))
        require(false, "the interpreter does not cover " + name.str(),
                State::Unsupported);
    }
    if (block->back().getNumSuccessors() == 0)
      break;
  }
  if (region.getParentOp()->hasTrait<OpTrait::AutomaticAllocationScope>())
    for (; stack.size() != stackSize; stack.pop_back())
      stack.back()->isFreed = true;
  return get(block->back().getOperands());
}

/// From the largest of `lower` to the smallest of `upper`.
Machine::Axis Machine::makeAxis(ArrayRef<ExactNumber> lower,
                                ArrayRef<ExactNumber> upper, Exact step,
                                ValueRange boundOperands) {
  bool mustFit =
      role == Role::Original && llvm::any_of(boundOperands, [](Value operand) {
        Operation *op = operand.getDefiningOp();
        return !op || !op->hasTrait<OpTrait::ConstantLike>();
      });
  for (ExactNumber low : lower) {
    for (ExactNumber high : upper) {
      Exact span = decide(high) - decide(low);
      require(!mustFit || span == wrap(span, indexWidth),
              "a symbolic span does not fit in an index");
    }
  }
  return {decide(*llvm::max_element(lower)), decide(*llvm::min_element(upper)),
          step};
}

void Machine::forEachPoint(ArrayRef<Axis> axes, function_ref<void(Data)> body,
                           const Data &prefix) {
  if (axes.empty())
    return body(prefix);
  auto [lower, upper, step] = axes.front();
  if (!require(
          llvm::all_of(axes, [](const Axis &axis) { return axis.step > 0; }),
          "a step is not positive") ||
      !require((upper - lower) / step < stepsLeft, "it runs too long"))
    return;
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
  Results allLower = consume(op, "lowerBoundsMap", operands);
  Results allUpper = consume(op, "upperBoundsMap", operands);
  ArrayRef<ExactNumber> lower = allLower, upper = allUpper;
  auto getGroups = [&](StringRef name) {
    return op->getAttrOfType<DenseIntElementsAttr>(name).getValues<int32_t>();
  };
  SmallVector<Axis> axes;
  for (auto [numLower, numUpper, step] :
       llvm::zip(getGroups("lowerBoundsGroups"), getGroups("upperBoundsGroups"),
                 op->getAttrOfType<ArrayAttr>("steps"))) {
    axes.push_back(
        makeAxis(lower.take_front(numLower), upper.take_front(numUpper),
                 cast<IntegerAttr>(step).getInt(), op->getOperands()));
    lower = lower.drop_front(numLower);
    upper = upper.drop_front(numUpper);
  }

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
    totals.push_back(kind == "assign" ? Datum()
                                      : Datum(wrap(identity, getWidth(type))));
  }
  forEachPoint(axes, [&](const Data &point) {
    Data yielded = run(op->getRegion(0), point);
    for (auto [total, part, kind, type] :
         llvm::zip(totals, yielded, kinds, op->getResultTypes())) {
      ExactNumber next =
          kind == "assign"
              ? ExactNumber(part.number)
              : computeBinary(kind, getWidth(type), total.number, part.number);
      total = next ? Datum(wrap(*next, getWidth(type))) : Datum();
    }
  });
  define(op->getResults(), totals);
}

void Machine::runSCFParallel(Operation *op) {
  SmallVector<Axis> axes;
  for (auto [low, high, step] :
       llvm::zip(segment(op, 0), segment(op, 1), segment(op, 2)))
    axes.push_back(makeAxis(ExactNumber(number(low)), ExactNumber(number(high)),
                            number(step), {low, high}));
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
    axes.push_back(
        makeAxis(ExactNumber(low), ExactNumber(high), step,
                 op->getOperands().take_front(segment(op, 0).size() +
                                              segment(op, 1).size())));
  Data outputs;
  for (const Datum &initial : get(segment(op, 3)))
    outputs.push_back(clone(initial));
  Region &insertions = op->getRegion(0).front().back().getRegion(0);
  forEachPoint(axes, [&](Data point) {
    point.append(get(segment(op, 3)));
    run(op->getRegion(0), point);
    for (Operation &insert : insertions.front()) {
      if (!step(&insert))
        return;
      size_t output = cast<BlockArgument>(insert.getOperand(1)).getArgNumber() -
                      axes.size();
      Value source = insert.getOperand(0);
      copy(values[source],
           slice(&insert, outputs[output], 2, source.getType()));
    }
  });
  define(op->getResults(), outputs);
}

/// The grid sizes and block sizes that `op` declares, or 0 for each.
static Numbers getKnownSizes(Operation *op) {
  Numbers sizes;
  for (StringRef name : {"gpu.known_grid_size", "gpu.known_block_size"}) {
    auto known = op->getAttrOfType<DenseI32ArrayAttr>(name);
    for (unsigned i = 0; i != 3; ++i)
      sizes.push_back(known ? known[i] : 0);
  }
  return sizes;
}

void Machine::chooseThread(Operation *function, uint64_t seed) {
  Data sizes;
  for (int64_t size : getKnownSizes(function)) {
    // Any mixing of the bits will do.
    seed = (seed + 1) * 0x9E3779B97F4A7C15;
    if (size <= 0)
      size = static_cast<int64_t>(seed >> 61) + 1;
    sizes.emplace_back(size);
    launch.emplace_back(
        seed >> 60 & 1 ? size - 1 : static_cast<int64_t>(seed >> 32) % size);
  }
  launch.append(sizes);
}

void Machine::runLaunch(Operation *op) {
  ValueRange sizes = op->getOperands().take_front(6);
  SmallVector<Axis> axes;
  for (auto [size, known] : llvm::zip(numbers(sizes), getKnownSizes(op))) {
    require(size > 0 && (known == 0 || size == known),
            "a launch is empty, or not of its known size");
    axes.push_back({0, size, 1});
  }
  Data outside = launch;
  forEachPoint(axes, [&](const Data &point) {
    launch = point;
    launch.append(get(sizes));
    run(op->getRegion(0), launch);
  });
  launch = outside;
}

void Machine::runWhile(Operation *op) {
  Data carried = get(op->getOperands());
  while (true) {
    carried = run(op->getRegion(0), carried);
    if (!isRunning())
      return;
    bool continues = decide(carried.front().number) != 0;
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
  observations.push_back(
      {static_cast<int64_t>(llvm::hash_value(callee.getValue()))});
  for (const Datum &argument : arguments)
    observe(argument);
  for (Value result : op->getResults())
    values[result] =
        Datum(wrap(observations.size() % 7, getWidth(result.getType())));
}

bool Machine::isInSet(Operation *op) {
  IntegerSet set = op->getAttrOfType<IntegerSetAttr>("condition").getValue();
  Results inputs = getAffineInputs(op->getOperands());
  bool holds = true;
  for (auto [expr, isEquality] :
       llvm::zip(set.getConstraints(), set.getEqFlags())) {
    Exact value = decide(evaluate(expr, set.getNumDims(), inputs));
    holds &= isEquality ? value == 0 : value >= 0;
  }
  return holds;
}

bool Machine::runControl(Operation *op, StringRef name) {
  static constexpr std::array<StringRef, 4> indexOps = {
      "gpu.block_id", "gpu.thread_id", "gpu.grid_dim", "gpu.block_dim"};
  ValueRange operands = op->getOperands();
  if (name == "affine.for") {
    Results lower = consume(op, "lowerBoundMap", operands);
    Results upper = consume(op, "upperBoundMap", operands);
    runLoop(op,
            makeAxis(lower, upper,
                     op->getAttrOfType<IntegerAttr>("step").getInt(),
                     op->getOperands().drop_back(operands.size())),
            operands);
  } else if (name == "scf.for") {
    Type type = operands[0].getType();
    Numbers in = numbers(operands.take_front(3));
    Axis axis = {in[0], in[1], in[2]};
    if (op->hasAttr("unsignedCmp"))
      for (Exact *part : {&axis.lower, &axis.upper, &axis.step})
        *part = asUnsigned(*part, getWidth(type));
    else if (type.isIndex() || type.isInteger(64))
      axis = makeAxis(ExactNumber(in[0]), ExactNumber(in[1]), in[2],
                      operands.take_front(2));
    runLoop(op, axis, operands.drop_front(3));
  } else if (name == "scf.execute_region" || name == "memref.alloca_scope") {
    define(op->getResults(), run(op->getRegion(0), {}));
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
  } else if (llvm::is_contained(indexOps, name)) {
    std::string text;
    llvm::raw_string_ostream(text) << op->getAttr("dimension");
    size_t kind = llvm::find(indexOps, name) - indexOps.begin();
    Datum result = launch[3 * kind + text[text.size() - 2] - 'x'];
    if (auto bound = op->getAttrOfType<IntegerAttr>("upper_bound"))
      require(*result.number + name.ends_with("_id") <= bound.getInt(),
              "a launch exceeds an upper_bound");
    define(op->getResults(), {result});
  } else {
    return false;
  }
  return true;
}

} // namespace mlir::ext::test
