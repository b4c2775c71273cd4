//===- Tensor.cpp - Where ops on arrays would fail ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/Table.h"
#include "mlir_ext/Upstream/internal/Conditions.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::ext::detail {

/// Whether a slice is plainly less than the whole that it is taken from.
template <typename SliceOp>
static bool isProperPart(SliceOp op, Type part, Type whole) {
  auto partType = cast<ShapedType>(part);
  auto wholeType = cast<ShapedType>(whole);
  return partType.getRank() != wholeType.getRank() ||
         (partType.hasStaticShape() && wholeType.hasStaticShape() &&
          partType.getShape() != wholeType.getShape()) ||
         llvm::any_of(op.getOffsets(),
                      [](Value offset) { return !getConstant(offset); });
}

static bool viewsProperPart(Operation *op) {
  auto view = cast<memref::SubViewOp>(op);
  return isProperPart(view, view.getType(), view.getSourceType());
}

/// Upstream makes an entry static if its operand is a constant, or if the type
/// states it.
static bool reinterpretsWithNothingToLearn(Operation *op) {
  auto view = cast<memref::ReinterpretCastOp>(op);
  if (op->getNumOperands() == 1)
    return true;
  auto layout = dyn_cast<StridedLayoutAttr>(view.getType().getLayout());
  return op->getNumOperands() == 2 && view.getOffsets().size() == 1 &&
         !getConstant(op->getOperand(1)) && layout &&
         ShapedType::isDynamic(layout.getOffset());
}

static bool extractsPlainly(Operation *op) {
  auto slice = cast<tensor::ExtractSliceOp>(op);
  Value source = op->getOperand(0);
  return !getConstant(source) &&
         !source.getDefiningOp<tensor::InsertSliceOp>() &&
         isProperPart(slice, slice.getType(), source.getType());
}

static bool insertsPlainly(Operation *op) {
  auto slice = cast<tensor::InsertSliceOp>(op);
  auto isZero = [](Value size) { return getConstantInteger(size) == 0; };
  return !isFedBy<tensor::ExtractSliceOp, tensor::InsertSliceOp>(op) &&
         !llvm::is_contained(slice.getStaticSizes(), 0) &&
         llvm::none_of(slice.getSizes(), isZero) &&
         isProperPart(slice, slice.getSourceType(), slice.getType());
}

const DialectRows &getMemRefPredictions() {
  const Precondition ofCast = Precondition::operandFrom<memref::CastOp>();
  std::vector<Hook> castFolders =
      onEach({"memref.copy", "memref.dealloc", "memref.load", "memref.store"});
  castFolders.push_back({"memref.subview", "SubViewOpMemRefCastFolder"});
  static const DialectRows table{
      "memref",
      {
          hasNoFolder({"memref.alloc", "memref.get_global", "memref.global"}),
          require(std::move(castFolders), {ofCast}, "would find no cast",
                  "an op on none"),
          require(
              {{"memref.subview",
                "mlir::OpWithOffsetSizesAndStridesConstantArgumentFolder<mlir::"
                "memref::SubViewOp, SubViewReturnTypeCanonicalizer, "
                "SubViewCanonicalizer>"},
               {"memref.alloc", "SimplifyAllocConst<mlir::memref::AllocOp>"}},
              {Precondition::constantOperand()},
              "would find no constant to make static", "an op with none"),
          predict(
              {{"memref.reinterpret_cast", "ReinterpretCastOpConstantFolder"}},
              stateless<reinterpretsWithNothingToLearn>,
              "would find nothing to make static",
              "an op in which only the offset may be dynamic, and is unknown"),
          predict({{"memref.subview"},
                   {"memref.subview", "TrivialSubViewOpFolder"}},
                  stateless<viewsProperPart>,
                  "would find that the view is not the whole",
                  "a view of another static shape, or at an offset that is no "
                  "constant"),
      }};
  return table;
}

const DialectRows &getTensorPredictions() {
  const Precondition ofCast = Precondition::operandFrom<tensor::CastOp>();
  auto onInsertions = [](const std::string &pattern) {
    return std::vector<Hook>{
        {"tensor.insert_slice", pattern + "<mlir::tensor::InsertSliceOp>"},
        {"tensor.parallel_insert_slice",
         pattern + "<mlir::tensor::ParallelInsertSliceOp>"}};
  };
  std::vector<Hook> constantFolders =
      onInsertions("InsertSliceOpConstantArgumentFolder");
  constantFolders.push_back(
      {"tensor.extract_slice",
       "mlir::OpWithOffsetSizesAndStridesConstantArgumentFolder<mlir::tensor::"
       "ExtractSliceOp, SliceReturnTypeCanonicalizer, SliceCanonicalizer>"});
  std::vector<Hook> castFolders = onInsertions("InsertSliceOpCastFolder");
  llvm::append_range(castFolders, onEach({"tensor.*", "linalg.*"},
                                         "FoldTensorCastProducerOp"));
  castFolders.push_back({"tensor.extract_slice", "ExtractSliceOpCastFolder"});
  static const DialectRows table{
      "tensor",
      {
          hasNoFolder(
              {"tensor.empty", "tensor.parallel_insert_slice", "tensor.yield"}),
          require(std::move(constantFolders), {Precondition::constantOperand()},
                  "would find no constant to make static", "a slice with none"),
          require(std::move(castFolders), {ofCast}, "would find no cast",
                  "an op on none"),
          require(onInsertions("InsertSliceOpSourceCastInserter"),
                  {Precondition::dynamicShape()},
                  "would find no size to make static",
                  "an op on static shapes"),
          predict({{"tensor.extract_slice"}}, stateless<extractsPlainly>,
                  "would find nothing to fold",
                  "a part, but not the whole, of what is neither a constant "
                  "nor an insertion"),
          predict({{"tensor.insert_slice"}}, stateless<insertsPlainly>,
                  "would find nothing to fold",
                  "the insertion of a part that is not empty, beside no other "
                  "slice"),
      }};
  return table;
}

const DialectRows &getLinalgPredictions() {
  static const DialectRows table{
      "linalg",
      {
          hasNoFolder({"linalg.yield"}),
          require(onEach({"linalg.batch_matmul", "linalg.generic",
                          "linalg.matmul"}),
                  {Precondition::operandFrom<memref::CastOp>()},
                  "would find no cast", "an op on none"),
          require({{"linalg.*", "InferStaticShapeOfOperands"}},
                  {Precondition::dynamicShape()},
                  "would find no size to make static",
                  "an op on static shapes"),
      }};
  return table;
}

} // namespace mlir::ext::detail
