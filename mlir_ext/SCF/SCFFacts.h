//===- SCFFacts.h - Facts from SCF loops and guards -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SCF_SCFFACTS_H
#define MLIR_EXT_SCF_SCFFACTS_H

#include "mlir_ext/Affine/MinMaxPatterns.h"

#include "mlir/IR/DialectRegistry.h"

namespace mlir::ext {

/// Attaches the fact sources of `scf.for`, `scf.parallel`, `scf.forall` and
/// `scf.if`, for integers and for the sizes of what they pass on.
void registerSCFRangeFacts(DialectRegistry &registry);

/// A `GetMinMaxExprFn` for the induction variables of `scf.for` and
/// `scf.parallel`: `lb` and `lb + step * ((ub - 1 - lb) floordiv step)`. It
/// gives nothing for an unsigned loop, or for one that `loopFilter` rejects.
std::optional<std::pair<AffineExpr, AffineExpr>>
getSCFMinMaxExpr(Value value, SmallVectorImpl<Value> &dims,
                 SmallVectorImpl<Value> &symbols,
                 function_ref<bool(Operation *)> loopFilter = nullptr);

/// Simplifies `affine.min` by `getSCFMinMaxExpr`.
class AffineMinSCFCanonicalizationPattern
    : public AffineMinRangeCanonicalizationPattern {
public:
  explicit AffineMinSCFCanonicalizationPattern(MLIRContext *context,
                                               PatternBenefit benefit = 1);
};

} // namespace mlir::ext

#endif // MLIR_EXT_SCF_SCFFACTS_H
