//===- MemRef.cpp - What the memref ops do --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Pointers.h"
#include "mlir_ext/Validate/Semantics/Define.h"
#include "mlir_ext/Validate/Semantics/Iteration.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace mlir::ext::detail {
using namespace memref;

/// Sets `result` to `view`, which must have the layout that its type states.
static void setView(Machine &machine, Value result, Array view) {
  auto type = dyn_cast<MemRefType>(result.getType());
  Indices strides;
  int64_t offset = 0;
  if (!type || type.getRank() != static_cast<int64_t>(view.sizes.size()) ||
      failed(type.getStridesAndOffset(strides, offset)))
    return machine.set(result, view);
  if (type.getLayout().isIdentity())
    strides = getDenseStrides(view.sizes);

  // A stride that no access multiplies follows the type. Only a cast in the
  // original is held to it, as the cast may be folded away.
  bool isStrict = machine.isOriginal() && isa<CastOp>(result.getDefiningOp());
  bool isEmpty = countElements(view.sizes) == 0;
  auto conform = [&](int64_t &actual, int64_t stated, bool matters) {
    if (ShapedType::isDynamic(stated))
      return;
    if (matters || isStrict)
      machine.requireEqual(actual, stated,
                           "a view lacks the layout of its type");
    actual = stated;
  };
  conform(view.offset, offset, !isEmpty);
  for (auto [size, actual, stated] :
       llvm::zip(view.sizes, view.strides, strides))
    conform(actual, stated, !isEmpty && size != 1);
  machine.set(result, view);
}

template <typename Allocation>
static void runAllocation(Allocation op, Machine &machine) {
  MemRefType type = op.getType();
  Indices sizes = machine.getIntegers(type.getShape(), op.getDynamicSizes());
  Indices layout = machine.getIntegers(op.getSymbolOperands());
  machine.set(op,
              allocateBuffer(machine, type, sizes, layout,
                             /*isOnStack=*/std::is_same_v<Allocation, AllocaOp>,
                             getAlignment(op)));
}

static void runRealloc(ReallocOp op, Machine &machine) {
  MemRefType type = op.getType();
  Array old = getScalars(machine, op.getSource());
  Array buffer = allocateBuffer(
      machine, type, machine.getIntegers(type.getShape(), op.getODSOperands(1)),
      {},
      /*isOnStack=*/false, getAlignment(op));
  Array kept = exposeLanes(buffer, type.getElementType());
  old.sizes[0] = kept.sizes[0] = std::min(old.sizes[0], kept.sizes[0]);
  copy(machine, old, kept);
  release(machine, old);
  // The lowering keeps a buffer that shrinks, which its owner could see.
  if (isa<BlockArgument>(op.getSource()) && !op->use_empty() &&
      buffer.sizes[0] == old.sizes[0])
    machine.noteLoweringGap();
  machine.set(op, buffer);
}

static void runCollapse(CollapseShapeOp op, Machine &machine) {
  const Array &source = machine.getArray(op.getSrc());
  Array view = source;
  view.sizes = collapseSizes(source.sizes, op.getReassociationIndices());
  view.strides.clear();
  view.hasOpenUnitStrides = true;
  for (const ReassociationIndices &group : op.getReassociationIndices()) {
    int64_t &stride = view.strides.emplace_back(source.strides[group.back()]);
    int64_t inner = 1;
    for (int64_t dimension : llvm::reverse(group)) {
      if (source.sizes[dimension] == 1 || countElements(source.sizes) == 0)
        continue;
      if (inner == 1)
        stride = source.strides[dimension];
      machine.requireEqual(source.strides[dimension],
                           narrow(machine, Wide{stride} * inner),
                           "it collapses dimensions that have gaps");
      inner = narrow(machine, Wide{inner} * source.sizes[dimension]);
    }
  }
  setView(machine, op, view);
}

static void runExpand(ExpandShapeOp op, Machine &machine) {
  const Array &source = machine.getArray(op.getSrc());
  Array view = source;
  view.sizes =
      machine.getIntegers(op.getStaticOutputShape(), op.getOutputShape());
  view.strides.assign(view.sizes.size(), 1);
  view.hasOpenUnitStrides = true;
  requireNotNegative(machine, view.sizes);
  SmallVector<ReassociationIndices> groups = op.getReassociationIndices();
  requireSameSizes(machine, source.sizes, collapseSizes(view.sizes, groups));
  machine.requireEqual(countElements(view.sizes), countElements(source.sizes),
                       "a reshape changes the number of elements");
  for (auto [group, innermost] : llvm::zip(groups, source.strides)) {
    int64_t stride = innermost;
    for (int64_t dimension : llvm::reverse(group)) {
      view.strides[dimension] = stride;
      stride = narrow(machine, Wide{stride} * view.sizes[dimension]);
    }
  }
  setView(machine, op, view);
}

static void runReshape(ReshapeOp op, Machine &machine) {
  Array view = machine.getArray(op.getSource());
  Indices sizes = decideAll(machine, machine.getArray(op.getShape()));
  requireNotNegative(machine, sizes);
  machine.requireEqual(countElements(view.sizes), countElements(sizes),
                       "a reshape changes the number of elements");
  machine.require(view.strides == getDenseStrides(view.sizes),
                  "it reshapes a buffer that has gaps");
  view.sizes = sizes;
  view.strides = getDenseStrides(sizes);
  setView(machine, op, view);
}

static void runView(ViewOp op, Machine &machine) {
  Array view = machine.getArray(op.getSource());
  MemRefType type = op.getType();
  int64_t shift = machine.getInteger(op.getByteShift());
  int64_t numBytes = view.sizes[0];
  view.base = narrow(machine, getPosition(view, shift));
  view.offset = 0;
  view.sizes = machine.getIntegers(type.getShape(), op.getSizes());
  view.strides = getDenseStrides(view.sizes);
  view.viewedWidth = machine.getWidth(type);
  if (auto vector = dyn_cast<VectorType>(type.getElementType()))
    view.lanes = vector.getNumElements();
  requireNotNegative(machine, view.sizes);
  requireNotNegative(machine, shift);
  int64_t end = narrow(
      machine, shift + Wide{countElements(view.sizes)} * view.lanes *
                           getSizeInBytes(machine, getElementTypeOrSelf(
                                                       type.getElementType())));
  machine.requireEqual(numBytes, std::max(numBytes, end),
                       "a view is larger than its buffer");
  machine.set(op, view);
}

static void runReinterpret(ReinterpretCastOp op, Machine &machine) {
  Array view = machine.getArray(op.getSource());
  view.offset = machine.getIntegers(op.getStaticOffsets(), op.getOffsets())[0];
  view.sizes = machine.getIntegers(op.getStaticSizes(), op.getSizes());
  view.strides = machine.getIntegers(op.getStaticStrides(), op.getStrides());
  view.hasOpenUnitStrides = false;
  requireNotNegative(machine, view.sizes);
  setView(machine, op, view);
}

static void runMetadata(ExtractStridedMetadataOp op, Machine &machine) {
  const Array &source = machine.getArray(op.getSource());
  Array base = source;
  base.offset = 0;
  base.sizes = base.strides = {};
  machine.set(op.getBaseBuffer(), base);
  machine.setInteger(op.getOffset(), source.offset);
  machine.set(op.getSizes(), makeIndexData(machine, source.sizes));
  Data strides = makeIndexData(machine, source.strides);
  Indices stated = op.getSource().getType().getStridesAndOffset().first;
  for (auto [stride, size, known] : llvm::zip(strides, source.sizes, stated))
    if (source.hasOpenUnitStrides && ShapedType::isDynamic(known) &&
        (size == 1 || countElements(source.sizes) == 0))
      stride.scalar.state = Scalar::State::Arbitrary;
  machine.set(op.getStrides(), strides);
}

static void runDistinctObjects(Operation *op, Machine &machine) {
  SmallPtrSet<const void *, 4> storages;
  for (Value memref : op->getOperands())
    if (const Array &buffer = machine.getArray(memref);
        isSharedByArguments(buffer))
      machine.require(
          storages.insert(buffer.storage.get()).second,
          "buffers that are said to be distinct share their memory");
  forwardOperands(op, machine);
}

static void defineViews(DialectRegistry &registry) {
  define<CastOp>(registry, [](CastOp op, Machine &machine) {
    setView(machine, op, machine.getArray(op.getSource()));
  });
  define<SubViewOp>(registry, [](SubViewOp op, Machine &machine) {
    setView(
        machine, op,
        takeSlice(machine, op, machine.getArray(op.getSource()), op.getType()));
  });
  define<TransposeOp>(registry, [](TransposeOp op, Machine &machine) {
    const Array &source = machine.getArray(op.getIn());
    Indices dimensions =
        llvm::to_vector<4>(llvm::seq<int64_t>(op.getType().getRank()));
    setView(
        machine, op,
        permute(source, applyMap(machine, op.getPermutation(), dimensions)));
  });
  define<CollapseShapeOp>(registry, runCollapse);
  define<ExpandShapeOp>(registry, runExpand);
  define<ReshapeOp>(registry, runReshape);
  define<ViewOp>(registry, runView);
  define<ReinterpretCastOp>(registry, runReinterpret);
  define<ExtractStridedMetadataOp>(registry, runMetadata);
  define<MemorySpaceCastOp>(registry, forwardOperands);
  define<AssumeAlignmentOp>(registry, [](Operation *op, Machine &machine) {
    checkAlignment(op, machine, op->getOperand(0), {});
    forwardOperands(op, machine);
  });
  addDefaultSemantics(registry, "memref.distinct_objects", runDistinctObjects);
  define<ExtractAlignedPointerAsIndexOp>(
      registry, [](ExtractAlignedPointerAsIndexOp op, Machine &machine) {
        if (machine.getIndexWidth() != 64)
          return machine.giveUp("an address in an index of under 64 bits");
        machine.set(
            op, Scalar(APInt(64, getAddress(machine, machine.getArray(
                                                         op.getSource())))));
      });
}

static void runAtomic(AtomicRMWOp op, Machine &machine) {
  const Array &buffer = machine.getArray(op.getMemref());
  Indices indices = machine.getIntegers(op.getIndices());
  auto atomic = machine.setAtomic();
  Scalar old = machine.load(buffer, indices);
  auto reducing = machine.setReducing(machine.isInParallelLoop());
  machine.store(buffer, indices,
                combine(machine, getCombiner(stringifyEnum(op.getKind())),
                        op.getType(), old, machine.get(op.getValue()).scalar));
  machine.set(op, old);
}

static void runGenericAtomic(GenericAtomicRMWOp op, Machine &machine) {
  Indices indices = machine.getIntegers(op.getIndices());
  auto atomic = machine.setAtomic();
  Datum old = loadElement(machine, op.getMemref(), indices);
  for (const Datum &updated : machine.run(op.getAtomicBody(), old))
    storeElement(machine, op.getMemref(), indices, updated);
  machine.set(op, old);
}

static void runDmaStart(DmaStartOp op, Machine &machine) {
  Indices counts = {machine.getInteger(op.getNumElements())};
  if (op.isStrided())
    counts.append({machine.getInteger(op.getStride()),
                   machine.getInteger(op.getNumElementsPerStride())});
  runDma(machine, op.getSrcMemRef(), machine.getIntegers(op.getSrcIndices()),
         op.getDstMemRef(), machine.getIntegers(op.getDstIndices()), counts);
}

static void defineAccesses(DialectRegistry &registry) {
  define<LoadOp>(registry, [](LoadOp op, Machine &machine) {
    Indices indices = machine.getIntegers(op.getIndices());
    checkAlignment(op, machine, op.getMemref(), indices);
    machine.set(op, loadElement(machine, op.getMemref(), indices));
  });
  define<StoreOp>(registry, [](StoreOp op, Machine &machine) {
    Indices indices = machine.getIntegers(op.getIndices());
    checkAlignment(op, machine, op.getMemref(), indices);
    storeElement(machine, op.getMemref(), indices, machine.get(op.getValue()));
  });
  define<CopyOp>(registry, [](CopyOp op, Machine &machine) {
    Array source = getScalars(machine, op.getSource());
    Array target = getScalars(machine, op.getTarget());
    // MLIR does not say what that gives, and the lowering may call `memcpy`.
    if (machine.isOriginal() && overlapInPart(source, target))
      machine.discardInput("the two sides of a copy overlap");
    copy(machine, source, target);
  });
  define<AtomicRMWOp>(registry, runAtomic);
  define<GenericAtomicRMWOp>(registry, runGenericAtomic);
  define<DmaStartOp>(registry, runDmaStart);
  define<AtomicYieldOp, DmaWaitOp, PrefetchOp>(registry, doNothing);
}

void defineMemRef(DialectRegistry &registry) {
  defineViews(registry);
  defineAccesses(registry);
  define<AllocOp, AllocaOp>(
      registry, [](auto op, Machine &machine) { runAllocation(op, machine); });
  define<ReallocOp>(registry, runRealloc);
  define<DeallocOp>(registry, [](DeallocOp op, Machine &machine) {
    release(machine, machine.getArray(op.getMemref()));
  });
  define<AllocaScopeOp>(registry, runSoleRegion);
  define<DimOp>(registry, runDim);
  define<RankOp>(registry, runRank);
  define<GetGlobalOp>(registry, [](GetGlobalOp op, Machine &machine) {
    Operation *global = machine.findSymbol(op, op.getNameAttr());
    if (!global)
      return machine.giveUp("a global that is not in the input");
    machine.set(op, machine.getGlobal(global));
  });
}

} // namespace mlir::ext::detail
