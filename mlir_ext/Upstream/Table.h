//===- Table.h - What we know of upstream's rewrites ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_TABLE_H
#define MLIR_EXT_UPSTREAM_TABLE_H

#include "mlir/IR/DialectRegistry.h"
#include "mlir/IR/PatternMatch.h"

#include <functional>
#include <string>
#include <vector>

namespace mlir::ext::detail {

/// One of upstream's patterns or folders, on one kind of op.
struct Hook {
  StringLiteral op;
  /// The pattern's full name, with its namespaces, or empty for the folder.
  std::string pattern = {};

  bool isFolder() const { return pattern.empty(); }
  bool matches(const Pattern &candidate) const;
};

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

/// Major versions of MLIR, both included.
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
  };

  Kind kind;
  /// The file docs/examples/upstream/INPUT.mlir shows the row at work.
  StringLiteral input;
  std::vector<Hook> hooks;
  ConditionFactory condition;
  /// For the manual: what upstream would do, and which ops the row applies to.
  StringLiteral reason;
  StringLiteral appliesTo;
  /// Those on which the row has been checked.
  Releases releases = {};
  /// The number of the report in llvm/llvm-project, or 0.
  unsigned report = 0;
};

/// The rows of one dialect, with what simplifies the ops that they skip.
struct DialectRows {
  StringLiteral dialect;
  std::vector<Row> rows;
  /// For each op that a row names. Either may be null.
  StandIn (*makeStandIn)() = nullptr;
  void (*addPatterns)(RewritePatternSet &) = nullptr;
};

const DialectRows &getAffineRows();
const DialectRows &getArithRows();
const DialectRows &getSCFRows();

/// Has our drivers follow `table`.
void registerRows(DialectRegistry &registry, const DialectRows &table);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_UPSTREAM_TABLE_H
