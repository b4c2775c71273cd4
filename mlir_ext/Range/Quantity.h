//===- Quantity.h - Integers that the prover reasons on ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_RANGE_QUANTITY_H
#define MLIR_EXT_RANGE_QUANTITY_H

#include "mlir_ext/Range/internal/LinearForm.h"

#include <optional>

namespace mlir::ext {
namespace detail {
struct QuantityAccess;
} // namespace detail

/// A mathematical integer, in terms of the values of the IR. It belongs to the
/// prover that made it, and lasts until that is cleared.
class Quantity {
public:
  // NOLINTNEXTLINE(google-explicit-constructor)
  Quantity(int64_t constant = 0) : form(constant) {}

  /// False after an overflow, for a value that is no integer, and for whatever
  /// is computed from such a quantity. Nothing can be proved of it, and a fact
  /// with it is ignored.
  bool isKnown() const { return form.isKnown(); }

  /// Its value, if it is a constant by algebra alone, and that fits.
  std::optional<int64_t> getConstantValue() const {
    auto narrow = static_cast<int64_t>(form.getConstant());
    return form == narrow ? std::optional(narrow) : std::nullopt;
  }

  friend Quantity operator+(const Quantity &lhs, const Quantity &rhs) {
    return {lhs.form + rhs.form, FromForm()};
  }
  friend Quantity operator-(const Quantity &lhs, const Quantity &rhs) {
    return {lhs.form - rhs.form, FromForm()};
  }
  friend Quantity operator*(const Quantity &quantity, int64_t scale) {
    return {quantity.form * scale, FromForm()};
  }
  Quantity operator-() const { return *this * -1; }

private:
  friend struct detail::QuantityAccess;
  struct FromForm {};
  Quantity(detail::LinearForm form, FromForm) : form(std::move(form)) {}

  detail::LinearForm form;
};

} // namespace mlir::ext

#endif // MLIR_EXT_RANGE_QUANTITY_H
