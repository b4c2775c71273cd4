//===- Datum.h - The values of a running program ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_DATUM_H
#define MLIR_EXT_VALIDATE_DATUM_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/APInt.h"
#include "llvm/ADT/SmallVector.h"

#include <memory>
#include <vector>

namespace mlir::ext {
namespace detail {
class Storage;
} // namespace detail

using Indices = SmallVector<int64_t, 4>;

/// An integer or a float, as its bits. It is poison unless it is given some.
struct Scalar {
  /// Ordered so that the result of an op has the largest of its operands'.
  enum class State : uint8_t {
    Defined,
    /// The op could as well have given other bits, but not poison.
    Arbitrary,
    Poison
  };

  Scalar() = default;
  // NOLINTNEXTLINE(google-explicit-constructor)
  Scalar(APInt bits, State state = State::Defined)
      : bits(std::move(bits)), state(state) {}

  bool isPoison() const { return state == State::Poison; }

  /// Without meaning, and of any width, for poison.
  APInt bits;
  /// How far from `bits` a float may be, as its ops were free to round
  /// otherwise.
  double errorBound = 0;
  /// Those of the low 32 bits of an arbitrary integer that are defined after
  /// all, as when half of a fresh byte has been set.
  uint32_t definedBits = 0;
  State state = State::Poison;
};

/// A memref, a tensor or a vector: a strided view of some storage. That of a
/// tensor or a vector is never written once the value exists.
struct Array {
  Indices sizes;
  Indices strides;
  int64_t offset = 0;
  std::shared_ptr<detail::Storage> storage;

  /// Where in the storage the offset counts from.
  int64_t base = 0;
  /// The scalars in each element, if the elements are vectors.
  int64_t lanes = 1;
  /// If not 0, this views the bytes of the storage as scalars of so many bits,
  /// and `base` counts bytes.
  unsigned viewedWidth = 0;
  /// Lowerings disagree on the strides that it has in dimensions of size 1.
  bool hasOpenUnitStrides = false;
};

/// What an SSA value holds. With no bits, array or fields, it is poison.
struct Datum {
  // NOLINTBEGIN(google-explicit-constructor)
  Datum(Scalar scalar = {}) : scalar(std::move(scalar)) {}
  Datum(Array array) : array(std::make_shared<Array>(std::move(array))) {}
  // NOLINTEND(google-explicit-constructor)

  Scalar scalar;
  std::shared_ptr<const Array> array;
  /// Of a struct or an array of the LLVM dialect.
  std::shared_ptr<const std::vector<Datum>> fields;
  /// How many times an affine result went round the index type. Affine ops
  /// compute with mathematical integers, even when a sum is spread over
  /// several.
  int64_t wraps = 0;
};

using Data = SmallVector<Datum, 2>;

} // namespace mlir::ext

#endif // MLIR_EXT_VALIDATE_DATUM_H
