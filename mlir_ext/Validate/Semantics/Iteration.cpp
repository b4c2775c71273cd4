//===- Iteration.cpp - Loops and affine maps ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Semantics/Iteration.h"

#include "mlir_ext/Validate/Arrays.h"

#include "mlir/IR/OpDefinition.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::ext::detail {

static bool fitsIndexType(Machine &machine, Wide number) {
  return WideInterval::ofSigned(machine.getIndexWidth())
      .contains({number, number});
}

static Exact applyOperator(AffineExprKind kind, Wide lhs, Wide rhs) {
  if (kind == AffineExprKind::Add)
    return lhs + rhs;
  if (kind == AffineExprKind::Mul)
    return multiplySaturating(lhs, rhs);
  if (rhs <= 0)
    return std::nullopt;
  Wide remainder = (lhs % rhs + rhs) % rhs;
  if (kind == AffineExprKind::Mod)
    return remainder;
  return (lhs - remainder) / rhs +
         (kind == AffineExprKind::CeilDiv && remainder != 0);
}

static Exact evaluate(Machine &machine, AffineExpr expr, unsigned numDims,
                      ArrayRef<Exact> inputs, bool steers = false) {
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return inputs[dim.getPosition()];
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return inputs[numDims + symbol.getPosition()];
  Exact result;
  if (auto constant = dyn_cast<AffineConstantExpr>(expr)) {
    result = constant.getValue();
  } else if (auto binary = cast<AffineBinaryOpExpr>(expr); machine.spend(1)) {
    Exact lhs = evaluate(machine, binary.getLHS(), numDims, inputs, steers);
    Exact rhs = evaluate(machine, binary.getRHS(), numDims, inputs, steers);
    bool divides = expr.getKind() != AffineExprKind::Add &&
                   expr.getKind() != AffineExprKind::Mul;
    // Poison may become any number, and the lowered division traps on 0.
    machine.require(rhs || !divides || !machine.isOriginal(),
                    "an affine divisor is poison");
    if (lhs && rhs && (!steers || !divides || fitsIndexType(machine, *lhs)))
      result = applyOperator(expr.getKind(), *lhs, *rhs);
  }
  if (!result || fitsIndexType(machine, *result))
    return result;
  if (machine.isOriginal())
    return std::nullopt;
  if (isFinite(*result))
    return result;
  machine.discardInput("an affine expression is too large to follow");
  return std::nullopt;
}

Exacts evaluate(Machine &machine, ArrayRef<AffineExpr> exprs, unsigned numDims,
                ArrayRef<Exact> inputs, bool steers) {
  return llvm::map_to_vector<4>(exprs, [&](AffineExpr expr) {
    Exact result = evaluate(machine, expr, numDims, inputs, steers);
    return steers && result && !fitsIndexType(machine, *result) ? std::nullopt
                                                                : result;
  });
}

Indices applyMap(Machine &machine, AffineMap map, ArrayRef<int64_t> point) {
  Indices indices;
  for (AffineExpr expr : map.getResults()) {
    if (auto dim = dyn_cast<AffineDimExpr>(expr)) {
      indices.push_back(point[dim.getPosition()]);
      continue;
    }
    Exact index = evaluate(machine, expr, map.getNumDims(), Exacts(point));
    machine.require(index.has_value(), "an index is poison");
    indices.push_back(narrow(machine, index.value_or(0)));
  }
  return indices;
}

static int64_t countPoints(Machine &machine, const Axis &axis,
                           unsigned dimension = 0) {
  // The loop gets a second and a third iteration just past these spans.
  for (unsigned count : {1, 2})
    machine.noteComparison({axis.upper - axis.lower, count * axis.step,
                            2 * dimension + count - 1});
  if (axis.step <= 0) {
    machine.requireEqual(static_cast<int64_t>(axis.step), 1,
                         "a step is not positive");
    return 0;
  }
  return static_cast<int64_t>(std::clamp<Wide>(
      (axis.upper - axis.lower + axis.step - 1) / axis.step, 0, INT64_MAX));
}

void runLoop(Machine &machine, Region &body, const Axis &axis,
             ValueRange inits) {
  unsigned width = machine.getWidth(body.getArgument(0).getType());
  Data carried = machine.get(inits);
  int64_t numPoints = countPoints(machine, axis);
  // The lowering adds the step once more, and lets that wrap.
  if (numPoints != 0 && width <= 64 &&
      axis.lower + numPoints * axis.step >=
          Wide{1} << (axis.isUnsigned ? width : width - 1))
    machine.noteLoweringGap();
  machine.forEachIndex(numPoints, [&](ArrayRef<int64_t> count) {
    auto value = static_cast<int64_t>(axis.lower + axis.step * count[0]);
    carried.insert(carried.begin(), makeInteger(value, width));
    carried = machine.run(body, carried);
  });
  machine.set(body.getParentOp()->getResults(), carried);
}

void forEachPointInAnyOrder(Machine &machine, ArrayRef<Axis> axes,
                            function_ref<void(ArrayRef<int64_t>)> visit) {
  Indices counts;
  for (const Axis &axis : axes) {
    counts.push_back(countPoints(machine, axis, counts.size()));
    if (!fitsIndexType(machine, axis.lower + counts.back() * axis.step))
      machine.noteLoweringGap();
  }
  machine.forEachIndexInAnyOrder(counts, [&](ArrayRef<int64_t> indices) {
    Indices point;
    for (auto [axis, index] : llvm::zip(axes, indices))
      point.push_back(static_cast<int64_t>(axis.lower + axis.step * index));
    visit(point);
  });
}

static int64_t getSpace(Value memref) {
  auto space = dyn_cast_if_present<IntegerAttr>(
      cast<MemRefType>(memref.getType()).getMemorySpace());
  return space ? space.getValue().getSExtValue() : 0;
}

void runDma(Machine &machine, Value source, ArrayRef<int64_t> sourceIndices,
            Value target, ArrayRef<int64_t> targetIndices,
            ArrayRef<int64_t> counts) {
  if (getElementTypeOrSelf(source) != getElementTypeOrSelf(target))
    return machine.giveUp("a DMA between different element types");
  int64_t run = counts.size() == 3 ? counts[2] : counts[0];
  int64_t stride = counts.size() == 3 ? counts[1] : run;
  if (!machine.require(counts[0] >= 0 && (run > 0 || counts[0] == 0),
                       "a DMA has a count that is not positive") ||
      counts[0] == 0)
    return;
  Array from = takePart(machine, machine.getArray(source), sourceIndices);
  Array to = takePart(machine, machine.getArray(target), targetIndices);
  from.sizes = to.sizes = {divideCeil(counts[0], run) > 1 ? counts[0] : 1, run};
  from.strides = to.strides = {run, 1};
  (getSpace(source) < getSpace(target) ? from : to).strides[0] = stride;
  Type element = getElementTypeOrSelf(source);
  from = exposeLanes(from, element);
  to = exposeLanes(to, element);
  machine.forEachIndex(counts[0], [&](ArrayRef<int64_t> count) {
    Indices position = {count[0] / run, count[0] % run};
    copy(machine, takePart(machine, from, position),
         takePart(machine, to, position));
  });
}

} // namespace mlir::ext::detail
