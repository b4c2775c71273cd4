//===- Tosa.cpp - Corrections for tosa ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Support/Attributes.h"
#include "mlir_ext/Support/Encodings.h"
#include "mlir_ext/Upstream/Corrections/Correction.h"
#include "mlir_ext/Upstream/Corrections/DryRun.h"
#include "mlir_ext/Upstream/internal/Conditions.h"

#include "mlir/IR/TypeUtilities.h"

namespace mlir::ext::detail {

static Type getElement(Operation *op) {
  return getElementTypeOrSelf(op->getOperand(0));
}

static std::optional<APFloat> getFloatSplat(Value value) {
  auto dense = dyn_cast_if_present<DenseFPElementsAttr>(getConstant(value));
  if (!dense || !dense.isSplat())
    return std::nullopt;
  return dense.getSplatValue<APFloat>();
}

/// Empty unless `shape` is a constant.
static SmallVector<int64_t> getExtents(Value shape) {
  auto dense = dyn_cast_if_present<DenseIntElementsAttr>(getConstant(shape));
  if (!dense)
    return {};
  return llvm::map_to_vector(
      dense, [](const APInt &extent) { return extent.getSExtValue(); });
}

static bool hasNegativeExtent(Value shape) {
  return llvm::any_of(getExtents(shape), [](int64_t n) { return n < 0; });
}

static bool hasUnrankedType(Operation *op) {
  return hasTypeNear(op, llvm::IsaPred<UnrankedTensorType>);
}

/// A pattern merges the op with a producer, or replaces it with its operand.
static bool mayChangeType(Operation *op) {
  if (op->getNumOperands() == 0 || op->getNumResults() != 1 ||
      op->getNumRegions() != 0)
    return false;
  auto isMerged = [&](Value operand) {
    Operation *producer = operand.getDefiningOp();
    return isOfSameKind(operand, op) || isNamed(producer, "tosa.pad") ||
           isNamed(producer, "tosa.concat");
  };
  // The verifier lets a pooling of one pixel change anything.
  if (auto input = dyn_cast<RankedTensorType>(op->getOperand(0).getType());
      input && isNamed(op, "tosa.max_pool2d") && input.getDimSize(1) == 1)
    return true;
  bool keepsType = op->getOperand(0).getType() == op->getResult(0).getType();
  return (llvm::any_of(op->getOperands(), isMerged) ||
          !(keepsType || op->getName().getStringRef().contains("conv"))) &&
         hasTypeNear(op, [](Type type) {
           auto tensor = dyn_cast<TensorType>(type);
           return tensor && (!tensor.hasStaticShape() || getEncoding(tensor) ||
                             tensor.getNumElements() == 0);
         });
}

/// One of a single element counts as a splat. Weights stay free to be
/// resources.
static bool readsResource(Operation *op) {
  return holdsNear(op, [&](Operation *near) {
    return hasConstant(near, [&](Attribute value, Type) {
      auto elements = dyn_cast<ElementsAttr>(value);
      return !elements || (isOpaque(value) &&
                           (isNamed(op, "tosa.slice") || elements.isSplat() ||
                            !elements.getShapedType().hasStaticShape()));
    });
  });
}

static bool dropsFloatZero(Operation *op) {
  // Its accumulator starts at +0.
  if (isNamed(op, "tosa.reduce_sum"))
    return isa<FloatType>(getElement(op));
  return llvm::any_of(llvm::seq(2U), [&](unsigned position) {
    std::optional<APFloat> zero = getFloatSplat(op->getOperand(position));
    if (!zero || !zero->isZero())
      return false;
    std::optional<APFloat> other = getFloatSplat(op->getOperand(1 - position));
    if (isNamed(op, "tosa.mul"))
      return !other || !other->isFinite() || other->isNegative();
    return (!other || other->isZero()) &&
           zero->isNegative() == isNamed(op, "tosa.sub");
  });
}

/// A dynamic size may be 1, and is then stretched to that of another operand.
static bool mayStretchOperand(Operation *op) {
  auto operands = op->getOperands().drop_back(isNamed(op, "tosa.mul"));
  auto mayStretch = [](ShapedType type, ShapedType other) {
    if (!type.hasRank() || !other.hasRank())
      return true;
    return llvm::any_of(llvm::zip(type.getShape(), other.getShape()),
                        [](auto sizes) {
                          return ShapedType::isDynamic(std::get<0>(sizes)) &&
                                 std::get<1>(sizes) != 1;
                        });
  };
  for (Value operand : operands)
    for (Value other : operands)
      if (operand != other && mayStretch(cast<ShapedType>(operand.getType()),
                                         cast<ShapedType>(other.getType())))
        return true;
  return false;
}

static bool exceedsInt64(Type type) {
  return type.isInteger() &&
         type.getIntOrFloatBitWidth() + type.isUnsignedInteger() > 64;
}

/// The folders compute in the operands' width, with a sign, and without limits.
static bool misreadsIntegers(Operation *op) {
  Type from = getElement(op);
  Type to = getElementTypeOrSelf(op->getResult(0));
  if (isNamed(op, "tosa.negate"))
    return !isa<FloatType>(from) && !from.isSignlessInteger(32);
  if (isNamed(op, "tosa.cast"))
    return (from.isInteger(1) && isa<FloatType>(to)) ||
           (to.isInteger(1) && isa<FloatType>(from));
  if (isNamed(op, "tosa.mul"))
    return exceedsInt64(from) ||
           (from != to && getConstant(op->getOperand(0)) &&
            getConstant(op->getOperand(1)));
  return !isa<FloatType>(from) && !from.isSignlessInteger();
}

static bool hasOddBounds(Operation *op) {
  if (exceedsInt64(getElement(op)))
    return true;
  auto low = findAttr<FloatAttr>(op, "min_val");
  auto high = findAttr<FloatAttr>(op, "max_val");
  if (!low || !high)
    return false;
  if (Operation *first = getProducer(op, 0, "tosa.clamp"))
    for (StringRef name : {"min_val", "max_val"})
      if (auto a = findAttr<FloatAttr>(op, name),
          b = findAttr<FloatAttr>(first, name);
          b && a != b && a.getValue() == b.getValue())
        return true;
  if (!low.getValue().isInfinity() || !high.getValue().isInfinity())
    return false;
  // It is a string in MLIR 21, and an enumeration later.
  std::string mode;
  llvm::raw_string_ostream(mode) << findAttr(op, "nan_mode");
  return low == high || StringRef(mode).contains("IGNORE");
}

static bool slicesOddly(Operation *op) {
  Operation *pad = getProducer(op, 0, "tosa.pad");
  if (hasNegativeExtent(op->getOperand(2)) ||
      (pad && (getEncoding(pad->getResult(0).getType()) ||
               hasNegativeExtent(pad->getOperand(1)))))
    return true;
  auto type = dyn_cast<RankedTensorType>(op->getOperand(0).getType());
  if (!type)
    return false;
  for (auto [start, size, whole] :
       llvm::zip(getExtents(op->getOperand(1)), getExtents(op->getOperand(2)),
                 type.getShape()))
    if (start < 0 || (!ShapedType::isDynamic(whole) &&
                      (start >= whole || size > whole - start)))
      return true;
  return false;
}

static bool followsOddPad(Operation *op) {
  Operation *pad = getProducer(op, 0, "tosa.pad");
  if (!pad)
    return false;
  std::optional<APFloat> value = getFloatSplat(pad->getOperand(2));
  return hasNegativeExtent(pad->getOperand(1)) || (value && !value->isZero());
}

static bool multipliesOperands(Operation *op) {
  constexpr size_t maxCopies = 64;
  size_t numCopies = 0;
  for (unsigned position : llvm::seq(op->getNumOperands()))
    if (Operation *part = getProducer(op, position, "tosa.concat");
        part && !part->hasOneUse())
      numCopies += part->getNumOperands();
  return numCopies > maxCopies;
}

static bool mayBeZeroPoint(Attribute value, OpOperand &operand) {
  auto dense = dyn_cast_if_present<DenseElementsAttr>(value);
  return dense && isa<TensorType>(operand.get().getType()) &&
         dense.size() == 1 &&
         llvm::any_of(dense.getRawData(), [](char byte) { return byte; });
}

static bool hasRejectedZeroPoint(Operation *op) {
  return isRejectedForConstants(op, mayBeZeroPoint);
}

///   tosa.negate %x, %two, %two
///   ->  %zp = tosa.identity %two; tosa.negate %x, %zp, %zp
static LogicalResult hideZeroPoints(RewriterBase &rewriter, Operation *op) {
  for (OpOperand &operand : op->getOpOperands())
    if (Value value = operand.get();
        mayBeZeroPoint(getConstant(value), operand)) {
      Operation *copy =
          rewriter.create(op->getLoc(), rewriter.getStringAttr("tosa.identity"),
                          value, value.getType());
      rewriter.modifyOpInPlace(op, [&] { operand.set(copy->getResult(0)); });
    }
  return success();
}

static std::vector<Correction> makeRows() {
  const std::vector<Hook> allPatterns = {{"tosa.*", Hook::kAll}};
  const std::vector<Hook> orders =
      onEach({"tosa.greater", "tosa.greater_equal"});
  return {
      correct<hasUnrankedType>(
          "tosa-unranked", join({allPatterns, orders, {{"tosa.equal"}}}),
          "crashes on a tensor without a rank", "an op near one", 188188),
      correct<readsResource>(
          "tosa-resource", join({allPatterns, {{"tosa.*"}}}),
          "reads a resource as dense elements",
          "a slice of one, and an op near one with a single element"),
      dryRun<mayChangeType>(
          "tosa-pattern-changes-type", join({allPatterns, {{"tosa.concat"}}}),
          "replaces a result with a value of another type, or looks through a "
          "dynamic size to one that the op cannot have"),
      correct<dropsFloatZero>(
          "tosa-float-zero",
          onEach({"tosa.add", "tosa.sub", "tosa.mul", "tosa.reduce_sum"}),
          "computes with a zero as if there were no signs, infinities or NaNs",
          "a zero that can change the other operand"),
      correct<mayStretchOperand>(
          "tosa-identity-broadcasts",
          onEach({"tosa.add", "tosa.sub", "tosa.mul", "tosa.intdiv",
                  "tosa.select"}),
          "gives an operand that the op may have stretched",
          "an op in which a dynamic size meets another that is not 1"),
      correct<misreadsIntegers>(
          "tosa-integer-types",
          join({orders, onEach({"tosa.cast", "tosa.mul", "tosa.negate"})}),
          "misreads integers that are unsigned, wide, widened, saturated or "
          "Boolean",
          "such an op"),
      correct<hasOddBounds>("tosa-clamp-bounds", {{"tosa.clamp", Hook::kAll}},
                            "drops or merges a clamp that changes a NaN, a "
                            "zero or a wide integer",
                            "such a clamp"),
      correct<slicesOddly>(
          "tosa-slice-to-the-end",
          {{"tosa.slice"},
           {"tosa.slice", "ConcatSliceOptimization"},
           {"tosa.slice", "PadSliceOptimization"}},
          "takes a size of -1 for a number, and a slice to be in bounds",
          "such a slice, and that of a pad with an encoding"),
      correct<followsOddPad>(
          "tosa-pad-is-not-neutral",
          onEach({"tosa.conv2d", "tosa.depthwise_conv2d", "tosa.max_pool2d"},
                 Hook::kAll),
          "takes in a padding that is negative, or whose value counts",
          "that, and one with a float other than zero"),
      correct<multipliesOperands>(
          "tosa-concat-doubles", {{"tosa.concat"}},
          "doubles the operands at each step of a chain",
          "a fold that would copy over 64 operands of ops that stay"),
      repair<hasRejectedZeroPoint, hideZeroPoints>(
          "tosa-zero-point-becomes-constant",
          {"tosa.avg_pool2d", "tosa.conv2d", "tosa.conv3d",
           "tosa.depthwise_conv2d", "tosa.matmul", "tosa.mul", "tosa.negate",
           "tosa.rescale", "tosa.transpose_conv2d"},
          "makes a zero point or a shift a constant that the verifier rejects",
          "put it behind a `tosa.identity`"),
  };
}

Table correctTosa() { return makeCorrections("tosa", makeRows()); }

} // namespace mlir::ext::detail
