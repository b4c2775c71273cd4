//===- Row.h - What all rows of the table have ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_ROW_H
#define MLIR_EXT_UPSTREAM_ROW_H

#include "mlir_ext/Rewrite/OverrideTable.h"

#include "llvm/ADT/StringMap.h"
#include <functional>
#include <string>
#include <vector>

namespace mlir::ext::detail {

/// What the self-test has found of an accelerator on one hook.
enum class SelfTestResult : uint8_t {
  Untested,
  Passed,
  /// This MLIR has no such op or pattern.
  Missing,
  /// The trials did not show both the hook and the accelerator at work.
  Unseen,
  Contradicted,
  Crashed,
};

StringRef describe(SelfTestResult result);

/// One of upstream's patterns or folders, on one kind of op.
struct Hook {
  /// Stands for all the patterns of the op that have no name.
  static constexpr const char *kNameless = "?";
  /// Stands for all patterns that the op's dialect, or that of the row, brings.
  /// Only a correction can say that.
  static constexpr const char *kAll = "*";
  /// Stands for whatever replaces an operand of the op. Only a repair says
  /// that.
  static constexpr const char *kOperands = "%";

  /// The name of an op, or such as "linalg.*" for all ops of a dialect.
  StringLiteral op;
  /// The pattern's full name, without an anonymous namespace in front, or empty
  /// for the folder.
  std::string pattern = {};
  /// The patterns that do the same work in other releases.
  std::vector<std::string> otherNames = {};
  SelfTestResult selfTest = SelfTestResult::Untested;

  bool isFolder() const { return pattern.empty(); }
  bool isPattern() const { return !isFolder() && pattern != kOperands; }
  bool isOn(OperationName name) const;
  /// Such as "the folder on arith.addi".
  std::string describe() const;
  /// Whether it names `candidate`, which is a pattern of its op.
  bool matches(const Pattern &candidate) const;
};

/// The same pattern, or folder, on each of `ops`.
std::vector<Hook> onEach(ArrayRef<StringLiteral> ops, StringRef pattern = {});

/// The hooks of all `lists`.
std::vector<Hook> join(std::initializer_list<std::vector<Hook>> lists);

/// True for an op that the hooks of a row are to skip. Every condition in this
/// package has that sense.
using SkipCondition = std::function<bool(Operation *)>;

/// Each thread makes its own condition, which may therefore keep a cache.
using SkipConditionFactory = SkipCondition (*)();

/// `Function` is a condition, or makes one.
template <auto Function>
SkipCondition makeCondition() {
  if constexpr (std::is_invocable_v<decltype(Function), Operation *>)
    return Function;
  else
    return Function();
}

/// The base of `Correction`, `Prediction` and `Shortcut`.
struct Row {
  enum class Kind : uint8_t { Correction, Prediction, Shortcut };

  /// A correction that is no longer needed does no harm, but an accelerator
  /// that does not fit this MLIR could lose a rewrite.
  bool isInForce(const Hook &hook) const {
    return kind == Kind::Correction || hook.selfTest == SelfTestResult::Passed;
  }
  /// Whether a pattern with the name of a hook is upstream's, and not a user's.
  bool owns(const Pattern &pattern) const;

  Kind kind;
  /// The file docs/examples/upstream/INPUT.mlir shows the row at work.
  StringRef input;
  std::vector<Hook> hooks;
  /// For the manual: what upstream would do, and which ops we skip, or what we
  /// do in its place.
  StringRef reason;
  StringRef remedy;
  /// The release of MLIR on which the input shows that.
  unsigned release = 22;
  /// The pass of upstream's that runs the hooks.
  StringRef pass = "canonicalize";
  /// That of the row's table.
  StringRef dialect = {};
};

template <typename Derived, Row::Kind TheKind>
struct RowOf : Row {
  RowOf(StringRef input, std::vector<Hook> hooks, StringRef reason,
        StringRef remedy)
      : Row{TheKind, input, std::move(hooks), reason, remedy} {}
  static bool classof(const Row *row) { return row->kind == TheKind; }

  Derived seenOn(unsigned major) && {
    release = major;
    return std::move(static_cast<Derived &>(*this));
  }
};

/// Rows for the hooks that one dialect brings, which may be on the ops of
/// another.
struct Table {
  /// The rows in force for one op, by the name of a hook.
  using RowsByHook = llvm::StringMap<SmallVector<const Row *, 2>>;
  /// Those for an op and for its whole dialect. Either may be null.
  using OpRows = std::array<const RowsByHook *, 2>;

  template <typename RowT>
  void add(std::vector<RowT> more) {
    for (RowT &row : more) {
      row.dialect = dialect;
      rows.push_back(std::make_shared<RowT>(std::move(row)));
    }
  }
  /// Call once the rows are added, and whenever a hook comes into force.
  void index();
  /// Null if no row names the op, or the options turn the rows off.
  std::unique_ptr<BuiltinOverride>
  createOverride(OperationName name, OverrideOptions options) const;
  /// It refers to this table.
  BuiltinOverrideFactory getFactory() const {
    return [this](OperationName name, OverrideOptions options) {
      return createOverride(name, options);
    };
  }

  StringRef dialect;
  std::function<std::unique_ptr<BuiltinOverride>(OpRows, OverrideOptions)>
      makeOverride;
  /// Adds patterns of ours for the ops that the rows skip. It may be null.
  void (*addFallbackPatterns)(RewritePatternSet &) = nullptr;
  std::vector<std::shared_ptr<Row>> rows = {};
  /// A wildcard is filed under the name of its dialect.
  llvm::StringMap<RowsByHook> byOp = {};
};

/// Follows the rows of one table that name one kind of op.
class RowOverride : public BuiltinOverride {
public:
  explicit RowOverride(Table::OpRows rows) : rows(rows) {}

  bool knows(const Pattern &pattern) override {
    return !findRows(&pattern).empty();
  }

protected:
  /// For `pattern`, or for the folder if that is null.
  ArrayRef<const Row *> findRows(const Pattern *pattern);
  /// Those that name `hook`, such as `Hook::kAll`.
  SmallVector<const Row *> lookUp(StringRef hook) const;
  /// A guard is true where a hook runs, and so where none of `conditions`
  /// holds. It is null if there are none.
  static Guard runUnless(SmallVector<SkipCondition, 1> conditions);

private:
  Table::OpRows rows;
  /// A driver asks several things of one pattern in turn.
  std::optional<const Pattern *> lastAsked;
  SmallVector<const Row *> lastFound;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_UPSTREAM_ROW_H
