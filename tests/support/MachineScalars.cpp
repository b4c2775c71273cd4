//===- MachineScalars.cpp - Interprets arithmetic and affine maps ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tests/support/Machine.h"

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/ADT/StringSwitch.h"

namespace mlir::ext::test {

bool Machine::require(bool condition, StringRef otherwise) {
  if (!condition && isRunning()) {
    state = State::Undefined;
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

int64_t Machine::number(Value value) {
  std::optional<int64_t> known = values[value].number;
  require(known.has_value(), "it computes with an unset value");
  return known.value_or(1);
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

void Machine::defineNumber(Operation *op, Exact value) {
  Value result = op->getResult(0);
  values[result] = Datum(wrap(value, getWidth(result.getType())));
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

int64_t Machine::evaluate(AffineExpr expr, unsigned numDims,
                          ArrayRef<int64_t> inputs) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return constant.getValue();
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return inputs[dim.getPosition()];
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return inputs[numDims + symbol.getPosition()];
  auto binary = cast<AffineBinaryOpExpr>(expr);
  Exact lhs = evaluate(binary.getLHS(), numDims, inputs);
  Exact rhs = evaluate(binary.getRHS(), numDims, inputs);
  Exact result = 0;
  if (expr.getKind() == AffineExprKind::Add)
    result = lhs + rhs;
  else if (expr.getKind() == AffineExprKind::Mul)
    result = lhs * rhs;
  else if (!require(rhs > 0, "an affine divisor is not positive"))
    return 0;
  else if (expr.getKind() == AffineExprKind::Mod)
    result = lhs - roundDown(lhs, rhs) * rhs;
  else
    result = expr.getKind() == AffineExprKind::FloorDiv ? roundDown(lhs, rhs)
                                                        : -roundDown(-lhs, rhs);
  require(result == wrap(result, 64), "an affine expression overflows");
  return wrap(result, 64);
}

Numbers Machine::consume(Operation *op, StringRef name, ValueRange &operands) {
  AffineMap map = op->getAttrOfType<AffineMapAttr>(name).getValue();
  Numbers inputs = numbers(operands.take_front(map.getNumInputs()));
  operands = operands.drop_front(map.getNumInputs());
  Numbers results;
  for (AffineExpr expr : map.getResults())
    results.push_back(evaluate(expr, map.getNumDims(), inputs));
  return results;
}

bool Machine::runAffineScalar(Operation *op, StringRef name) {
  ValueRange operands = op->getOperands();
  if (name == "affine.apply" || name == "affine.min" || name == "affine.max") {
    Numbers results = consume(op, "map", operands);
    defineNumber(op, name == "affine.max" ? *llvm::max_element(results)
                                          : *llvm::min_element(results));
  } else if (name == "affine.delinearize_index") {
    Numbers basis = mix(op, "static_basis", operands.drop_front());
    Exact rest = number(operands.front());
    for (Value digit : llvm::reverse(op->getResults().drop_front())) {
      int64_t size = basis.pop_back_val();
      if (!require(size > 0, "a basis is not positive"))
        return true;
      values[digit] = Datum(wrap(rest - roundDown(rest, size) * size, 64));
      rest = roundDown(rest, size);
    }
    require(rest >= 0 && (basis.empty() || rest < basis.front()),
            "an index is outside its basis");
    defineNumber(op, rest);
  } else if (name == "affine.linearize_index") {
    Numbers basis = mix(op, "static_basis", segment(op, 1));
    Numbers digits = numbers(segment(op, 0));
    Exact total = 0;
    Exact scale = 1;
    for (int64_t digit : llvm::reverse(digits)) {
      total += digit * scale;
      scale = wrap(scale * (basis.empty() ? 1 : basis.pop_back_val()), 64);
    }
    defineNumber(op, total);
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

/// The result before it wraps.
Exact Machine::computeBinary(StringRef name, unsigned width, Exact lhs,
                             Exact rhs) {
  if (name.consume_back("ui") || name.consume_back("u")) {
    lhs = asUnsigned(lhs, width);
    rhs = asUnsigned(rhs, width);
  } else if (!name.consume_back("si") && !name.consume_back("s")) {
    name.consume_back("i");
  }
  if (name.starts_with("sh") &&
      require(rhs >= 0 && rhs < width, "it shifts too far"))
    return name == "shl" ? lhs * (Exact{1} << rhs) : lhs >> rhs;
  if ((name.ends_with("div") || name == "rem") &&
      require(rhs != 0 && (rhs != -1 || wrap(-lhs, width) == -lhs),
              "a division is by zero, or overflows"))
    return llvm::StringSwitch<Exact>(name)
        .Case("div", lhs / rhs)
        .Case("rem", lhs % rhs)
        .Case("floordiv", roundDown(lhs, rhs))
        .Default(-roundDown(-lhs, rhs));
  if (name == "mul")
    return lhs * rhs;
  auto result = llvm::StringSwitch<std::optional<Exact>>(name)
                    .Case("add", lhs + rhs)
                    .Case("sub", lhs - rhs)
                    .Case("and", lhs & rhs)
                    .Case("or", lhs | rhs)
                    .Case("xor", lhs ^ rhs)
                    .Case("min", std::min(lhs, rhs))
                    .Case("max", std::max(lhs, rhs))
                    .Default(std::nullopt);
  if (!result && isRunning()) {
    state = State::Unsupported;
    reason = "the interpreter does not cover the operation " + name.str();
  }
  return result.value_or(0);
}

bool Machine::runArith(Operation *op, StringRef name) {
  if (name == "ub.poison") {
    values[op->getResult(0)] = {};
    return true;
  }
  if (!name.consume_front("arith.") || op->getNumResults() != 1)
    return false;
  if (name == "select") {
    define(op->getResults(),
           get(op->getOperand(number(op->getOperand(0)) ? 1 : 2)));
    return true;
  }
  if (!op->getResult(0).getType().isIntOrIndex())
    return false;
  if (name == "constant") {
    defineNumber(
        op, op->getAttrOfType<IntegerAttr>("value").getValue().getSExtValue());
    return true;
  }
  unsigned width = getWidth(op->getOperand(0).getType());
  Numbers in = numbers(op->getOperands());
  if (in.size() == 1) {
    defineNumber(op, name.ends_with("ui") ? asUnsigned(in[0], width) : in[0]);
    return true;
  }
  if (name == "cmpi") {
    int64_t predicate = op->getAttrOfType<IntegerAttr>("predicate").getInt();
    defineNumber(op, compare(predicate, width, in[0], in[1]));
    return true;
  }
  Exact result = computeBinary(name, width, in[0], in[1]);
  Attribute flags = op->getAttr("overflowFlags");
  if (flags && result != wrap(result, width)) {
    std::string text;
    llvm::raw_string_ostream(text) << flags;
    require(!StringRef(text).contains("nsw"), "an nsw op overflows");
  }
  defineNumber(op, result);
  return true;
}

} // namespace mlir::ext::test
