//===- Wide.h - Integers that do not overflow -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SUPPORT_WIDE_H
#define MLIR_EXT_SUPPORT_WIDE_H

#include <algorithm>
#include <cstdint>
#include <limits>

namespace mlir::ext::detail {

/// Holds the difference of any two 64-bit values, and multiples of it.
using Wide = __int128;

/// No constant is this large, so it also marks an open end of an interval.
inline constexpr Wide kInfinity = Wide{1} << 110;

inline bool isFinite(Wide value) {
  return -kInfinity < value && value < kInfinity;
}

/// Leaves out the minimum, which can be neither negated nor parsed in a map.
inline bool fitsInt64(Wide value) {
  constexpr Wide limit = std::numeric_limits<int64_t>::max();
  return -limit <= value && value <= limit;
}

/// Whether an index of `width` bits holds `value` and its negation.
inline bool fitsIndex(Wide value, unsigned width) {
  Wide limit = Wide{1} << (std::min(width, 64U) - 1);
  return -limit < value && value < limit;
}

/// Far beyond any size or index, and near enough to the limits of 64 bits for
/// unchecked arithmetic to overflow.
inline bool isHuge(Wide value) {
  constexpr Wide limit = Wide{1} << 56;
  return value <= -limit || value >= limit;
}

/// The rare case of `multiplySaturating`.
Wide multiplyBeyond64Bits(Wide lhs, Wide rhs);

inline Wide multiplySaturating(Wide lhs, Wide rhs) {
  return fitsInt64(lhs) && fitsInt64(rhs)
             ? std::clamp(lhs * rhs, -kInfinity, kInfinity)
             : multiplyBeyond64Bits(lhs, rhs);
}

/// For a positive divisor.
Wide divideFloor(Wide dividend, Wide divisor);
inline Wide divideCeil(Wide dividend, Wide divisor) {
  return -divideFloor(-dividend, divisor);
}

/// Both ends are included.
struct WideInterval {
  Wide low = -kInfinity;
  Wide high = kInfinity;

  static WideInterval ofSigned(unsigned width) {
    Wide half = Wide{1} << (width - 1);
    return {-half, half - 1};
  }
  static WideInterval ofUnsigned(unsigned width) {
    return {0, (Wide{1} << width) - 1};
  }
  bool isPoint() const { return low == high; }
  bool contains(WideInterval other) const {
    return low <= other.low && other.high <= high;
  }
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_SUPPORT_WIDE_H
