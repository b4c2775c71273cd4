//===- Constants.cpp - The values of attributes ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir_ext/Support/Random.h"
#include "mlir_ext/Validate/Floats.h"
#include "mlir_ext/Validate/Interpreter/Memory.h"

#include <cmath>

namespace mlir::ext {

using namespace detail;

/// Two elided constants of one type are equal as attributes, so a pass may
/// merge them. Hence only the type picks the values.
APInt detail::drawElided(ShapedType type, unsigned width, int64_t position) {
  Random random(Hasher().add(type.getNumElements()).add(position).get());
  Type element = type.getElementType();
  if (!isa<FloatType>(element))
    return makeInteger(random.between(0, 3), width).bits;
  // A row may be variances, and anything else the weights of long sums.
  int64_t largest =
      type.getRank() == 0 ? 1 : *llvm::max_element(type.getShape());
  if (largest == type.getNumElements())
    return fromDouble(static_cast<double>(random.between(32, 96)) / 64, element)
        .bits;
  int64_t numTerms = type.getNumElements() /
                     std::max(type.getShape().front(), type.getShape().back());
  return fromDouble(
             std::ldexp(static_cast<double>(random.between(-64, 64)),
                        -6 - static_cast<int>(llvm::Log2_64(numTerms)) / 2),
             element)
      .bits;
}

static Scalar getBits(Attribute value, Type type, unsigned width) {
  if (auto integer = dyn_cast<IntegerAttr>(value))
    return integer.getValue().sextOrTrunc(width);
  if (auto real = dyn_cast<FloatAttr>(value))
    return isa<FloatType>(type) && type != real.getType()
               ? fromDouble(real.getValueAsDouble(), type)
               : real.getValue().bitcastToAPInt();
  auto parts = cast<ArrayAttr>(value);
  return joinComplex(getBits(parts[0], type, width / 2),
                     getBits(parts[1], type, width / 2));
}

/// Null if the elements cannot be read.
static std::function<Scalar(int64_t)> makeReader(ElementsAttr elements,
                                                 unsigned width) {
  ShapedType type = elements.getShapedType();
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(elements)) {
    const AsmResourceBlob *blob = resource.getRawHandle().getBlob();
    if (!blob)
      return
          [=](int64_t position) { return drawElided(type, width, position); };
    Storage bytes(type.getNumElements(), {});
    bytes.setCellWidth(width);
    bytes.memory = const_cast<char *>(blob->getData().data());
    if (static_cast<size_t>(bytes.getNumBytes()) != blob->getData().size())
      return nullptr;
    return [bytes](int64_t position) { return bytes.read(position); };
  }
  // These need no attribute for each element.
  if (auto dense = dyn_cast<DenseElementsAttr>(elements)) {
    if (isa<FloatType>(type.getElementType()))
      return [first = dense.value_begin<APFloat>()](int64_t position) {
        return Scalar((*(first + position)).bitcastToAPInt());
      };
    if (type.getElementType().isIntOrIndex())
      return [first = dense.value_begin<APInt>(), width](int64_t position) {
        return Scalar((*(first + position)).sextOrTrunc(width));
      };
  }
  if (!elements.try_value_begin<Attribute>())
    return nullptr;
  return [=](int64_t position) {
    return getBits(elements.value_begin<Attribute>()[position],
                   type.getElementType(), width);
  };
}

Datum makeConstant(Machine &machine, Attribute value, Type type) {
  unsigned width = machine.getWidth(type);
  Type element = getElementTypeOrSelf(type);
  if (isa<IntegerAttr, FloatAttr>(value) ||
      (isa<ArrayAttr>(value) && isa<ComplexType>(type)))
    return getBits(value, element, width);
  auto elements = dyn_cast<ElementsAttr>(value);
  std::function<Scalar(int64_t)> read;
  if (elements && (element.isIntOrIndexOrFloat() || isa<ComplexType>(element)))
    read = makeReader(elements, width);
  if (!read) {
    machine.giveUp("a constant whose elements cannot be read");
    return {};
  }
  Indices sizes = machine.getSizes(elements.getShapedType());
  if (isa<DenseElementsAttr>(value) && elements.isSplat() && !elements.empty())
    return machine.allocate(sizes, read(0));
  return makeArray(
      machine, sizes,
      {read, reinterpret_cast<uintptr_t>(value.getAsOpaquePointer())});
}

} // namespace mlir::ext
