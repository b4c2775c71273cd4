//===- General.cpp - Kinds of fault that many dialects share --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Support/Encodings.h"
#include "mlir_ext/Upstream/Corrections/Correction.h"
#include "mlir_ext/Upstream/internal/Conditions.h"

#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/RegionKindInterface.h"

namespace mlir::ext::detail {

static bool hasDecoratedType(Operation *op) {
  // It has nothing to make static and is no mere copy, but is costly to clone.
  if (isNamed(op, "linalg.generic") &&
      !llvm::hasSingleElement(op->getRegion(0).front()) &&
      !hasTypeNear(op, isDynamic))
    return false;
  return hasTypeNear(
      op, [](Type type) { return getEncoding(type) || isScalable(type); });
}

static bool hasOpaqueConstant(Operation *op) {
  return hasConstant(op, [](Attribute value, Type) { return isOpaque(value); });
}

/// A pattern reads constants by itself, so a driver cannot hide them from it.
static bool mayReadNoNumber(Operation *op) {
  return holdsNear(op, [](Operation *near) {
    return hasConstant(near, [](Attribute value, Type) {
      return isOpaque(value) || !(isa<TypedAttr>(value) ||
                                  isa<BuiltinDialect>(value.getDialect()));
    });
  });
}

/// The folder of `ptr.from_ptr` also goes in circles on a chain that is none.
static bool mayGoInCircles(Operation *op) {
  if (Operation *cast = isNamed(op, "ptr.from_ptr")
                            ? getProducer(op, 0, "ptr.to_ptr")
                            : nullptr;
      cast && getProducer(cast, 0, "ptr.from_ptr"))
    return true;
  Region *region = op->getParentRegion();
  return region && region->getParentOp() && mayBeGraphRegion(*region);
}

Table correctGeneral() {
  // The linalg dialect has patterns for the ops of tensor too.
  return makeCorrections(
      "linalg",
      {dryRun<hasDecoratedType>(
           "encoding-is-lost",
           onEach({"bufferization.alloc_tensor", "linalg.*", "tensor.*",
                   "vector.broadcast", "vector.extract"},
                  Hook::kAll),
           "forgets the encoding of a tensor, or that a vector is scalable",
           207241),
       correct<hasOpaqueConstant>(
           "fold-of-resource",
           onEach({"amdgpu.*", "complex.*", "llvm.extractvalue", "shape.*",
                   "sparse_tensor.*", "spirv.*"}),
           "reads any elements as dense ones",
           "an op on a sparse constant, a resource or strings"),
       correct<mayReadNoNumber>(
           "pattern-reads-poison",
           join({onEach({"acc.*", "amdgpu.*", "bufferization.alloc_tensor",
                         "shape.*", "shard.*", "spirv.*"},
                        Hook::kAll),
                 onEach({"amdgpu.*"})}),
           "takes any constant for numbers",
           "an op near poison, or near a constant that is no dense number"),
       correct<mayGoInCircles>(
           "chain-in-a-cycle",
           join({onEach({"llvm.addrspacecast", "llvm.bitcast",
                         "llvm.extractvalue", "ptr.*",
                         "spirv.CompositeExtract"}),
                 onEach({"shape.assuming_all"}, Hook::kAll)}),
           "follows a chain of ops for ever if that is a cycle",
           "an op in a graph region, and the third cast of a chain of "
           "pointers")});
}

} // namespace mlir::ext::detail
