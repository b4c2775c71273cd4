//===- Explainer.h - Says what could not be proved --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_RANGE_EXPLAINER_H
#define MLIR_EXT_RANGE_EXPLAINER_H

#include "mlir_ext/Range/Obligation.h"

#include "mlir/IR/AsmState.h"

namespace mlir::ext::detail {

/// Words the remarks on one root, which must not change meanwhile. It calls
/// values what the printed IR calls them.
class Explainer {
public:
  Explainer(Operation *root, RangeQueries &prover)
      : root(root), prover(prover) {}

  /// Such as "it needs %i + 8 <= %n, which may fail by up to 7 (%i is at least
  /// 0 and a multiple of 8; nothing is known of %n)", for the first of
  /// `obligations` that is not proved. Empty if there is none.
  std::string explain(Operation *at, ArrayRef<Obligation> obligations);

  std::string name(Measure measure);

private:
  std::string print(const Obligation &obligation, AffineExpr expr);
  std::string printInequality(const Obligation &obligation);
  std::string describe(Operation *at, Measure measure);

  Operation *root;
  RangeQueries &prover;
  std::optional<AsmState> names;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_RANGE_EXPLAINER_H
