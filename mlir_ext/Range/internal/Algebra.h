//===- Algebra.h - Normal forms of integer expressions ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_RANGE_INTERNAL_ALGEBRA_H
#define MLIR_EXT_RANGE_INTERNAL_ALGEBRA_H

#include "mlir_ext/Range/internal/LinearForm.h"

#include "mlir/IR/AffineExpr.h"
#include "mlir/IR/Value.h"
#include "llvm/ADT/DenseMap.h"

namespace mlir::ext::detail {

/// An unknown integer, with what holds wherever it has been computed.
struct Atom {
  enum class Kind : uint8_t {
    Free,
    Quotient,
    TruncatedQuotient,
    Wrapped,
    Product,
    Min,
    Max
  };

  WideInterval interval;
  Kind kind = Kind::Free;
  /// Whether its facts may constrain older atoms, as `divisor >= 1` does. Such
  /// facts fail where its value is poison or was not computed.
  bool isConditional = false;
  /// One bit, by hash, for this atom and each that its facts lead to.
  uint64_t support = 0;
  SmallVector<LinearForm, 0> operands;
  Constraints facts;
  /// The value that it stands for, if no source knows that value.
  Value undescribed;
};

/// Brings expressions into linear forms, with one atom for each distinct
/// quotient, product, minimum and maximum.
class Algebra {
public:
  void clear() {
    atoms.clear();
    interned.clear();
  }
  AtomId addAtom(WideInterval interval);
  size_t getNumAtoms() const { return atoms.size(); }
  Atom &getAtom(AtomId id) { return atoms[id]; }
  const Atom &getAtom(AtomId id) const { return atoms[id]; }

  /// Records `row >= 0` with `owner`, and narrows it and all newer atoms.
  void addFact(AtomId owner, const LinearForm &row);
  void addClause(AtomId owner, Clause clause);

  WideInterval getInterval(const LinearForm &form) const;
  uint64_t getSupport(const LinearForm &form) const;
  bool isConditional(const LinearForm &form) const;

  LinearForm multiply(const LinearForm &lhs, const LinearForm &rhs);

  /// The divisor has to be positive wherever the result is used.
  LinearForm floorDiv(const LinearForm &dividend, const LinearForm &divisor);
  LinearForm ceilDiv(const LinearForm &dividend, const LinearForm &divisor) {
    return floorDiv(dividend + divisor - 1, divisor);
  }
  LinearForm mod(const LinearForm &dividend, const LinearForm &divisor) {
    return dividend - multiply(floorDiv(dividend, divisor), divisor);
  }

  /// Rounds towards zero.
  LinearForm truncDiv(const LinearForm &dividend, const LinearForm &divisor);
  /// `exact`, wrapped to a signed integer of `width` bits.
  LinearForm wrap(const LinearForm &exact, unsigned width);
  LinearForm min(ArrayRef<LinearForm> forms) { return select(forms, false); }
  LinearForm max(ArrayRef<LinearForm> forms) { return select(forms, true); }

  /// `getOperand` takes the position among dimensions and then symbols.
  LinearForm evaluate(AffineExpr expr, unsigned numDims,
                      function_ref<LinearForm(unsigned)> getOperand);

  /// Whether `form` is a multiple of `step` by its shape alone.
  bool isMultipleOf(const LinearForm &form, const LinearForm &step,
                    unsigned depth = 0) const;

private:
  /// Returns the atom, and whether it is new.
  std::pair<AtomId, bool> intern(Atom::Kind kind, ArrayRef<LinearForm> operands,
                                 WideInterval interval);
  LinearForm multiplyAtoms(AtomId lhs, AtomId rhs);
  LinearForm divideByConstant(const LinearForm &dividend, int64_t divisor);
  LinearForm divideByForm(const LinearForm &dividend,
                          const LinearForm &divisor);
  LinearForm divideTerm(LinearForm::Term term, const LinearForm &divisor) const;
  LinearForm select(ArrayRef<LinearForm> forms, bool isMax);

  SmallVector<Atom, 4> atoms;
  DenseMap<uint32_t, AtomId> interned;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_RANGE_INTERNAL_ALGEBRA_H
