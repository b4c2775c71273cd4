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

/// Stands for a region, and is never reused for another. 0 stands for none.
using RegionId = uint32_t;

/// Where the facts of an atom hold. Those that only define it, as the facts of
/// a minimum do, hold everywhere.
struct Place {
  /// If set, only at the ops inside this region.
  RegionId region = 0;
  /// Only where the value that they describe is not poison.
  bool needsValue = false;
};

/// An unknown integer.
///
/// Whatever the older atoms are, it can take a value that lies in its interval
/// and satisfies those of its facts that hold everywhere. So outside its place
/// it says nothing of any other atom, even if its facts contradict each other.
struct Atom {
  enum class Kind : uint8_t {
    Free,
    Quotient,
    TruncatedQuotient,
    /// Congruent to its first operand modulo its second.
    Wrapped,
    Product,
    Min,
    Max,
    /// One of the forms in its facts. The others may be poison.
    Choice,
    /// Equal to its operand, which may be poison.
    Copy,
  };

  /// Whether the values behind its operands, or behind the other forms in its
  /// facts, are not poison if its own is not.
  bool implies(bool operands) const {
    return kind != Kind::Copy && (operands || kind != Kind::Choice);
  }

  /// It is never empty.
  WideInterval interval;
  Kind kind = Kind::Free;
  /// Whether a use of it tells that some value with facts is not poison.
  bool impliesValue = false;
  /// The most wrapped atoms on one way through its facts.
  uint8_t numWraps = 0;
  Place place;
  /// The region with each run of which it may change, if it cannot be computed
  /// outside.
  RegionId variesIn = 0;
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

  void addOperand(AtomId owner, const LinearForm &operand);
  /// Records `row >= 0` with `owner`, and narrows it and all newer atoms.
  void addFact(AtomId owner, const LinearForm &row);
  void addClause(AtomId owner, Clause clause);

  WideInterval getInterval(const LinearForm &form) const;
  uint64_t getSupport(const LinearForm &form) const;

  /// Records where the facts of the atom hold.
  void setPlace(AtomId id, Place place);
  /// A form with the value of `form`, for where that may be poison. A use of it
  /// does not bring along the facts that need a value.
  LinearForm allowPoison(const LinearForm &form);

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
  /// The number in `window`, the signed or the unsigned range of a type, that
  /// has the low bits of `exact`.
  LinearForm wrap(const LinearForm &exact, WideInterval window);
  /// A form with the low `width` bits of `form`, and without its wrapping.
  LinearForm unwrap(const LinearForm &form, unsigned width) const;
  LinearForm min(ArrayRef<LinearForm> forms) { return select(forms, false); }
  LinearForm max(ArrayRef<LinearForm> forms) { return select(forms, true); }

  /// `getOperand` takes the position among dimensions and then symbols.
  LinearForm evaluate(AffineExpr expr, unsigned numDims,
                      function_ref<LinearForm(unsigned)> getOperand);

  /// Whether `form` is a multiple of `step` by its shape alone.
  bool isMultipleOf(const LinearForm &form, const LinearForm &step,
                    unsigned depth = 0) const;

private:
  /// Notes that `owner` leads to the atoms of `form`.
  void link(AtomId owner, const LinearForm &form, bool isOperand);
  /// Returns the atom, and whether it is new.
  std::pair<AtomId, bool> intern(Atom::Kind kind, ArrayRef<LinearForm> operands,
                                 WideInterval interval);
  WideInterval getRemainderInterval(const LinearForm &form) const;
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
