//===- Shape.cpp - Corrections for shape ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Support/Attributes.h"
#include "mlir_ext/Support/Encodings.h"
#include "mlir_ext/Upstream/Corrections/Correction.h"
#include "mlir_ext/Upstream/internal/Conditions.h"

namespace mlir::ext::detail {

/// Upstream's patterns were written for these.
static bool isUsualType(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor)
    return !isa<ShapedType>(type);
  return !tensor.getEncoding() && tensor.getRank() != 0 &&
         (tensor.getRank() != 1 || tensor.getDimSize(0) != 0);
}

/// Whether a broadcast states another rank than the greatest of its operands'.
static bool misstatesRank(Operation *op) {
  auto getRank = [](Value shape) {
    if (Operation *cast = shape.getDefiningOp();
        isNamed(cast, "tensor.cast") && isDynamic(shape.getType()))
      shape = cast->getOperand(0);
    auto type = dyn_cast<RankedTensorType>(shape.getType());
    return type && type.getRank() == 1 ? type.getDimSize(0)
                                       : ShapedType::kDynamic;
  };
  auto ranks = llvm::map_to_vector(op->getOperands(), getRank);
  int64_t stated = getRank(op->getResult(0));
  return !ShapedType::isDynamic(stated) &&
         (ranks.empty() || *llvm::max_element(ranks) != stated);
}

static bool mayMakeWrongType(Operation *op) {
  auto isOfShape = [](Operation *near) {
    return near->getName().getDialectNamespace() == "shape";
  };
  // A dry run would have to copy a whole region.
  if (op->getNumRegions() != 0 || !holdsNear(op, isOfShape))
    return false;
  if (isNamed(op, "shape.shape_of"))
    return !isa<TensorType>(op->getResult(0).getType()) ||
           !isUsualType(op->getResult(0).getType()) ||
           getProducer(op, 0, "tensor.reshape");
  auto isEmptyShape = [](Attribute value, Type) {
    auto extents = dyn_cast<ElementsAttr>(value);
    return extents && extents.empty();
  };
  return hasTypeNear(op, std::not_fn(isUsualType)) ||
         hasConstant(op, isEmptyShape) || isNamed(op, "shape.index_to_size") ||
         isNamed(op, "shape.size_to_index") || isNamed(op, "tensor.cast") ||
         (isNamed(op, "shape.broadcast") && misstatesRank(op));
}

/// Upstream erases one of those twice.
static bool subsumesSeveral(Operation *op) {
  constexpr unsigned maxCompared = 64;
  SmallVector<Operation *> constraints;
  for (unsigned position : llvm::seq(op->getNumOperands()))
    constraints.push_back(
        getProducer(op, position, "shape.cstr_broadcastable"));
  if (llvm::is_contained(constraints, nullptr))
    return false;
  auto isSubsumed = [&](size_t position) {
    return llvm::any_of(llvm::enumerate(constraints), [&](auto other) {
      return other.index() != position &&
             llvm::all_of(constraints[position]->getOperands(),
                          [&](Value shape) {
                            return llvm::is_contained(
                                other.value()->getOperands(), shape);
                          });
    });
  };
  return constraints.size() > maxCompared ||
         llvm::count_if(llvm::seq(constraints.size()), isSubsumed) > 1;
}

static bool readsWhatIsNotThere(Operation *op) {
  if (isNamed(op, "shape.assuming_all"))
    return subsumesSeveral(op);
  if (isNamed(op, "shape.get_extent"))
    return getConstantInteger(op->getOperand(1)).value_or(0) < 0;
  return op->getNumOperands() == 0 ||
         llvm::any_of(llvm::seq(op->getNumOperands()), [&](unsigned position) {
           Operation *query = getProducer(op, position, "shape.shape_of");
           return query && !isa<ShapedType>(query->getOperand(0).getType());
         });
}

static bool measuresScalableVector(Operation *op) {
  return hasTypeNear(op, isScalable);
}

static bool dividesUnlikeSigns(Operation *op) {
  return (getConstantInteger(op->getOperand(0)).value_or(0) < 0) !=
         (getConstantInteger(op->getOperand(1)).value_or(0) < 0);
}

static bool comparesEncodedConstant(Operation *op) {
  return hasConstant(op, [](Attribute, Type type) {
    return static_cast<bool>(getEncoding(type));
  });
}

static bool isSureToFail(Operation *op) {
  return getConstantInteger(op->getOperand(0)) == 0;
}

static bool namesItsError(Operation *op) {
  return static_cast<bool>(findAttr(op, "error"));
}

Table correctShape() {
  const Hook broadcastable{"shape.cstr_broadcastable"};
  return makeCorrections(
      "shape",
      {dryRun<mayMakeWrongType>(
           "shape-pattern-mistakes-type",
           {{"shape.*", Hook::kAll},
            {"tensor.cast", "ShapeOfCastExtentTensor"},
            {"tensor.cast", "TensorCastConstShape"},
            {"tensor.extract", "ExtractFromShapeOfExtentTensor"}},
           "makes a cast or a constant of a type that it cannot have", 178839),
       correct<readsWhatIsNotThere>(
           "shape-reads-too-far",
           join({onEach({"shape.any", "shape.broadcast", "shape.get_extent"}),
                 {broadcastable,
                  {"shape.assuming_all", "AssumingAllOfCstrBroadcastable"}}}),
           "reads an operand, an extent, a type or an op that is not there",
           "such an op"),
       correct<measuresScalableVector>(
           "shape-of-scalable-vector",
           {{"shape.shape_of", Hook::kAll}, {"shape.dim"}, broadcastable},
           "takes a scalable dimension to have only its least size",
           "an op on such a vector"),
       correct<dividesUnlikeSigns>(
           "shape-div-rounds-toward-zero", {{"shape.div"}},
           "rounds a small negative quotient up", "constants of unlike signs"),
       correct<comparesEncodedConstant>(
           "shape-eq-compares-encodings", {{"shape.shape_eq"}},
           "compares the encodings with the extents",
           "a constant that has one"),
       correct<isSureToFail>(
           "shape-failure-is-lost",
           {{"shape.cstr_require"}, {"shape.assuming", "AssumingWithTrue"}},
           "drops an assertion that fails, and runs what it guards",
           "an op on `false`"),
       correct<namesItsError>(
           "shape-broadcast-drops-error", {{"shape.broadcast", Hook::kAll}},
           "drops the text that describes a failure", "an op that has one")});
}

} // namespace mlir::ext::detail
