//===- General.cpp - Kinds of fault that many dialects share --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Support/Encodings.h"
#include "mlir_ext/Upstream/Corrections/Correction.h"
#include "mlir_ext/Upstream/internal/Conditions.h"
#include "mlir_ext/Upstream/internal/SliceHooks.h"

#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/RegionKindInterface.h"

namespace mlir::ext::detail {

static bool isDecorated(Type type) {
  return getEncoding(type) || isScalable(type);
}

/// Most ops of a tiled model come here, so it looks only through tensors.
static bool hasDecoratedType(Operation *op) {
  for (Value result : op->getResults())
    if (isDecorated(result.getType()))
      return true;
  for (OpOperand &operand : op->getOpOperands()) {
    Value value = operand.get();
    if (!isa<RankedTensorType, VectorType>(value.getType()))
      continue;
    Operation *producer = value.getDefiningOp();
    if (isDecorated(value.getType()) ||
        (producer && producer->getNumOperands() != 0 &&
         isDecorated(producer->getOperand(0).getType())))
      return true;
  }
  return false;
}

/// For the most common ops, only the patterns that change a type.
static std::vector<Hook> getHooksThatMakeTypes() {
  return join(
      {onEach({"bufferization.alloc_tensor", "linalg.broadcast", "linalg.copy",
               "linalg.pack", "linalg.transpose", "linalg.unpack",
               "tensor.bitcast", "tensor.cast", "tensor.empty",
               "tensor.collapse_shape", "tensor.concat", "tensor.expand_shape",
               "tensor.generate", "tensor.pad", "vector.broadcast",
               "vector.extract"},
              Hook::kAll),
       getSliceConstantFolders(),
       getTensorCastFolders(),
       {{"linalg.*", "InferStaticShapeOfOperands"},
        {"linalg.generic", "EraseIdentityLinalgOp<mlir::linalg::GenericOp>"}}});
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
           "encoding-is-lost", getHooksThatMakeTypes(),
           "forgets the encoding of a tensor, or that a vector is scalable",
           207241),
       correct<hasOpaqueConstant>(
           "fold-of-resource",
           onEach({"complex.*", "llvm.extractvalue", "shape.*",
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
