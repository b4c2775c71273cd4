//===- Floats.h - Floats, and how far they may stray ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_FLOATS_H
#define MLIR_EXT_VALIDATE_FLOATS_H

// A float op does not always have one right result: its flags, or the open
// order of a reduction, let it round otherwise, and libraries differ in the
// last bits of `exp`. So each float carries a bound on how far any right result
// is from the one that we computed. Where no bound can be given, as near an
// overflow, the value is arbitrary.

#include "mlir_ext/Validate/Machine.h"

#include "llvm/ADT/APFloat.h"

#include <array>

namespace mlir::ext {

struct FloatRules {
  bool noNaNs = false;
  bool noInfinities = false;
  bool noSignedZeros = false;
  /// The op may be merged with its neighbours, or be approximated.
  bool isLoose = false;
  /// Its error is relative to its operands, as they may cancel.
  bool isSum = false;
  /// It comes from a library that is right to a few units in the last place.
  bool isInexact = false;
  llvm::RoundingMode rounding = llvm::RoundingMode::NearestTiesToEven;
};

/// The value of `bits`, which is exact if `type` is no wider than a double.
double toDouble(const APInt &bits, Type type);
/// The result is arbitrary if the type has nothing like `value`.
Scalar fromDouble(double value, Type type,
                  llvm::RoundingMode rounding = FloatRules().rounding);

/// Whether we can compute with `type`. If not, the run gives up.
bool checkFloatType(Machine &machine, Type type);

/// Applies `compute` to operands of type `from`, and rounds to `to`.
Scalar computeFloat(Machine &machine, ArrayRef<Scalar> operands, Type from,
                    Type to, const FloatRules &rules,
                    function_ref<double(ArrayRef<double>)> compute);

/// The same for a result that is an integer. `compute` must be monotonic in
/// each operand, or in the difference of the two.
Scalar computeFromFloats(Machine &machine, ArrayRef<Scalar> operands, Type type,
                         const FloatRules &rules,
                         function_ref<Scalar(ArrayRef<double>)> compute);

/// Sets `result` from the float operands of its op, element by element.
void mapFloats(Machine &machine, Value result, const FloatRules &rules,
               function_ref<double(ArrayRef<double>)> compute);

/// `a * b + c`, rounded once.
Scalar multiplyAdd(Machine &machine, ArrayRef<Scalar> operands, Type type,
                   FloatRules rules);

/// A complex number is its real and its imaginary part side by side, with one
/// state and one error bound for both.
std::array<Scalar, 2> splitComplex(const Scalar &complex);
Scalar joinComplex(const Scalar &real, const Scalar &imaginary);

/// Numbers the floats of one type in their order, with 0 for both zeros.
int64_t getOrdinal(const APInt &bits);
/// Whether a product of two such values can neither overflow nor vanish.
bool isModerate(double value, Type type);

/// Readies a scalar of `type` to be taken as mere bits. Those of a NaN, or of a
/// float with an error bound, are arbitrary.
Scalar exposeBits(Scalar scalar, Type type);

} // namespace mlir::ext

#endif // MLIR_EXT_VALIDATE_FLOATS_H
