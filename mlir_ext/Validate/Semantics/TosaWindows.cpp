//===- TosaWindows.cpp - The ops of TOSA that combine elements ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Semantics/Tosa.h"

#include <cmath>

namespace mlir::ext::detail {

using Position = ArrayRef<int64_t>;
using Numbers = ArrayRef<Wide>;
using Doubles = ArrayRef<double>;

static Position getList(Operation *op, StringRef name) {
  return findAttr<DenseI64ArrayAttr>(op, name);
}

static Type getElement(Value tensor) { return getElementTypeOrSelf(tensor); }

static Type getSumType(Operation *op) {
  auto stated = findAttr<TypeAttr>(op, "acc_type");
  return stated ? stated.getValue() : getElement(op->getResult(0));
}

namespace {
/// Reads a tensor in the type of a sum, and without its zero point.
class Factor {
public:
  Factor(Machine &machine, Value tensor, Value zeroPoint, Type sum)
      : array(machine.getArray(tensor)), machine(machine),
        element(getElement(tensor)), sum(sum),
        zero(widen(machine, getSoleElement(machine, zeroPoint),
                   getElement(zeroPoint), sum)) {
    // Only 8-bit integers have a zero point.
    if (!element.isInteger(8))
      machine.require(zero.isPoison() ||
                          zero.bits.shl(sum.isInteger() ? 0 : 1) == 0,
                      "a zero point is not 0");
  }

  /// The padding around it is 0.
  Scalar operator()(Position indices) const {
    for (auto [index, size] : llvm::zip(indices, array.sizes))
      if (index < 0 || index >= size)
        return makeInteger(0, machine.getWidth(sum));
    Scalar value = widen(machine, machine.load(array, indices), element, sum);
    return sum.isInteger() ? computeInteger(machine, Operator::Sub, value, zero)
                           : value;
  }

  const Array &array;

private:
  Machine &machine;
  Type element;
  Type sum;
  Scalar zero;
};
} // namespace

/// Sets the result of `op` to sums of products. `finish` gets each sum in the
/// result's type.
static void sumProducts(
    Operation *op, Machine &machine, Position sizes, Position terms,
    function_ref<std::pair<Scalar, Scalar>(Position, Position)> getFactors,
    function_ref<Scalar(Position, const Scalar &)> finish) {
  Type type = getSumType(op);
  auto reducing = machine.setReducing(true);
  if (!machine.canAfford(
          countElements({countElements(sizes), countElements(terms)})))
    return;
  machine.set(op->getResult(0), machine.generate(sizes, [&](Position position) {
    Scalar sum = getIdentity(machine, Operator::Add, type);
    machine.forEachIndex(terms, [&](Position term) {
      auto [lhs, rhs] = getFactors(position, term);
      sum = combineChecked(
          machine, Operator::Add, type, sum,
          combineChecked(machine, Operator::Mul, type, lhs, rhs));
    });
    return finish(position,
                  widen(machine, sum, type, getElement(op->getResult(0))));
  }));
}

static void runMatmul(Operation *op, Machine &machine) {
  Factor lhs(machine, op->getOperand(0), op->getOperand(2), getSumType(op));
  Factor rhs(machine, op->getOperand(1), op->getOperand(3), getSumType(op));
  const Indices &left = lhs.array.sizes;
  int64_t numColumns = rhs.array.sizes[2];
  requireSameSizes(machine, rhs.array.sizes, {left[0], left[2], numColumns});
  sumProducts(
      op, machine, {left[0], left[1], numColumns}, left[2],
      [&](Position at, Position k) {
        return std::pair(lhs({at[0], at[1], k[0]}), rhs({at[0], k[0], at[2]}));
      },
      [](Position, const Scalar &sum) { return sum; });
}

/// How many windows of `extent` fit along a spatial dimension. They must end
/// exactly at the end of the padding.
static int64_t countWindows(Operation *op, Machine &machine, size_t dimension,
                            int64_t size, int64_t extent) {
  Position pad = getList(op, "pad");
  int64_t stride = getList(op, "stride")[dimension];
  int64_t slack = size + pad[2 * dimension] + pad[2 * dimension + 1] - extent;
  machine.requireEqual(size,
                       size - slack +
                           (std::max<int64_t>(slack, 0) + stride - 1) / stride *
                               stride,
                       "the windows do not end with the input");
  return slack / stride + 1;
}

namespace {
enum class Convolution : uint8_t { Plain, Depthwise, Transposed };
} // namespace

/// The input is [batch, space..., channel]. The weights are [output, space...,
/// channel], but for a depthwise one [space..., channel, multiple].
static void runConvolution(Operation *op, Machine &machine, Convolution kind) {
  Factor input(machine, op->getOperand(0), op->getOperand(3), getSumType(op));
  Factor weights(machine, op->getOperand(1), op->getOperand(4), getSumType(op));
  const Array &bias = machine.getArray(op->getOperand(2));
  Position in = input.array.sizes;
  Position filter = weights.array.sizes;
  bool isDepthwise = kind == Convolution::Depthwise;
  bool isTransposed = kind == Convolution::Transposed;
  size_t rank = in.size() - 2;
  Indices terms(filter.slice(isDepthwise ? 0 : 1, rank));
  Position strides = getList(op, "stride");
  Position pad = getList(op, isTransposed ? "out_pad" : "pad");
  Indices dilations =
      isTransposed ? Indices(rank, 1) : Indices(getList(op, "dilation"));

  Indices sizes = {in[0]};
  for (size_t i = 0; i != rank; ++i)
    sizes.push_back(isTransposed
                        ? (in[i + 1] - 1) * strides[i] + pad[2 * i] +
                              pad[2 * i + 1] + terms[i]
                        : countWindows(op, machine, i, in[i + 1],
                                       (terms[i] - 1) * dilations[i] + 1));
  sizes.push_back(isDepthwise ? in.back() * filter.back() : filter.front());
  terms.push_back(isDepthwise ? 1 : in.back());
  machine.requireEqual(filter[isDepthwise ? rank : rank + 1], in.back(),
                       "the channels differ");
  if (bias.sizes[0] != 1)
    machine.requireEqual(bias.sizes[0], sizes.back(), "the channels differ");

  auto getFactors = [&](Position at, Position term) {
    Indices source = {at[0]};
    for (size_t i = 0; i != rank; ++i) {
      int64_t back = at[i + 1] - pad[2 * i] - term[i];
      source.push_back(!isTransposed ? at[i + 1] * strides[i] - pad[2 * i] +
                                           term[i] * dilations[i]
                       : back % strides[i] == 0 ? back / strides[i]
                                                : -1);
    }
    Indices weight(term);
    if (isDepthwise) {
      weight.back() = at.back() / filter.back();
      source.push_back(weight.back());
      weight.push_back(at.back() % filter.back());
    } else {
      source.push_back(term.back());
      weight.insert(weight.begin(), at.back());
    }
    return std::pair(input(source), weights(weight));
  };
  Type type = getElement(op->getResult(0));
  sumProducts(
      op, machine, sizes, terms, getFactors,
      [&](Position at, const Scalar &sum) {
        Scalar offset = machine.load(bias, bias.sizes[0] == 1 ? 0 : at.back());
        return combineChecked(
            machine, Operator::Add, type, sum,
            widen(machine, offset, getElement(op->getOperand(2)), type));
      });
}

/// `combine` gets the positions of the input in each window, without padding.
static void runPooling(Operation *op, Machine &machine,
                       function_ref<Scalar(ArrayRef<Indices>)> combine) {
  Indices in = machine.getArray(op->getOperand(0)).sizes;
  Position kernel = getList(op, "kernel");
  Position strides = getList(op, "stride");
  Position pad = getList(op, "pad");
  Indices sizes = in;
  for (size_t i = 0; i != 2; ++i)
    sizes[i + 1] = countWindows(op, machine, i, in[i + 1], kernel[i]);
  machine.set(op->getResult(0), machine.generate(sizes, [&](Position at) {
    SmallVector<Indices> window;
    machine.forEachIndex(kernel, [&](Position term) {
      int64_t y = at[1] * strides[0] - pad[0] + term[0];
      int64_t x = at[2] * strides[1] - pad[2] + term[1];
      if (y >= 0 && y < in[1] && x >= 0 && x < in[2])
        window.push_back({at[0], y, x, at[3]});
    });
    return machine.require(!window.empty(), "a window is empty")
               ? combine(window)
               : Scalar();
  }));
}

static void runMaxPooling(Operation *op, Machine &machine) {
  const Array &input = machine.getArray(op->getOperand(0));
  Operator kind = getExtremum(op, /*isMaximum=*/true);
  runPooling(op, machine, [&](ArrayRef<Indices> window) {
    Scalar largest = machine.load(input, window.consume_front());
    for (Position at : window)
      largest = pickExtremum(machine, kind, getElement(op->getResult(0)),
                             largest, machine.load(input, at));
    return largest;
  });
}

static void runAveragePooling(Operation *op, Machine &machine) {
  Type type = getSumType(op);
  Type result = getElement(op->getResult(0));
  Factor input(machine, op->getOperand(0), op->getOperand(1), type);
  Scalar outputZero = getSoleElement(machine, op->getOperand(2));
  auto reducing = machine.setReducing(true);
  runPooling(op, machine, [&](ArrayRef<Indices> window) {
    Scalar sum = getIdentity(machine, Operator::Add, type);
    for (Position at : window)
      sum = combineChecked(machine, Operator::Add, type, sum, input(at));
    auto count = static_cast<int64_t>(window.size());
    FloatRules rules;
    rules.isLoose = true;
    if (!type.isInteger())
      return computeFloat(machine, sum, type, result, rules, [&](Doubles x) {
        return x[0] / static_cast<double>(count);
      });
    // It multiplies by a reciprocal of 31 bits.
    unsigned bits = llvm::Log2_64_Ceil(count);
    WideInterval range = WideInterval::ofSigned(machine.getWidth(result));
    return computeExactly(
        {sum, outputZero}, machine.getWidth(result), [&](Numbers x) {
          Wide scaled =
              applyScale(machine, x[0], (((Wide{1} << 30) + 1) << bits) / count,
                         30 + bits, /*roundsTwice=*/false);
          return std::clamp(scaled + x[1], range.low, range.high);
        });
  });
}

/// `combine` gets the elements along the axis. The result may keep that axis.
static void reduceRows(Operation *op, Machine &machine,
                       function_ref<Scalar(ArrayRef<Scalar>)> combine) {
  const Array &input = machine.getArray(op->getOperand(0));
  int64_t axis = findAttr<IntegerAttr>(op, "axis").getInt();
  if (input.sizes.empty())
    return machine.giveUp("a reduction of a tensor without dimensions");
  machine.requireEqual(input.sizes[axis],
                       std::max<int64_t>(input.sizes[axis], 1),
                       "a tensor is empty");
  Indices sizes = input.sizes;
  sizes[axis] = 1;
  Array result = machine.generate(sizes, [&](Position at) {
    Indices lengths(sizes.size(), 1);
    lengths[axis] = input.sizes[axis];
    SmallVector<Scalar> row =
        readAll(machine, takeBlock(machine, input, Indices(at), lengths));
    return machine.isRunning() ? combine(row) : Scalar();
  });
  if (cast<TensorType>(op->getResult(0).getType()).getShape().size() !=
      sizes.size())
    sizes.erase(sizes.begin() + axis);
  machine.set(op->getResult(0), reshape(machine, result, sizes));
}

static void runReduction(Operation *op, Machine &machine, Operator kind) {
  Type type = getElement(op->getOperand(0));
  auto reducing = machine.setReducing(true);
  reduceRows(op, machine, [&](ArrayRef<Scalar> row) {
    // A sum starts at 0, which turns -0 into 0.
    Scalar total = kind == Operator::Add ? getIdentity(machine, kind, type)
                                         : row.consume_front();
    for (const Scalar &term : row)
      total = kind == Operator::Add
                  ? combineChecked(machine, kind, type, total, term)
              : kind >= Operator::MinS
                  ? pickExtremum(machine, kind, type, total, term)
                  : combine(machine, kind, type, total, term);
    return total;
  });
}

/// It gives the first of the largest, or the first NaN unless it ignores those.
static void runArgMax(Operation *op, Machine &machine) {
  Type type = getElement(op->getOperand(0));
  unsigned width = machine.getWidth(op->getResult(0).getType());
  bool ignoresNaN = hasMode(op, "nan_mode", "IGNORE");
  auto isGreater = [&](const Scalar &next, const Scalar &best) {
    if (type.isInteger())
      return compareIntegers(type.isUnsignedInteger() ? "ugt" : "sgt", next,
                             best);
    return computeFromFloats(
        machine, {next, best}, type, {}, [&](Doubles x) -> Scalar {
          bool isNaN = std::isnan(x[0]);
          return APInt(1, isNaN != std::isnan(x[1]) ? isNaN != ignoresNaN
                                                    : x[0] > x[1]);
        });
  };
  reduceRows(op, machine, [&](ArrayRef<Scalar> row) {
    size_t best = 0;
    Scalar::State state = row[0].state;
    for (size_t i = 1; i != row.size(); ++i) {
      Scalar wins = isGreater(row[i], row[best]);
      state = std::max(state, wins.state);
      best = wins.bits.isZero() ? best : i;
    }
    return Scalar(makeInteger(static_cast<int64_t>(best), width).bits, state);
  });
}

static void runInterpolation(Operation *op, Machine &machine) {
  const Array &input = machine.getArray(op->getOperand(0));
  Indices scales = getShape(machine, op->getOperand(1));
  Indices offsets = getShape(machine, op->getOperand(2));
  Indices borders = getShape(machine, op->getOperand(3));
  if (!machine.require(machine.isRunning() && *llvm::min_element(scales) > 0,
                       "a scale is not positive"))
    return;
  Indices sizes = input.sizes;
  for (size_t i = 0; i != 2; ++i) {
    int64_t span = (sizes[i + 1] - 1) * scales[2 * i] - offsets[i] + borders[i];
    machine.require(sizes[i + 1] > 0 && span % scales[2 * i + 1] == 0,
                    "a scale does not fit the input");
    sizes[i + 1] = span / scales[2 * i + 1] + 1;
  }
  bool isBilinear = hasMode(op, "mode", "BILINEAR");
  Type from = getElement(op->getOperand(0));
  Type type = getElement(op->getResult(0));
  auto reducing = machine.setReducing(true);
  machine.set(op->getResult(0), machine.generate(sizes, [&](Position at) {
    // Each corner of the cell around the point has a weight of so many units.
    Scalar sum = getIdentity(machine, Operator::Add, type);
    for (unsigned corner = 0; corner != 4; ++corner) {
      Indices source(at);
      int64_t weight = 1;
      for (size_t i = 0; i != 2; ++i) {
        int64_t unit = scales[2 * i];
        int64_t place = at[i + 1] * scales[2 * i + 1] + offsets[i];
        auto cell = static_cast<int64_t>(divideFloor(place, unit));
        int64_t rest = place - cell * unit;
        bool isFar = isBilinear ? (corner >> i & 1) != 0 : 2 * rest >= unit;
        source[i + 1] =
            std::clamp<int64_t>(cell + isFar, 0, input.sizes[i + 1] - 1);
        weight *= isFar ? rest : unit - rest;
      }
      Scalar value = widen(machine, machine.load(input, source), from, type);
      if (!isBilinear)
        return value;
      Scalar share =
          type.isInteger()
              ? makeInteger(weight, machine.getWidth(type))
              : fromDouble(static_cast<double>(weight) /
                               static_cast<double>(scales[0] * scales[2]),
                           type);
      sum = combineChecked(
          machine, Operator::Add, type, sum,
          combineChecked(machine, Operator::Mul, type, value, share));
    }
    return sum;
  }));
}

/// A transform of real numbers has one operand, and gives half the columns.
static void runFourier(Operation *op, Machine &machine) {
  Type type = getElement(op->getOperand(0));
  if (type.isInteger())
    return machine.giveUp("a Fourier transform of integers");
  Indices in = machine.getArray(op->getOperand(0)).sizes;
  requireSameSizes(machine, machine.getArray(op->getOperands().back()).sizes,
                   in);
  Indices sizes = in;
  sizes[2] = op->getNumOperands() == 1 ? in[2] / 2 + 1 : in[2];
  auto inverse = findAttr<BoolAttr>(op, "inverse");
  double turn = inverse && inverse.getValue() ? 2 * M_PI : -2 * M_PI;
  auto reducing = machine.setReducing(true);
  for (OpResult result : op->getResults())
    machine.set(result, machine.generate(sizes, [&](Position at) {
      Scalar sum = getIdentity(machine, Operator::Add, type);
      machine.forEachIndex(
          {in[1], in[2], op->getNumOperands()}, [&](Position term) {
            // An imaginary operand is a quarter turn ahead, and such a result
            // behind.
            double angle =
                turn * (static_cast<double>(term[0] * at[1] % in[1]) /
                            static_cast<double>(in[1]) +
                        static_cast<double>(term[1] * at[2] % in[2]) /
                            static_cast<double>(in[2])) +
                M_PI / 2 *
                    static_cast<double>(term[2] - result.getResultNumber());
            Scalar value =
                machine.load(machine.getArray(op->getOperand(term[2])),
                             {at[0], term[0], term[1]});
            // The angle is rounded too, so the error goes with the operand.
            FloatRules rules;
            rules.isLoose = rules.isSum = true;
            sum = combine(
                machine, Operator::Add, type, sum,
                computeFloat(
                    machine, {value, value}, type, type, rules, [&](Doubles x) {
                      double factor = std::cos(angle);
                      return x[0] * (std::abs(factor) < 1e-15 ? 0 : factor);
                    }));
          });
      return sum;
    }));
}

void defineTosaWindows(DialectRegistry &registry) {
  auto addConvolution = [&](std::initializer_list<StringLiteral> names,
                            Convolution kind) {
    defineTosa(registry, names, [kind](Operation *op, Machine &machine) {
      runConvolution(op, machine, kind);
    });
  };
  addConvolution({"tosa.conv2d", "tosa.conv3d"}, Convolution::Plain);
  addConvolution({"tosa.depthwise_conv2d"}, Convolution::Depthwise);
  addConvolution({"tosa.transpose_conv2d"}, Convolution::Transposed);
  auto addReduction = [&](StringLiteral name, Operator kind) {
    defineTosa(registry, {name}, [kind](Operation *op, Machine &machine) {
      runReduction(op, machine,
                   kind < Operator::MinS
                       ? kind
                       : getExtremum(op, kind == Operator::MaxS));
    });
  };
  addReduction("tosa.reduce_all", Operator::And);
  addReduction("tosa.reduce_any", Operator::Or);
  addReduction("tosa.reduce_max", Operator::MaxS);
  addReduction("tosa.reduce_min", Operator::MinS);
  addReduction("tosa.reduce_product", Operator::Mul);
  addReduction("tosa.reduce_sum", Operator::Add);
  defineTosa(registry, {"tosa.argmax"}, runArgMax);
  defineTosa(registry, {"tosa.matmul"}, runMatmul);
  defineTosa(registry, {"tosa.max_pool2d"}, runMaxPooling);
  defineTosa(registry, {"tosa.avg_pool2d"}, runAveragePooling);
  defineTosa(registry, {"tosa.resize"}, runInterpolation);
  defineTosa(registry, {"tosa.fft2d", "tosa.rfft2d"}, runFourier);
}

} // namespace mlir::ext::detail
