//===- Affine.cpp - What the affine ops do --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Semantics/Define.h"
#include "mlir_ext/Validate/Semantics/Iteration.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/IntegerSet.h"

namespace mlir::ext::detail {
using namespace affine;

static Exact getExact(Machine &machine, Value operand) {
  Datum datum = machine.get(operand);
  if (datum.scalar.isPoison())
    return std::nullopt;
  return machine.decide(datum.scalar) +
         datum.wraps * (Wide{1} << machine.getIndexWidth());
}

static void setExact(Machine &machine, Value result, Exact number) {
  Datum datum;
  if (number) {
    unsigned width = machine.getIndexWidth();
    datum = makeInteger(static_cast<int64_t>(*number), width);
    datum.wraps = static_cast<int64_t>(
        (*number - datum.scalar.bits.getSExtValue()) / (Wide{1} << width));
  }
  machine.set(result, datum);
}

static Exacts getExacts(Machine &machine, ValueRange operands) {
  return llvm::map_to_vector<4>(
      operands, [&](Value operand) { return getExact(machine, operand); });
}

static Exacts apply(Machine &machine, AffineMap map, ValueRange operands,
                    bool steers = false) {
  return evaluate(machine, map.getResults(), map.getNumDims(),
                  getExacts(machine, operands), steers);
}

static Exacts getBounds(Machine &machine, AffineMap map, ValueRange operands) {
  return apply(machine, map, operands, /*steers=*/true);
}

static Wide decide(Machine &machine, Exact number) {
  machine.require(number.has_value(), "poison decides a bound or an address");
  return number.value_or(0);
}

static Indices getSubscripts(Machine &machine, AffineMap map,
                             ValueRange operands) {
  return llvm::map_to_vector<4>(apply(machine, map, operands), [&](Exact one) {
    return llvm::SignExtend64(static_cast<uint64_t>(decide(machine, one)),
                              machine.getIndexWidth());
  });
}

/// For a minimum or a maximum, whose sites start at `slot`.
static void noteOrder(Machine &machine, ArrayRef<Exact> numbers,
                      unsigned slot) {
  for (auto [one, next] : llvm::zip(numbers, llvm::drop_begin(numbers)))
    if (one && next)
      machine.noteComparison({*one, *next, slot++});
}

template <typename MapOp>
static void runMap(MapOp op, Machine &machine) {
  Exacts results = apply(machine, op.getMap(), op->getOperands());
  if (!machine.require(!results.empty(), "a map has no result"))
    return;
  noteOrder(machine, results, 0);
  // Poison compares as less than any number.
  Exact result = *llvm::min_element(results);
  if (result && std::is_same_v<MapOp, AffineMaxOp>)
    result = *llvm::max_element(results);
  setExact(machine, op, result);
}

/// Without the outer bound, which is only a hint.
template <typename IndexOp>
static Indices getInnerBasis(IndexOp op, Machine &machine, int64_t least) {
  Indices basis =
      machine.getIntegers(op.getStaticBasis(), op.getDynamicBasis());
  Wide product = 1;
  for (int64_t size : basis) {
    machine.requireEqual(size, std::max(size, least), "a basis is too small");
    product = multiplySaturating(product, size);
  }
  machine.require(!machine.isOriginal() ||
                      fitsIndex(product, machine.getIndexWidth()),
                  "the product of a basis overflows");
  if (op.hasOuterBound() && !basis.empty())
    basis.erase(basis.begin());
  return basis;
}

/// After MLIR 22, the two ops that have a basis also take vectors.
static bool givesUpOnVectors(Operation *op, Machine &machine) {
  bool hasVectors =
      llvm::any_of(op->getResultTypes(), llvm::IsaPred<VectorType>);
  if (hasVectors)
    machine.giveUp(op->getName().getStringRef() + " of vectors");
  return hasVectors;
}

static void runDelinearize(AffineDelinearizeIndexOp op, Machine &machine) {
  if (givesUpOnVectors(op, machine))
    return;
  Indices basis = getInnerBasis(op, machine, /*least=*/1);
  Exact rest = getExact(machine, op.getLinearIndex());
  if (!machine.isRunning() || op.getNumResults() == 0)
    return;
  for (Value digit : llvm::reverse(op.getResults().drop_front())) {
    int64_t size = basis.pop_back_val();
    Exact remainder = rest ? Exact((*rest % size + size) % size) : rest;
    setExact(machine, digit, remainder);
    rest = rest ? Exact((*rest - *remainder) / size) : rest;
  }
  setExact(machine, op.getResult(0), rest);
}

static void runLinearize(AffineLinearizeIndexOp op, Machine &machine) {
  if (givesUpOnVectors(op, machine))
    return;
  Indices basis = getInnerBasis(op, machine, op.getDisjoint() ? 0 : INT64_MIN);
  Exacts digits = getExacts(machine, op.getMultiIndex());
  if (llvm::is_contained(digits, std::nullopt)) {
    // Poison may become a value that overflows.
    machine.require(!machine.isOriginal(), "an index is poison");
    return setExact(machine, op, std::nullopt);
  }
  if (!machine.require(!digits.empty(), "a linearization has no index"))
    return;
  Wide total = *digits.front();
  if (op.getDisjoint() && op.hasOuterBound() && total >= 0)
    requireIndex(
        machine, narrow(machine, total),
        machine.getIntegers(op.getStaticBasis(), op.getDynamicBasis())[0]);
  for (auto [digit, size] : llvm::zip(llvm::drop_begin(digits), basis)) {
    if (op.getDisjoint())
      requireIndex(machine, narrow(machine, *digit), size);
    Wide shifted = multiplySaturating(total, size);
    total = shifted + *digit;
    WideInterval all = WideInterval::ofSigned(machine.getIndexWidth());
    machine.require(
        !machine.isOriginal() ||
            all.contains({std::min(shifted, total), std::max(shifted, total)}),
        "a linearization overflows");
  }
  setExact(machine, op, total);
}

/// From the largest of `lower` to the smallest of `upper`.
static Axis makeAxis(Machine &machine, ArrayRef<Exact> lower,
                     ArrayRef<Exact> upper, int64_t step) {
  Axis axis{-kInfinity, kInfinity, step};
  for (Exact low : lower)
    axis.lower = std::max(axis.lower, decide(machine, low));
  for (Exact high : upper)
    axis.upper = std::min(axis.upper, decide(machine, high));
  return axis;
}

static void runFor(AffineForOp op, Machine &machine) {
  Exacts lower =
      getBounds(machine, op.getLowerBoundMap(), op.getLowerBoundOperands());
  Exacts upper =
      getBounds(machine, op.getUpperBoundMap(), op.getUpperBoundOperands());
  // The loop itself has the first two slots.
  noteOrder(machine, lower, 2);
  noteOrder(machine, upper, 2 + lower.size());
  runLoop(machine, op.getRegion(),
          makeAxis(machine, lower, upper, op.getStepAsInt()), op.getInits());
}

static void runParallel(AffineParallelOp op, Machine &machine) {
  SmallVector<Axis> axes;
  for (auto [dimension, step] : llvm::enumerate(op.getSteps()))
    axes.push_back(makeAxis(machine,
                            getBounds(machine, op.getLowerBoundMap(dimension),
                                      op.getLowerBoundsOperands()),
                            getBounds(machine, op.getUpperBoundMap(dimension),
                                      op.getUpperBoundsOperands()),
                            step));
  SmallVector<Operator> kinds;
  Data totals;
  for (auto [kind, type] :
       llvm::zip(op.getReductions().getAsRange<arith::AtomicRMWKindAttr>(),
                 op.getResultTypes())) {
    if (!type.isIntOrIndexOrFloat())
      return machine.giveUp("affine.parallel with a result that is no scalar");
    kinds.push_back(getCombiner(stringifyEnum(kind.getValue())));
    totals.push_back(getIdentity(machine, kinds.back(), type));
  }
  forEachPointInAnyOrder(machine, axes, [&](ArrayRef<int64_t> point) {
    Data parts = machine.run(op.getRegion(), makeIndexData(machine, point));
    auto reducing = machine.setReducing(true);
    for (auto [total, part, kind, type] :
         llvm::zip(totals, parts, kinds, op.getResultTypes()))
      total = combine(machine, kind, type, total.scalar, part.scalar);
  });
  machine.set(op.getResults(), totals);
}

static void runIf(AffineIfOp op, Machine &machine) {
  IntegerSet set = op.getIntegerSet();
  Exacts values =
      evaluate(machine, set.getConstraints(), set.getNumDims(),
               getExacts(machine, op.getOperands()), /*steers=*/true);
  bool holds = true;
  unsigned slot = 0;
  for (auto [value, isEquality] : llvm::zip(values, set.getEqFlags())) {
    Wide number = decide(machine, value);
    machine.noteComparison({number, 0, slot++, 64, isEquality});
    holds &= isEquality ? number == 0 : number >= 0;
  }
  machine.set(op.getResults(), machine.run(op->getRegion(holds ? 0 : 1), {}));
}

static void runDmaStart(AffineDmaStartOp op, Machine &machine) {
  Indices counts = {machine.getInteger(op.getNumElements())};
  if (op.isStrided())
    counts.append({machine.getInteger(op.getStride()),
                   machine.getInteger(op.getNumElementsPerStride())});
  takePart(machine, machine.getArray(op.getTagMemRef()),
           getSubscripts(machine, op.getTagMap(), op.getTagIndices()));
  runDma(machine, op.getSrcMemRef(),
         getSubscripts(machine, op.getSrcMap(), op.getSrcIndices()),
         op.getDstMemRef(),
         getSubscripts(machine, op.getDstMap(), op.getDstIndices()), counts);
}

static void defineAccesses(DialectRegistry &registry) {
  auto getIndices = [](auto op, Machine &machine) {
    return getSubscripts(machine, op.getAffineMap(), op.getMapOperands());
  };
  define<AffineLoadOp>(registry, [=](AffineLoadOp op, Machine &machine) {
    machine.set(op,
                loadElement(machine, op.getMemRef(), getIndices(op, machine)));
  });
  define<AffineStoreOp>(registry, [=](AffineStoreOp op, Machine &machine) {
    storeElement(machine, op.getMemRef(), getIndices(op, machine),
                 machine.get(op.getValueToStore()));
  });
  define<AffineVectorLoadOp>(registry, [=](auto op, Machine &machine) {
    machine.set(op, clone(machine, takeWindow(machine, op.getMemRef(),
                                              getIndices(op, machine),
                                              op.getVectorType())));
  });
  define<AffineVectorStoreOp>(registry, [=](auto op, Machine &machine) {
    copy(machine, machine.getArray(op.getValueToStore()),
         takeWindow(machine, op.getMemRef(), getIndices(op, machine),
                    op.getVectorType()));
  });
  define<AffineDmaStartOp>(registry, runDmaStart);
  define<AffineDmaWaitOp, AffinePrefetchOp>(registry, doNothing);
}

void defineAffine(DialectRegistry &registry) {
  define<AffineApplyOp, AffineMinOp, AffineMaxOp>(
      registry, [](auto op, Machine &machine) { runMap(op, machine); });
  define<AffineDelinearizeIndexOp>(registry, runDelinearize);
  define<AffineLinearizeIndexOp>(registry, runLinearize);
  define<AffineForOp>(registry, runFor);
  define<AffineParallelOp>(registry, runParallel);
  define<AffineIfOp>(registry, runIf);
  defineAccesses(registry);
}

} // namespace mlir::ext::detail
