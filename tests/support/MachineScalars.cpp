//===- MachineScalars.cpp - Interprets arithmetic and affine maps ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tests/support/Machine.h"

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/ADT/StringSwitch.h"

namespace mlir::ext::test {

unsigned getIndexWidth(Operation *op) {
  for (; op; op = op->getParentOp()) {
    std::string text;
    if (Attribute spec = op->getAttr("dlti.dl_spec"))
      llvm::raw_string_ostream(text) << spec;
    unsigned width = 0;
    if (!StringRef(text).split("index = ").second.consumeInteger(10, width))
      return width;
  }
  return 64;
}

bool Machine::require(bool condition, StringRef otherwise, State failure) {
  if (!condition && isRunning()) {
    state = failure;
    reason = otherwise;
  }
  return isRunning();
}

Data Machine::get(ValueRange operands) {
  Data data;
  for (Value operand : operands)
    data.push_back(values.lookup(operand));
  return data;
}

Exact Machine::decide(ExactNumber number) {
  require(number.has_value(),
          "poison decides a branch, bound, size, address or divisor");
  return number.value_or(1);
}

int64_t Machine::number(Value value) {
  return static_cast<int64_t>(decide(values[value].number));
}

Numbers Machine::numbers(ValueRange operands) {
  Numbers result;
  for (Value operand : operands)
    result.push_back(number(operand));
  return result;
}

void Machine::define(ValueRange names, const Data &data) {
  for (auto [name, datum] : llvm::zip(names, data))
    values[name] = datum;
}

void Machine::defineNumber(Value name, ExactNumber value) {
  values[name] =
      value ? Datum(wrap(*value, getWidth(name.getType()))) : Datum();
}

ValueRange Machine::segment(Operation *op, unsigned position) {
  ArrayRef<int32_t> sizes =
      op->getAttrOfType<DenseI32ArrayAttr>("operandSegmentSizes");
  ValueRange rest = op->getOperands();
  for (int32_t size : sizes.take_front(position))
    rest = rest.drop_front(size);
  return rest.take_front(sizes[position]);
}

Numbers Machine::mix(Operation *op, StringRef name, ValueRange dynamic) {
  Numbers list(op->getAttrOfType<DenseI64ArrayAttr>(name).asArrayRef());
  unsigned next = 0;
  for (int64_t &entry : list)
    if (ShapedType::isDynamic(entry))
      entry = number(dynamic[next++]);
  return list;
}

static Exact roundDown(Exact lhs, Exact rhs) {
  return lhs / rhs - (lhs % rhs != 0 && (lhs < 0) != (rhs < 0));
}

/// Nothing if the product is too large even for `Exact`.
static ExactNumber multiply(Exact lhs, Exact rhs) {
  double estimate = static_cast<double>(lhs) * static_cast<double>(rhs);
  return std::abs(estimate) < 1e37 ? ExactNumber(lhs * rhs) : std::nullopt;
}

Machine::Results Machine::getAffineInputs(ValueRange operands) {
  Results inputs;
  for (Value operand : operands) {
    const Datum &datum = values[operand];
    inputs.push_back(datum.number ? ExactNumber(*datum.number + datum.excess)
                                  : std::nullopt);
  }
  return inputs;
}

ExactNumber Machine::evaluate(AffineExpr expr, unsigned numDims,
                              ArrayRef<ExactNumber> inputs) {
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return inputs[dim.getPosition()];
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return inputs[numDims + symbol.getPosition()];
  ExactNumber result;
  if (auto constant = dyn_cast<AffineConstantExpr>(expr)) {
    result = constant.getValue();
  } else {
    auto binary = cast<AffineBinaryOpExpr>(expr);
    ExactNumber lhs = evaluate(binary.getLHS(), numDims, inputs);
    ExactNumber rhs = evaluate(binary.getRHS(), numDims, inputs);
    AffineExprKind kind = expr.getKind();
    if (!lhs || !rhs)
      return std::nullopt;
    if (kind == AffineExprKind::Add)
      result = *lhs + *rhs;
    else if (kind == AffineExprKind::Mul)
      result = multiply(*lhs, *rhs);
    else if (*rhs <= 0)
      return std::nullopt;
    else if (kind == AffineExprKind::Mod)
      result = *lhs - roundDown(*lhs, *rhs) * *rhs;
    else
      result = kind == AffineExprKind::FloorDiv ? roundDown(*lhs, *rhs)
                                                : -roundDown(-*lhs, *rhs);
  }
  if (role == Role::Original && result && *result != wrap(*result, indexWidth))
    return std::nullopt;
  return result;
}

Machine::Results Machine::consume(Operation *op, StringRef name,
                                  ValueRange &operands) {
  AffineMap map = op->getAttrOfType<AffineMapAttr>(name).getValue();
  Results inputs = getAffineInputs(operands.take_front(map.getNumInputs()));
  operands = operands.drop_front(map.getNumInputs());
  Results results;
  for (AffineExpr expr : map.getResults())
    results.push_back(evaluate(expr, map.getNumDims(), inputs));
  return results;
}

Numbers Machine::consumeIndices(Operation *op, StringRef name,
                                ValueRange &operands) {
  Numbers indices;
  for (ExactNumber result : consume(op, name, operands))
    indices.push_back(wrap(decide(result), indexWidth));
  return indices;
}

void Machine::runLinearize(Operation *op) {
  Numbers basis = mix(op, "static_basis", segment(op, 1));
  Data digits = get(segment(op, 0));
  require(llvm::all_of(basis, [](int64_t size) { return size > 0; }),
          "a basis is not positive");
  basis.insert(basis.begin(), digits.size() - basis.size(), 0);
  if (llvm::any_of(digits, [](const Datum &digit) { return !digit.number; }))
    return defineNumber(op->getResult(0), std::nullopt);
  Exact total = 0;
  for (auto [digit, size] : llvm::zip(digits, basis)) {
    require(!op->hasAttr("disjoint") || size == 0 ||
                (*digit.number >= 0 && *digit.number < size),
            "a linearization is not disjoint");
    total = total * size + *digit.number;
    if (!require(total == wrap(total, indexWidth), "a linearization overflows"))
      return;
  }
  defineNumber(op->getResult(0), total);
}

bool Machine::runAffineScalar(Operation *op, StringRef name) {
  ValueRange operands = op->getOperands();
  if (name == "affine.apply" || name == "affine.min" || name == "affine.max") {
    Results results = consume(op, "map", operands);
    // Poison compares as less than any number.
    ExactNumber result = *llvm::min_element(results);
    if (result && name == "affine.max")
      result = *llvm::max_element(results);
    defineNumber(op->getResult(0), result);
    if (result)
      values[op->getResult(0)].excess = *result - wrap(*result, indexWidth);
  } else if (name == "affine.delinearize_index") {
    // The outermost bound is only a hint.
    Numbers basis = mix(op, "static_basis", operands.drop_front());
    if (!require(llvm::all_of(basis, [](int64_t size) { return size > 0; }),
                 "a basis is not positive"))
      return true;
    ExactNumber rest = values[operands.front()].number;
    for (Value digit : llvm::reverse(op->getResults().drop_front())) {
      int64_t size = basis.pop_back_val();
      ExactNumber above = rest ? ExactNumber(roundDown(*rest, size)) : rest;
      defineNumber(digit, rest ? ExactNumber(*rest - *above * size) : rest);
      rest = above;
    }
    defineNumber(op->getResult(0), rest);
  } else if (name == "affine.linearize_index") {
    runLinearize(op);
  } else {
    return false;
  }
  return true;
}

static bool compare(int64_t predicate, unsigned width, Exact lhs, Exact rhs) {
  constexpr int64_t firstUnsigned = 6;
  if (predicate >= firstUnsigned)
    return compare(predicate - 4, width, asUnsigned(lhs, width),
                   asUnsigned(rhs, width));
  return std::array{lhs == rhs, lhs != rhs, lhs<rhs, lhs <= rhs, lhs> rhs,
                    lhs >= rhs}[predicate];
}

static Exact multiplyBits(Exact lhs, Exact rhs) {
  return static_cast<Exact>(static_cast<unsigned __int128>(lhs) *
                            static_cast<unsigned __int128>(rhs));
}

ExactNumber Machine::computeBinary(StringRef name, unsigned width,
                                   ExactNumber left, ExactNumber right) {
  bool isUnsigned = name.consume_back("ui") || name.consume_back("u");
  if (!isUnsigned && !name.consume_back("si") && !name.consume_back("s"))
    name.consume_back("i");
  bool divides = name.ends_with("div") || name == "rem";
  if (divides && !require(decide(right) != 0, "it divides by zero"))
    return std::nullopt;
  if (!left || !right)
    return std::nullopt;
  Exact lhs = isUnsigned ? asUnsigned(*left, width) : *left;
  Exact rhs = isUnsigned ? asUnsigned(*right, width) : *right;
  if (name.starts_with("sh")) {
    if (rhs < 0 || rhs >= width)
      return std::nullopt;
    return name == "shl" ? lhs * (Exact{1} << rhs) : lhs >> rhs;
  }
  if (divides) {
    require(rhs != -1 || wrap(-lhs, width) == -lhs, "a division overflows");
    return llvm::StringSwitch<Exact>(name)
        .Case("div", lhs / rhs)
        .Case("rem", lhs % rhs)
        .Case("floordiv", roundDown(lhs, rhs))
        .Default(-roundDown(-lhs, rhs));
  }
  auto result = llvm::StringSwitch<ExactNumber>(name)
                    .Case("add", lhs + rhs)
                    .Case("sub", lhs - rhs)
                    .Case("mul", multiplyBits(lhs, rhs))
                    .Case("and", lhs & rhs)
                    .Case("or", lhs | rhs)
                    .Case("xor", lhs ^ rhs)
                    .Case("min", std::min(lhs, rhs))
                    .Case("max", std::max(lhs, rhs))
                    .Default(std::nullopt);
  if (!result)
    require(false, "the interpreter does not cover the operation " + name.str(),
            State::Unsupported);
  return result;
}

void Machine::runSelect(Operation *op) {
  Data in = get(op->getOperands());
  Datum result;
  if (in[0].number) {
    result = in[*in[0].number ? 1 : 2];
  } else if (in[0].storage) {
    require(in[0].sizes == in[1].sizes && in[0].sizes == in[2].sizes,
            "the shapes of a select differ");
    result = allocate(in[0].sizes);
    forEachIndex(result.sizes, [&](ArrayRef<int64_t> indices) {
      if (Number condition = locate(in[0], indices))
        locate(result, indices) = locate(in[*condition ? 1 : 2], indices);
    });
  }
  define(op->getResults(), {result});
}

/// Reads the printed form, as the attribute's class belongs to the dialect.
static bool hasOverflowFlag(Operation *op, StringRef flag) {
  std::string text;
  if (Attribute flags = op->getAttr("overflowFlags"))
    llvm::raw_string_ostream(text) << flags;
  return StringRef(text).contains(flag);
}

/// Whether `op` is poison, given its result by signed and by unsigned operands.
static bool breaksFlag(Operation *op, unsigned width, Exact bySigned,
                       Exact byUnsigned) {
  return (bySigned != wrap(bySigned, width) && hasOverflowFlag(op, "nsw")) ||
         (byUnsigned != asUnsigned(byUnsigned, width) &&
          hasOverflowFlag(op, "nuw"));
}

bool Machine::runArith(Operation *op, StringRef name) {
  if (name == "ub.poison") {
    values[op->getResult(0)] = {};
    return true;
  }
  if (!name.consume_front("arith."))
    return false;
  if (name == "select") {
    runSelect(op);
    return true;
  }
  Value target = op->getResult(0);
  if (!target.getType().isIntOrIndex())
    return false;
  if (name == "constant") {
    defineNumber(
        target,
        op->getAttrOfType<IntegerAttr>("value").getValue().getSExtValue());
    return true;
  }
  if (!op->getOperand(0).getType().isIntOrIndex())
    return false;
  unsigned width = getWidth(op->getOperand(0).getType());
  ExactNumber lhs = values[op->getOperand(0)].number;
  ExactNumber rhs = values[op->getOperands().back()].number;
  ExactNumber result;
  if (op->getNumOperands() == 1) {
    if (lhs && !breaksFlag(op, getWidth(target.getType()), *lhs,
                           asUnsigned(*lhs, width)))
      result = name.ends_with("ui") ? asUnsigned(*lhs, width) : *lhs;
  } else if (name == "cmpi") {
    if (lhs && rhs)
      result = compare(op->getAttrOfType<IntegerAttr>("predicate").getInt(),
                       width, *lhs, *rhs);
  } else if (name.consume_back("_extended")) {
    result = computeBinary(name, width, lhs, rhs);
    defineNumber(op->getResult(1),
                 result ? ExactNumber(*result >> width) : result);
  } else {
    result = computeBinary(name, width, lhs, rhs);
    if (result && op->hasAttr("overflowFlags") &&
        breaksFlag(
            op, width, *result,
            *computeBinary((name.drop_back() + "u").str(), width, lhs, rhs)))
      result.reset();
    if (result && op->hasAttr("isExact")) {
      bool isShift = name.starts_with("sh");
      if (isShift ? asUnsigned(*lhs, *rhs) != 0
                  : computeBinary(("rem" + name.take_back(2)).str(), width, lhs,
                                  rhs) != 0)
        result.reset();
    }
  }
  defineNumber(target, result);
  return true;
}

} // namespace mlir::ext::test
