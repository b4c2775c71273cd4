//===- Correction.h - Where upstream would be wrong -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_CORRECTIONS_CORRECTION_H
#define MLIR_EXT_UPSTREAM_CORRECTIONS_CORRECTION_H

#include "mlir_ext/Upstream/Row.h"

namespace mlir::ext::detail {

/// Keeps its hooks off the ops on which they would be wrong, or repairs those.
struct Correction : RowOf<Correction, Row::Kind::Correction> {
  using RowOf::RowOf;

  SkipConditionFactory condition = nullptr;
  /// The op is skipped only if the hook, tried on a copy of it and its
  /// neighbours, leaves invalid IR. The condition spares most ops that dry run.
  bool needsDryRun = false;
  /// If set, it runs where the condition holds, and nothing is skipped.
  LogicalResult (*repair)(RewriterBase &, Operation *) = nullptr;
  /// The number of the report in llvm/llvm-project, or 0.
  unsigned report = 0;
};

template <auto IsWrongOn>
Correction correct(StringRef input, std::vector<Hook> hooks, StringRef reason,
                   StringRef skipped, unsigned report = 0) {
  Correction row(input, std::move(hooks), reason, skipped);
  row.condition = makeCondition<IsWrongOn>;
  row.report = report;
  return row;
}

/// For hooks that only ever go wrong by leaving invalid IR, or by losing an
/// encoding.
template <auto MayBeWrongOn>
Correction dryRun(StringRef input, std::vector<Hook> hooks, StringRef reason,
                  unsigned report = 0) {
  Correction row =
      correct<MayBeWrongOn>(input, std::move(hooks), reason,
                            "an op on which a dry run goes wrong", report);
  row.needsDryRun = true;
  return row;
}

/// For ops that a right rewrite of another can leave invalid, by making an
/// operand a constant or two operands one. There is no hook to skip, so every
/// driver runs `Repair` on them, whatever its patterns.
template <auto MayBeBroken, auto Repair>
Correction repair(StringRef input, ArrayRef<StringLiteral> ops,
                  StringRef reason, StringRef remedy, unsigned report = 0) {
  Correction row = correct<MayBeBroken>(input, onEach(ops, Hook::kOperands),
                                        reason, remedy, report);
  row.repair = Repair;
  return row;
}

/// Whether one of `rows` keeps the folder off `op`. It keeps no cache.
bool skipsFolder(ArrayRef<const Correction *> rows, Operation *op);

/// A fold of ours, tried before the op's own. `isFolderSkipped` says that a
/// correction keeps that from following.
using FallbackFold = std::function<LogicalResult(
    Operation *, bool isFolderSkipped, SmallVectorImpl<OpFoldResult> &)>;

/// The two functions simplify the ops that the rows skip. `makeFold` gets
/// `OverrideOptions::improves`.
Table makeCorrections(StringRef dialect, std::vector<Correction> rows,
                      void (*addPatterns)(RewritePatternSet &) = nullptr,
                      FallbackFold (*makeFold)(bool improves) = nullptr);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_UPSTREAM_CORRECTIONS_CORRECTION_H
