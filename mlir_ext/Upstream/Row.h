//===- Row.h - What all rows of the table have ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_ROW_H
#define MLIR_EXT_UPSTREAM_ROW_H

#include "mlir_ext/Rewrite/OverrideTable.h"
#include "mlir_ext/Support/Releases.h"

#include "llvm/ADT/StringMap.h"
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
};

/// The same pattern, or folder, on each of `ops`.
std::vector<Hook> onEach(ArrayRef<StringLiteral> ops, StringRef pattern = {});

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
  /// for code that we have not read could lose a rewrite.
  bool isInForce() const {
    return kind == Kind::Correction || releases.includeThisOne();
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
  /// Those on which the row has been checked.
  Releases releases = {};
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

  Derived checkedOn(unsigned first, unsigned last = Releases().last) && {
    releases = {first, last};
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
      index(*rows.emplace_back(std::make_shared<RowT>(std::move(row))));
    }
  }
  void index(const Row &row);
  /// Null if no row names the op, or the options turn the rows off.
  std::unique_ptr<BuiltinOverride>
  createOverride(OperationName name, OverrideOptions options) const;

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
