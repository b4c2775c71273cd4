//===- Row.cpp - Finds the rows for a pattern or folder -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/Row.h"

#include "mlir_ext/Upstream/internal/Provenance.h"

namespace mlir::ext::detail {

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

std::vector<Hook> onEach(ArrayRef<StringLiteral> ops, StringRef pattern) {
  std::vector<Hook> hooks;
  for (StringLiteral op : ops)
    hooks.push_back({op, pattern.str()});
  return hooks;
}

void Table::index(const Row &row) {
  assert(!row.hooks.empty() && "a row names some hook");
  assert(row.releases.first <= row.releases.last && "a row has some release");
  if (!row.isInForce())
    return;
  for (const Hook &hook : row.hooks) {
    assert(hook.op.contains('.') && "a hook names the dialect of its op");
    assert((hook.successor.empty() || !hook.isFolder()) &&
           "only a pattern can be renamed");
    RowsByHook &byHook = byOp[hook.op.rtrim(".*")];
    byHook[hook.pattern].push_back(&row);
    assert(byHook[hook.pattern].front()->pass == row.pass &&
           "the rows of one hook agree on its pass");
    if (!hook.successor.empty())
      byHook[hook.successor].push_back(&row);
  }
}

std::unique_ptr<BuiltinOverride>
Table::createOverride(OperationName name, OverrideOptions options) const {
  auto find = [&](StringRef key) -> const RowsByHook * {
    auto it = byOp.find(key);
    return it == byOp.end() ? nullptr : &it->second;
  };
  OpRows found = {find(name.getStringRef()), find(name.getDialectNamespace())};
  return found[0] || found[1] ? makeOverride(found, options) : nullptr;
}

bool Row::owns(const Pattern &pattern) const {
  // A template from upstream's headers is upstream's, wherever it is compiled.
  return pass != "canonicalize" || getHookName(pattern).starts_with("mlir::") ||
         isCanonicalizationOf(dialect, pattern);
}

ArrayRef<const Row *> RowOverride::findRows(const Pattern *pattern) {
  if (std::exchange(lastAsked, pattern) == pattern)
    return lastFound;
  lastFound.clear();
  for (const Table::RowsByHook *byHook : rows)
    if (byHook)
      if (auto it = byHook->find(pattern ? getHookName(*pattern) : "");
          it != byHook->end())
        llvm::append_range(lastFound, it->second);
  if (pattern && !lastFound.empty() && !lastFound.front()->owns(*pattern))
    lastFound.clear();
  return lastFound;
}

OpRewriteOverride::Guard
RowOverride::runUnless(SmallVector<SkipCondition, 1> conditions) {
  if (conditions.empty())
    return nullptr;
  if (conditions.size() == 1)
    return std::not_fn(std::move(conditions.front()));
  return [conditions = std::move(conditions)](Operation *op) {
    return llvm::none_of(
        conditions, [op](const SkipCondition &skips) { return skips(op); });
  };
}

} // namespace mlir::ext::detail
