//===- Table.cpp - What we know of upstream's rewrites --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/Table.h"

#include "mlir_ext/Upstream/Corrections/Rehearsal.h"
#include "mlir_ext/Upstream/internal/Authorship.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Config/llvm-config.h"

namespace mlir::ext::detail {

bool Releases::includeThisOne() const {
  // The minor version is 0 until the release branches off.
  return LLVM_VERSION_MINOR != 0 && first <= LLVM_VERSION_MAJOR &&
         LLVM_VERSION_MAJOR <= last;
}

bool Hook::isOn(OperationName name) const {
  return op.ends_with("*") ? name.getStringRef().starts_with(op.drop_back())
                           : name.getStringRef() == op;
}

static StringRef getHookName(const Pattern &pattern) {
  StringRef name = pattern.getDebugName();
  // Clang and GCC each have their way to spell it.
  name.consume_front("(anonymous namespace)::");
  name.consume_front("{anonymous}::");
  return name.empty() ? Hook::kNameless : name;
}

bool Hook::matches(const Pattern &candidate) const {
  StringRef name = getHookName(candidate);
  return name == pattern || name == successor;
}

bool Hook::isAmong(RewritePatternSet &patterns) const {
  return llvm::any_of(patterns.getNativePatterns(), [&](auto &candidate) {
    std::optional<OperationName> root = candidate->getRootKind();
    return matches(*candidate) && (!root || isOn(*root));
  });
}

std::vector<Hook> onEach(ArrayRef<StringLiteral> ops, StringRef pattern) {
  std::vector<Hook> hooks;
  for (StringLiteral op : ops)
    hooks.push_back({op, pattern.str()});
  return hooks;
}

namespace {
/// The rows that hold on this release, by the name of a hook on one op.
using RowsByHook = llvm::StringMap<SmallVector<const Row *, 2>>;

/// Follows the rows that name one kind of op.
class TableOverride final : public BuiltinOverride {
public:
  TableOverride(const DialectRows &table,
                std::array<const RowsByHook *, 2> rows, OverrideOptions options)
      : table(table), rows(rows),
        folderGuard(buildGuard(Row::Kind::Correction, nullptr)),
        standIn(table.makeStandIn ? table.makeStandIn(options.improves)
                                  : nullptr) {
    for (const Row *row : findRows(nullptr))
      if (row->foldShortcut && options.takesShortcuts)
        foldShortcut = row->foldShortcut(options);
  }

  LogicalResult fold(Operation *op, ArrayRef<Attribute> operands,
                     SmallVectorImpl<OpFoldResult> &results) override {
    bool isSkipped = folderGuard && !folderGuard(op);
    if (standIn && succeeded(standIn(op, isSkipped, results)))
      return success();
    if (isSkipped)
      return failure();
    std::optional<LogicalResult> quick =
        foldShortcut ? foldShortcut(op, results) : std::nullopt;
    return quick ? *quick : OpRewriteOverride::fold(op, operands, results);
  }

  Guard getGuard(const Pattern &pattern) override {
    return buildGuard(Row::Kind::Correction, &pattern);
  }
  Guard getPrediction(const Pattern &pattern) override {
    return buildGuard(Row::Kind::Prediction, &pattern);
  }
  Guard getFoldPrediction() override {
    return buildGuard(Row::Kind::Prediction, nullptr);
  }

  SmallVector<Precondition, 2>
  getPreconditions(const Pattern *pattern) override {
    SmallVector<Precondition, 2> needs;
    for (const Row *row : findRows(pattern))
      llvm::append_range(needs, row->needs);
    return needs;
  }

  Shortcut getShortcut(const Pattern &pattern) override {
    for (const Row *row : findRows(&pattern))
      if (row->shortcut)
        return row->shortcut();
    return nullptr;
  }

  bool knows(const Pattern &pattern) override {
    return !findRows(&pattern).empty();
  }

  void addCompanions(RewritePatternSet &patterns) override {
    if (table.addPatterns)
      table.addPatterns(patterns);
  }

private:
  /// For `pattern`, or for the folder if that is null.
  ArrayRef<const Row *> findRows(const Pattern *pattern) const;
  Guard buildGuard(Row::Kind kind, const Pattern *pattern) const;

  const DialectRows &table;
  /// For the op and for its whole dialect. Either may be null.
  std::array<const RowsByHook *, 2> rows;
  /// A driver asks several things of one pattern in turn.
  mutable std::optional<const Pattern *> lastAsked;
  mutable SmallVector<const Row *> lastFound;
  Guard folderGuard;
  StandIn standIn;
  FoldShortcut foldShortcut;
};
} // namespace

ArrayRef<const Row *> TableOverride::findRows(const Pattern *pattern) const {
  if (std::exchange(lastAsked, pattern) == pattern)
    return lastFound;
  lastFound.clear();
  for (const RowsByHook *byHook : rows)
    if (byHook)
      if (auto it = byHook->find(pattern ? getHookName(*pattern) : "");
          it != byHook->end())
        llvm::append_range(lastFound, it->second);
  // A template from upstream's headers is upstream's, wherever it is compiled.
  if (pattern && !lastFound.empty() &&
      !getHookName(*pattern).starts_with("mlir::") &&
      !isCanonicalizationOf(table.dialect, *pattern))
    llvm::erase_if(lastFound,
                   [](const Row *row) { return row->pass == "canonicalize"; });
  return lastFound;
}

OpRewriteOverride::Guard
TableOverride::buildGuard(Row::Kind kind, const Pattern *pattern) const {
  // Where one condition explains several faults, it is asked once.
  SmallVector<ConditionFactory, 2> factories;
  SmallVector<Condition, 1> conditions;
  SmallVector<Condition, 0> gates;
  for (const Row *row : findRows(pattern)) {
    if (row->kind != kind || !row->condition ||
        llvm::is_contained(factories, row->condition))
      continue;
    factories.push_back(row->condition);
    (row->isRehearsed ? static_cast<SmallVectorImpl<Condition> &>(gates)
                      : conditions)
        .push_back(row->condition());
  }
  if (factories.empty())
    return nullptr;
  if (gates.empty() && conditions.size() == 1)
    return std::not_fn(std::move(conditions.front()));
  // A rehearsal comes last, as the other rows keep it from crashing.
  return [conditions = std::move(conditions), gates = std::move(gates),
          pattern](Operation *op) {
    auto applies = [op](const Condition &condition) { return condition(op); };
    return llvm::none_of(conditions, applies) &&
           !(llvm::any_of(gates, applies) &&
             leavesInvalidIR(op, static_cast<const RewritePattern *>(pattern)));
  };
}

void populateUpstreamPatterns(RewritePatternSet &patterns,
                              ArrayRef<std::string> dialects) {
  MLIRContext *context = patterns.getContext();
  for (Dialect *dialect : context->getLoadedDialects())
    if (dialects.empty() ||
        llvm::is_contained(dialects, dialect->getNamespace()))
      dialect->getCanonicalizationPatterns(patterns);
  for (RegisteredOperationName name : context->getRegisteredOperations())
    if (dialects.empty() ||
        llvm::is_contained(dialects, name.getDialectNamespace()))
      name.getCanonicalizationPatterns(patterns, context);
}

BuiltinOverrideFactory makeOverrideFactory(const DialectRows &table) {
  // A wildcard is filed under the name of its dialect.
  auto byOp = std::make_shared<llvm::StringMap<RowsByHook>>();
  for (const Row &row : table.rows)
    if (row.isInForce())
      for (const Hook &hook : row.hooks) {
        RowsByHook &byHook = (*byOp)[hook.op.rtrim(".*")];
        byHook[hook.pattern].push_back(&row);
        if (!hook.successor.empty())
          byHook[hook.successor].push_back(&row);
      }
  return [&table,
          byOp](OperationName name,
                OverrideOptions options) -> std::unique_ptr<BuiltinOverride> {
    auto find = [&](StringRef key) -> const RowsByHook * {
      auto it = byOp->find(key);
      return it == byOp->end() ? nullptr : &it->second;
    };
    std::array rows = {find(name.getStringRef()),
                       find(name.getDialectNamespace())};
    if (!options.corrections || (!rows[0] && !rows[1]))
      return nullptr;
    return std::make_unique<TableOverride>(table, rows, options);
  };
}

void registerRows(DialectRegistry &registry, const DialectRows &table) {
  llvm::SmallSetVector<StringRef, 4> dialects;
  for (const Row &row : table.rows)
    for (const Hook &hook : row.hooks)
      dialects.insert(hook.op.split('.').first);
  BuiltinOverrideFactory create = makeOverrideFactory(table);
  // No two tables of a dialect start with the same input.
  for (StringRef dialect : dialects)
    addBuiltinOverride(registry, dialect,
                       (table.dialect + " " + table.rows.front().input).str(),
                       create);
}

} // namespace mlir::ext::detail
