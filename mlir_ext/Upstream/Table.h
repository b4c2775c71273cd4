//===- Table.h - What we know of upstream's rewrites ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_TABLE_H
#define MLIR_EXT_UPSTREAM_TABLE_H

#include "mlir/IR/DialectRegistry.h"
#include "mlir/IR/PatternMatch.h"

#include "mlir_ext/Rewrite/Features.h"
#include "mlir_ext/Rewrite/OverrideTable.h"
#include <functional>
#include <string>
#include <vector>

namespace mlir::ext::detail {

/// One of upstream's patterns or folders, on one kind of op.
struct Hook {
  /// Stands for all the patterns of the op that have no name.
  static constexpr const char *kNameless = "?";

  /// The name of an op, or such as "linalg.*" for all ops of a dialect.
  StringLiteral op;
  /// The pattern's full name, without an anonymous namespace in front, or empty
  /// for the folder.
  std::string pattern = {};
  /// The pattern that does the same work after the last release that we have
  /// run on, if its source shows one.
  StringLiteral successor = "";

  bool isFolder() const { return pattern.empty(); }
  bool isOn(OperationName name) const;
  /// Whether it names `candidate`, which is a pattern of its op.
  bool matches(const Pattern &candidate) const;
  /// Whether it names one of `patterns`.
  bool isAmong(RewritePatternSet &patterns) const;
};

/// The same pattern, or folder, on each of `ops`.
std::vector<Hook> onEach(ArrayRef<StringLiteral> ops, StringRef pattern = {});

/// Whether a row applies to an op, which its hooks then skip.
using Condition = std::function<bool(Operation *)>;

/// Each thread makes its own condition, which may therefore keep a cache.
using ConditionFactory = Condition (*)();

template <bool (*Applies)(Operation *)>
Condition stateless() {
  return Applies;
}

/// A fold of ours, tried before the op's own. `isFolderSkipped` says that a
/// correction keeps that from following.
using StandIn = std::function<LogicalResult(Operation *, bool isFolderSkipped,
                                            SmallVectorImpl<OpFoldResult> &)>;

/// Has the result of a folder in less time, or returns nothing to leave the op
/// to it.
using FoldShortcut = std::function<std::optional<LogicalResult>(
    Operation *, SmallVectorImpl<OpFoldResult> &)>;

template <auto Apply>
BuiltinOverride::Shortcut plain() {
  return Apply;
}

/// For a pattern whose outcome depends only on what `Describe` says of its op.
/// It is not tried again on an op like one on which it has failed.
template <auto Describe, typename Descriptions>
BuiltinOverride::Shortcut rememberFailures() {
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

/// Major versions of MLIR, both included. A commit before a release has its
/// major version but not yet its code, and is not among them.
struct Releases {
  unsigned first = 21;
  unsigned last = 22;

  bool includeThisOne() const;
};

struct Row {
  enum class Kind : uint8_t {
    /// The hooks would be wrong. It holds on any release that has them.
    Correction,
    /// The hooks would fail. It holds only on the releases that are listed.
    Prediction,
    /// Code of ours has the result of the hooks in less time. It too holds only
    /// on the releases that are listed.
    Shortcut,
  };

  bool isInForce() const {
    return kind == Kind::Correction || releases.includeThisOne();
  }

  Kind kind;
  /// The file docs/examples/upstream/INPUT.mlir shows the row at work.
  StringLiteral input;
  std::vector<Hook> hooks;
  /// Null for a row with `needs` or a shortcut.
  ConditionFactory condition;
  /// For the manual: what upstream would do, and which ops the row applies to.
  StringLiteral reason;
  StringLiteral appliesTo;
  /// Those on which the row has been checked.
  Releases releases = {};
  /// The number of the report in llvm/llvm-project, or 0.
  unsigned report = 0;
  /// The row applies only where the hook, tried on a copy of the op and its
  /// neighbours, leaves invalid IR. The condition spares most ops that trial.
  bool isRehearsed = false;
  /// A prediction with these applies where any of them does not hold.
  std::vector<Precondition> needs = {};
  BuiltinOverride::Shortcut (*shortcut)() = nullptr;
  FoldShortcut (*foldShortcut)(const OverrideOptions &) = nullptr;
  /// The pass of upstream's that runs the hooks.
  StringLiteral pass = "canonicalize";
};

/// A correction that has been checked on MLIR 22.
template <bool (*Applies)(Operation *)>
Row correct(StringLiteral input, std::vector<Hook> hooks, StringLiteral reason,
            StringLiteral appliesTo, unsigned report = 0) {
  return {Row::Kind::Correction,
          input,
          std::move(hooks),
          stateless<Applies>,
          reason,
          appliesTo,
          {22, 22},
          report};
}

/// The same for hooks that only ever go wrong by leaving invalid IR, and only
/// on an op that `MayApply` accepts.
template <bool (*MayApply)(Operation *)>
Row rehearse(StringLiteral input, std::vector<Hook> hooks, StringLiteral reason,
             unsigned report = 0) {
  Row row =
      correct<MayApply>(input, std::move(hooks), reason,
                        "an op on which a trial leaves invalid IR", report);
  row.isRehearsed = true;
  return row;
}

/// A prediction that has been checked on MLIR 22.
inline Row predict(std::vector<Hook> hooks, ConditionFactory wouldFail,
                   StringLiteral reason, StringLiteral appliesTo) {
  return {Row::Kind::Prediction,
          "plain-ops",
          std::move(hooks),
          wouldFail,
          reason,
          appliesTo,
          {22, 22}};
}

/// The same for hooks that fail unless all of `needs` hold, which costs less to
/// check than any condition.
inline Row require(std::vector<Hook> hooks, std::vector<Precondition> needs,
                   StringLiteral reason, StringLiteral appliesTo) {
  Row row = predict(std::move(hooks), nullptr, reason, appliesTo);
  row.needs = std::move(needs);
  return row;
}

/// A driver cannot see that an op has no folder, and would collect its
/// constants.
inline Row hasNoFolder(ArrayRef<StringLiteral> ops) {
  return require(onEach(ops), {Features::never()}, "has no folder",
                 "every such op");
}

/// A shortcut that has been checked on MLIR 22.
inline Row shorten(StringLiteral input, std::vector<Hook> hooks,
                   BuiltinOverride::Shortcut (*make)(), StringLiteral reason,
                   StringLiteral remedy, StringLiteral pass = "canonicalize") {
  Row row{Row::Kind::Shortcut,
          input,
          std::move(hooks),
          nullptr,
          reason,
          remedy,
          {22, 22}};
  row.shortcut = make;
  row.pass = pass;
  return row;
}

inline Row shortenFold(StringLiteral input, StringLiteral op,
                       FoldShortcut (*make)(const OverrideOptions &),
                       StringLiteral reason, StringLiteral remedy) {
  Row row = shorten(input, {{op}}, nullptr, reason, remedy);
  row.foldShortcut = make;
  return row;
}

/// Rows for the hooks that one dialect brings, which may be on the ops of
/// another, with what simplifies the ops that they skip.
struct DialectRows {
  StringLiteral dialect;
  std::vector<Row> rows;
  /// For each op that a row names. Either may be null. The stand-in gets
  /// `OverrideOptions::improves`.
  StandIn (*makeStandIn)(bool improves) = nullptr;
  void (*addPatterns)(RewritePatternSet &) = nullptr;
};

const DialectRows &getAffineRows();
const DialectRows &getAffineIndexRows();
const DialectRows &getArithRows();
const DialectRows &getControlFlowRows();
const DialectRows &getFloatRows();
const DialectRows &getGPURows();
const DialectRows &getIndexRows();
const DialectRows &getLinalgRows();
const DialectRows &getMemRefRows();
const DialectRows &getSCFRows();
const DialectRows &getTensorRows();
const DialectRows &getTransferRows();
const DialectRows &getVectorRows();

/// These only save time.
const DialectRows &getAggregateShortcuts();
const DialectRows &getAffinePredictions();
const DialectRows &getArithPredictions();
const DialectRows &getBufferizationPredictions();
const DialectRows &getControlFlowPredictions();
const DialectRows &getGPUPredictions();
const DialectRows &getLLVMPredictions();
const DialectRows &getLinalgPredictions();
const DialectRows &getMemRefPredictions();
const DialectRows &getSCFPredictions();
const DialectRows &getTensorPredictions();
const DialectRows &getVectorPredictions();

/// The canonicalization patterns of the loaded dialects, as they are. If any
/// `dialects` are named, only theirs.
void populateUpstreamPatterns(RewritePatternSet &patterns,
                              ArrayRef<std::string> dialects = {});

/// The overrides that it makes do not outlive it.
BuiltinOverrideFactory makeOverrideFactory(const DialectRows &table);

/// Has our drivers follow `table`.
void registerRows(DialectRegistry &registry, const DialectRows &table);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_UPSTREAM_TABLE_H
