//===- Fingerprint.cpp - Hashes that tell if IR changed -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Support/Fingerprint.h"

#include "mlir_ext/Support/Walk.h"

namespace mlir::ext::detail {

uint64_t hashHeader(Operation *op) {
  Hasher hasher;
  hasher.add(op->getName().getAsOpaquePointer())
      .add(op->getRawDictionaryAttrs().getAsOpaquePointer());
  if (op->getPropertiesStorageSize() != 0)
    hasher.add(static_cast<size_t>(op->hashProperties()));
  for (unsigned i = 0, e = op->getNumResults(); i != e; ++i)
    hasher.add(op->getResult(i).getType().getAsOpaquePointer());
  return hasher.get();
}

/// `identify` gives the word that stands for a value or a block.
template <typename Identify>
static uint64_t hashOp(Operation *op, Identify identify) {
  Hasher hasher;
  hasher.add(hashHeader(op)).add(identify(op->getBlock()));
  for (OpOperand &operand : op->getOpOperands())
    hasher.add(identify(operand.get().getAsOpaquePointer()));
  for (BlockOperand &successor : op->getBlockOperands())
    hasher.add(identify(successor.get()));
  for (Region &region : op->getRegions()) {
    hasher.add(uint64_t{1});
    for (Block &block : region) {
      hasher.add(identify(&block));
      for (BlockArgument argument : block.getArguments())
        hasher.add(identify(argument.getAsOpaquePointer()))
            .add(argument.getType().getAsOpaquePointer());
    }
  }
  return hasher.get();
}

uint64_t fingerprintOp(Operation *op) {
  return Hasher()
      .add(hashOp(op, [](const void *address) { return address; }))
      .add(op)
      .get();
}

uint64_t fingerprintTree(Operation *root) {
  Hasher hasher;
  forEachOp(root, [&](Operation *op) { hasher.add(fingerprintOp(op)); });
  return hasher.get();
}

Shape measureShape(MutableArrayRef<Region> regions, Operation *holder) {
  Shape shape;
  DenseMap<const void *, uint64_t> numbers;
  auto number = [&](const void *address) {
    numbers.try_emplace(address, numbers.size());
  };
  unsigned depth = 0;
  walkOps(
      regions,
      [&](Operation *op) {
        ++shape.numOps;
        for (Value result : op->getResults())
          number(result.getAsOpaquePointer());
        Block *block = op->getBlock();
        if (op == &block->front()) {
          number(block);
          for (Value argument : block->getArguments())
            number(argument.getAsOpaquePointer());
        }
        depth += op->getNumRegions() != 0;
        shape.depth = std::max(shape.depth, depth);
        return WalkResult::advance();
      },
      [&](Operation *) { --depth; });

  // What is defined outside the regions keeps its address.
  auto identify = [&](const void *address) {
    auto it = numbers.find(address);
    return it == numbers.end() ? reinterpret_cast<uintptr_t>(address)
                               : it->second;
  };
  Hasher hasher;
  if (holder)
    hasher.add(hashOp(holder, identify));
  forEachOp(regions, [&](Operation *op) { hasher.add(hashOp(op, identify)); });
  shape.hash = hasher.get();
  return shape;
}

} // namespace mlir::ext::detail
