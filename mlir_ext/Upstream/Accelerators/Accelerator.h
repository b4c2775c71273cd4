//===- Accelerator.h - Where upstream would waste time ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_ACCELERATORS_ACCELERATOR_H
#define MLIR_EXT_UPSTREAM_ACCELERATORS_ACCELERATOR_H

#include "mlir_ext/Rewrite/Features.h"
#include "mlir_ext/Upstream/Row.h"

namespace mlir::ext::detail {

/// Keeps its hooks off the ops on which they would fail.
struct Prediction : RowOf<Prediction, Row::Kind::Prediction> {
  using RowOf::RowOf;

  /// True for the ops that a driver skips for this row.
  SkipCondition makeWholeCondition() const;
  /// Whether it says that the hooks apply to no op at all.
  bool skipsAll() const {
    return llvm::any_of(preconditions, [](Precondition needed) {
      return Features::of(needed) == 0;
    });
  }

  /// It has a condition or preconditions, and not both.
  SkipConditionFactory condition = nullptr;
  std::vector<Precondition> preconditions;
};

template <auto FailsOn>
Prediction predict(std::vector<Hook> hooks, StringRef reason, StringRef skipped,
                   StringRef input = "plain-ops") {
  Prediction row(input, std::move(hooks), reason, skipped);
  row.condition = makeCondition<FailsOn>;
  return row;
}

/// Skips an op that lacks one of `preconditions`, which costs less to check
/// than any condition.
inline Prediction skipWithout(std::vector<Hook> hooks,
                              std::vector<Precondition> preconditions,
                              StringRef reason, StringRef skipped) {
  Prediction row("plain-ops", std::move(hooks), reason, skipped);
  row.preconditions = std::move(preconditions);
  return row;
}

/// A driver cannot see that an op has no folder, and would collect its
/// constants.
inline Prediction hasNoFolder(ArrayRef<StringLiteral> ops) {
  return skipWithout(onEach(ops), {Features::never()}, "has no folder",
                     "every such op");
}

/// Has the result of a folder in less time, or returns nothing to leave the op
/// to it.
using FoldShortcut = std::function<std::optional<LogicalResult>(
    Operation *, SmallVectorImpl<OpFoldResult> &)>;

/// Code of ours that has the result of its hooks in less time.
struct Shortcut : RowOf<Shortcut, Row::Kind::Shortcut> {
  using RowOf::RowOf;

  /// One of the two is set.
  std::function<PatternShortcut()> makePattern;
  std::function<FoldShortcut(const OverrideOptions &)> makeFold;
};

/// `Function` is a `PatternShortcut`, or makes one.
template <auto Function>
Shortcut shorten(StringRef input, std::vector<Hook> hooks, StringRef reason,
                 StringRef remedy, StringRef pass = "canonicalize") {
  Shortcut row(input, std::move(hooks), reason, remedy);
  if constexpr (std::is_invocable_v<decltype(Function)>)
    row.makePattern = Function;
  else
    row.makePattern = [] { return PatternShortcut(Function); };
  row.pass = pass;
  return row;
}

inline Shortcut shortenFold(StringRef input, StringLiteral op,
                            FoldShortcut (*make)(const OverrideOptions &),
                            StringRef reason, StringRef remedy) {
  Shortcut row(input, {{op}}, reason, remedy);
  row.makeFold = make;
  return row;
}

/// For a pattern whose outcome depends only on what `Describe` says of its op.
/// It is not tried again on an op like one on which it has failed.
template <auto Describe, typename Descriptions>
PatternShortcut rememberFailures() {
  return
      [failures = Descriptions()](
          const RewritePattern &pattern, Operation *op,
          PatternRewriter &rewriter) mutable -> std::optional<LogicalResult> {
        auto description = Describe(op);
        if (failures.count(description) != 0)
          return failure();
        if (succeeded(pattern.matchAndRewrite(op, rewriter)))
          return success();
        failures.insert(std::move(description));
        return failure();
      };
}

Table makeAccelerators(StringRef dialect, std::vector<Prediction> predictions,
                       std::vector<Shortcut> shortcuts = {});

} // namespace mlir::ext::detail

#endif // MLIR_EXT_UPSTREAM_ACCELERATORS_ACCELERATOR_H
