//===- Wide.cpp - Integers that do not overflow ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Support/Wide.h"

namespace mlir::ext::detail {

Wide multiplyBeyond64Bits(Wide lhs, Wide rhs) {
  if (lhs == 0 || rhs == 0)
    return 0;
  Wide sign = (lhs < 0) == (rhs < 0) ? 1 : -1;
  lhs = lhs < 0 ? -lhs : lhs;
  rhs = rhs < 0 ? -rhs : rhs;
  // A shortcut past the slow 128-bit division.
  bool isSafe =
      std::min(lhs, rhs) < (1 << 15) && std::max(lhs, rhs) <= kInfinity;
  if (!isSafe && lhs >= kInfinity / rhs)
    return sign * kInfinity;
  return sign * std::min(lhs * rhs, kInfinity);
}

Wide divideFloor(Wide dividend, Wide divisor) {
  if (divisor == 1)
    return dividend;
  Wide quotient =
      fitsInt64(dividend) && fitsInt64(divisor)
          ? static_cast<int64_t>(dividend) / static_cast<int64_t>(divisor)
          : dividend / divisor;
  return quotient * divisor > dividend ? quotient - 1 : quotient;
}

} // namespace mlir::ext::detail
