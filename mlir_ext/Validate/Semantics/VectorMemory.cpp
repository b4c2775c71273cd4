//===- VectorMemory.cpp - What vector accesses do -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Semantics/Define.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

#include <set>

namespace mlir::ext::detail {
using namespace vector;
using Position = ArrayRef<int64_t>;

static bool isOn(Machine &machine, const Array *mask, Position lane) {
  return !mask || machine.decide(machine.load(*mask, lane));
}

/// What a write goes to: the memref itself, or a copy of the tensor.
static Array getTarget(Machine &machine, Operation *op, Value base) {
  if (op->getNumResults() == 0)
    return getScalars(machine, base);
  Array result = clone(machine, machine.getArray(base));
  machine.set(op->getResult(0), result);
  return result;
}

namespace {
/// Says for each lane of a transfer which element it stands for.
class Transfer {
public:
  Transfer(VectorTransferOpInterface op, Machine &machine)
      : machine(machine), map(op.getPermutationMap()),
        start(machine.getIntegers(op.getIndices())),
        sizes(machine.getArray(op.getBase()).sizes),
        inBounds(op.getInBoundsValues()),
        ownMask(op.getMask() ? &machine.getArray(op.getMask()) : nullptr) {
    if (auto element =
            dyn_cast<VectorType>(op.getShapedType().getElementType());
        element &&
        (element.getElementType() != op.getVectorType().getElementType() ||
         element.getShape() !=
             op.getVectorType().getShape().drop_front(map.getNumResults())))
      machine.giveUp("a transfer that changes the element type");
    if (!isa<VectorType>(op.getShapedType().getElementType()) &&
        op.getShapedType().getElementType() !=
            op.getVectorType().getElementType())
      machine.giveUp("a transfer that changes the element type");
    for (auto [slot, expr, numLanes] :
         llvm::zip(llvm::seq(map.getNumResults()), map.getResults(),
                   machine.getSizes(op.getVectorType())))
      if (auto dim = dyn_cast<AffineDimExpr>(expr)) {
        int64_t first = start[dim.getPosition()];
        machine.noteComparison(
            {Wide{first} + numLanes, sizes[dim.getPosition()], slot});
        // The lowering checks only the upper end, and lets the sum wrap.
        if (first < 0 || !llvm::isIntN(machine.getIndexWidth() - 1, first))
          machine.noteLoweringGap();
      }
  }

  /// Sets `indices`, unless the lane is masked off or is outside.
  bool locate(Position lane, Indices &indices) {
    indices = start;
    // A mask has the dimensions that the vector runs along, in the order that
    // they have in the source.
    Indices maskLane(start.size(), -1);
    bool isInside = true;
    for (auto [expr, index, isPromised] :
         llvm::zip(map.getResults(), lane, inBounds)) {
      auto dim = dyn_cast<AffineDimExpr>(expr);
      if (!dim)
        continue;
      unsigned position = dim.getPosition();
      maskLane[position] = index;
      indices[position] = std::min(start[position], INT64_MAX - index) + index;
      isInside &= isPromised || (indices[position] >= 0 &&
                                 indices[position] < sizes[position]);
    }
    llvm::erase(maskLane, -1);
    for (const Array *mask : {ownMask, getEnclosingMask(machine)}) {
      maskLane.resize(mask ? mask->sizes.size() : maskLane.size(), 0);
      if (!isOn(machine, mask, maskLane))
        return false;
    }
    if (!isInside && machine.isOriginal())
      checkPromises(indices);
    llvm::append_range(indices, lane.drop_front(map.getNumResults()));
    return isInside;
  }

private:
  /// Only a dimension that the vector runs along, unmarked, may be left.
  void checkPromises(Position indices) {
    for (auto [position, index] : llvm::enumerate(indices)) {
      std::optional<unsigned> result =
          map.getResultPosition(getAffineDimExpr(position, map.getContext()));
      if (!result || inBounds[*result])
        requireIndex(machine, index, sizes[position]);
    }
  }

  Machine &machine;
  AffineMap map;
  Indices start;
  Indices sizes;
  SmallVector<bool> inBounds;
  const Array *ownMask;
};
} // namespace

static void runTransferRead(TransferReadOp op, Machine &machine) {
  Transfer transfer(op, machine);
  Array source = getScalars(machine, op.getBase());
  Datum padding = machine.get(op.getPadding());
  Indices indices;
  machine.set(
      op, machine.generate(
              machine.getSizes(op.getVectorType()), [&](Position lane) {
                if (transfer.locate(lane, indices))
                  return machine.load(source, indices);
                return padding.array
                           ? machine.load(
                                 *padding.array,
                                 lane.take_back(padding.array->sizes.size()))
                           : padding.scalar;
              }));
}

static void runTransferWrite(TransferWriteOp op, Machine &machine) {
  Transfer transfer(op, machine);
  const Array &value = machine.getArray(op.getValueToStore());
  Array target = getTarget(machine, op, op.getBase());
  Indices indices;
  machine.forEachIndex(value.sizes, [&](Position lane) {
    if (transfer.locate(lane, indices))
      machine.store(target, indices, machine.load(value, lane));
  });
}

namespace {
/// An access under a mask, in which `getOffset` says how far from the start
/// each lane that is on lies in the last dimensions.
struct MaskedAccess {
  Machine &machine;
  Value base;
  ValueRange start;
  Value mask;
  function_ref<Indices(Position)> getOffset;

  /// Sets `indices` unless the lane is off.
  bool locate(Position lane, Indices &indices) const {
    if (!isOn(machine, &machine.getArray(mask), lane) ||
        !isOn(machine, getEnclosingMask(machine), lane))
      return false;
    indices = machine.getIntegers(start);
    Indices offset = getOffset(lane);
    for (size_t i = 1; i <= offset.size(); ++i) {
      int64_t step = offset[offset.size() - i];
      if (i <= indices.size()) {
        int64_t &index = indices[indices.size() - i];
        index = narrow(machine, Wide{index} + step);
      } else {
        machine.require(step == 0, "an access is out of bounds");
      }
    }
    return true;
  }

  void read(Value result, Value passThru) const {
    const Array &fallback = machine.getArray(passThru);
    Indices indices;
    machine.set(result, machine.generate(fallback.sizes, [&](Position lane) {
      return locate(lane, indices)
                 ? machine.load(machine.getArray(base), indices)
                 : machine.load(fallback, lane);
    }));
  }

  void write(Operation *op, Value stored) const {
    const Array &value = machine.getArray(stored);
    Array target = getTarget(machine, op, base);
    Indices indices;
    std::set<Indices> written;
    machine.forEachIndex(value.sizes, [&](Position lane) {
      if (locate(lane, indices) &&
          machine.require(written.insert(indices).second,
                          "the indices of a scatter are not unique"))
        machine.store(target, indices, machine.load(value, lane));
    });
  }
};
} // namespace

/// The operands of each of these ops are the base, the start, for a gather or a
/// scatter the offsets, the mask, and a vector.
static void runMaskedAccess(Operation *op, Machine &machine) {
  ValueRange operands = op->getOperands();
  bool hasOffsets = isa<GatherOp, ScatterOp>(op);
  int64_t numPacked = 0;
  auto getOffset = [&](Position lane) -> Indices {
    if (hasOffsets)
      return {machine.decide(
          machine.load(machine.getArray(operands.end()[-3]), lane))};
    return isa<ExpandLoadOp, CompressStoreOp>(op) ? Indices{numPacked++}
                                                  : Indices(lane);
  };
  MaskedAccess access{machine, operands.front(),
                      operands.drop_front().drop_back(hasOffsets ? 3 : 2),
                      operands.end()[-2], getOffset};
  // Without a promise of alignment, only a lane that is on uses the start.
  if (!hasOffsets && getAlignment(op) != 0)
    checkAlignment(op, machine, access.base, machine.getIntegers(access.start));
  if (isa<MaskedLoadOp, GatherOp, ExpandLoadOp>(op))
    return access.read(op->getResult(0), operands.back());
  access.write(op, operands.back());
}

static void runTypeCast(TypeCastOp op, Machine &machine) {
  Array view = machine.getArray(op.getMemref());
  view.base = narrow(machine, getPosition(view, {}));
  view.offset = 0;
  view.lanes = cast<VectorType>(op.getType().getElementType()).getNumElements();
  view.sizes = Indices(op.getType().getShape());
  view.strides = getDenseStrides(view.sizes);
  machine.set(op, view);
}

/// It has to start inside the memref. A lane past the end is unspecified.
static void runLoad(vector::LoadOp op, Machine &machine) {
  Indices start = machine.getIntegers(op.getIndices());
  checkAlignment(op, machine, op.getBase(), start);
  VectorType type = op.getVectorType();
  const Array &source = machine.getArray(op.getBase());
  Indices sizes = machine.getSizes(type);
  Indices inside = sizes;
  for (auto [count, first, size] :
       llvm::zip(llvm::reverse(inside), llvm::reverse(start),
                 llvm::reverse(source.sizes)))
    count = first >= 0 && first < size ? std::min(count, size - first) : count;
  if (inside == sizes || isa<VectorType>(getElementTypeOrSelf(op.getBase())))
    return machine.set(
        op, clone(machine, takeWindow(machine, op.getBase(), start, type)));
  machine.noteLoweringGap();
  Array result = machine.allocate(sizes, makeUnspecified(machine, type));
  copy(machine,
       takeWindow(machine, op.getBase(), start,
                  VectorType::get(inside, type.getElementType())),
       takeBlock(machine, result, {}, inside));
  machine.set(op, result);
}

void defineVectorMemory(DialectRegistry &registry) {
  define<TransferReadOp>(registry, runTransferRead);
  define<TransferWriteOp>(registry, runTransferWrite);
  define<MaskedLoadOp, MaskedStoreOp, GatherOp, ScatterOp, ExpandLoadOp,
         CompressStoreOp>(registry, runMaskedAccess);
  define<TypeCastOp>(registry, runTypeCast);
  define<vector::LoadOp>(registry, runLoad);
  define<vector::StoreOp>(registry, [](vector::StoreOp op, Machine &machine) {
    Indices start = machine.getIntegers(op.getIndices());
    checkAlignment(op, machine, op.getBase(), start);
    copy(machine, machine.getArray(op.getValueToStore()),
         takeWindow(machine, op.getBase(), start, op.getVectorType()));
  });
}

} // namespace mlir::ext::detail
