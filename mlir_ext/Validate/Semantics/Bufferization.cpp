//===- Bufferization.cpp - Semantics of bufferization ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A tensor that is made from a buffer is a view of it, as it will be once it is
// bufferized. So it is undefined to read it after the buffer has been freed.

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir_ext/Support/Layouts.h"
#include "mlir_ext/Validate/Semantics/Define.h"

namespace mlir::ext::detail {

using namespace bufferization;

/// `restrict` says that no other tensor comes from this memory.
static const Array &getRestricted(Machine &machine, Value memref,
                                  bool isRestricted) {
  const Array &buffer = machine.getArray(memref);
  if (isRestricted && isSharedByArguments(buffer) && machine.isOriginal())
    machine.discardInput("a buffer that is restricted has an alias");
  return buffer;
}

static void runClone(CloneOp op, Machine &machine) {
  const Array &source = machine.getArray(op.getInput());
  Type element = getElementTypeOrSelf(op.getType());
  auto type = dyn_cast<MemRefType>(op.getType());
  Array fresh = allocateBuffer(
      machine, type ? type : MemRefType::get(source.sizes, element),
      source.sizes);
  copy(machine, exposeLanes(source, element), exposeLanes(fresh, element));
  machine.set(op, fresh);
}

static void runDealloc(DeallocOp op, Machine &machine) {
  SmallVector<Array> owned;
  for (auto [memref, condition] :
       llvm::zip(op.getMemrefs(), op.getConditions()))
    if (machine.getInteger(condition) != 0)
      owned.push_back(machine.getArray(memref));
  SmallPtrSet<const void *, 4> spared;
  for (auto [memref, result] : llvm::zip(op.getRetained(), op.getResults())) {
    const void *storage = machine.getArray(memref).storage.get();
    spared.insert(storage);
    machine.setInteger(result, llvm::any_of(owned, [&](const Array &buffer) {
                         return buffer.storage.get() == storage;
                       }));
  }
  for (const Array &buffer : owned)
    if (spared.insert(buffer.storage.get()).second)
      release(machine, buffer);
}

static void runMaterialize(MaterializeInDestinationOp op, Machine &machine) {
  const Array &source = machine.getArray(op.getSource());
  const Array &target = getRestricted(machine, op.getDest(), op.getRestrict());
  if (op->getNumResults() == 0)
    return copy(machine, source, target);
  requireSameSizes(machine, source.sizes, target.sizes);
  machine.set(op->getResult(0), source);
}

/// A round trip gives the same buffer only if its type says that it fits.
static bool isCopy(ToBufferOp op) {
  auto first = op->getOperand(0).getDefiningOp<ToTensorOp>();
  auto from =
      first ? dyn_cast<MemRefType>(first->getOperand(0).getType()) : nullptr;
  auto to = dyn_cast<MemRefType>(op.getType());
  return from && to &&
         (from.getMemorySpace() != to.getMemorySpace() ||
          promisesMoreOfLayout(from, to));
}

void defineBufferization(DialectRegistry &registry) {
  define<CloneOp>(registry, runClone);
  define<DeallocOp>(registry, runDealloc);
  define<MaterializeInDestinationOp>(registry, runMaterialize);
  define<DeallocTensorOp>(registry, doNothing);
  define<AllocTensorOp>(registry, [](AllocTensorOp op, Machine &machine) {
    machine.set(
        op, op.getCopy()
                ? clone(machine, machine.getArray(op.getCopy()))
                : machine.allocate(machine.getIntegers(op.getType().getShape(),
                                                       op.getDynamicSizes()),
                                   makeUnspecified(machine, op.getType())));
  });
  define<ToTensorOp>(registry, [](ToTensorOp op, Machine &machine) {
    machine.set(op,
                getRestricted(machine, op->getOperand(0), op.getRestrict()));
  });
  define<ToBufferOp>(registry, [](ToBufferOp op, Machine &machine) {
    Array tensor = machine.getArray(op->getOperand(0));
    machine.set(op, viewAsBuffer(machine,
                                 isCopy(op) ? clone(machine, tensor) : tensor,
                                 cast<BaseMemRefType>(op.getType())));
  });
}

} // namespace mlir::ext::detail
