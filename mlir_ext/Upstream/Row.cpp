//===- Row.cpp - Finds the rows for a pattern or folder -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/Row.h"

#include "mlir_ext/Upstream/internal/Provenance.h"

namespace mlir::ext::detail {

StringRef describe(SelfTestResult result) {
  switch (result) {
  case SelfTestResult::Untested:
    return "the self-test could not run";
  case SelfTestResult::Passed:
    return "it passed the self-test";
  case SelfTestResult::Missing:
    return "this MLIR lacks it";
  case SelfTestResult::Unseen:
    return "the self-test saw too little of it";
  case SelfTestResult::Contradicted:
    return "it does something else in this MLIR";
  case SelfTestResult::Crashed:
    return "our code for it crashes with this MLIR";
  }
  llvm_unreachable("every result is listed");
}

bool Hook::isOn(OperationName name) const {
  return op.ends_with("*") ? name.getStringRef().starts_with(op.drop_back())
                           : name.getStringRef() == op;
}

std::string Hook::describe() const {
  return (isFolder()             ? "the folder"
          : pattern == kNameless ? "a nameless pattern"
          : pattern == kAll      ? "any pattern"
          : pattern == kOperands ? "any change of operands"
                                 : pattern) +
         " on " + op.str();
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
  return name == pattern || llvm::is_contained(otherNames, name) ||
         pattern == kAll;
}

std::vector<Hook> onEach(ArrayRef<StringLiteral> ops, StringRef pattern) {
  std::vector<Hook> hooks;
  for (StringLiteral op : ops)
    hooks.push_back({op, pattern.str()});
  return hooks;
}

std::vector<Hook> join(std::initializer_list<std::vector<Hook>> lists) {
  std::vector<Hook> hooks;
  for (const std::vector<Hook> &list : lists)
    llvm::append_range(hooks, list);
  return hooks;
}

void Table::index() {
  byOp.clear();
  for (const std::shared_ptr<Row> &row : rows) {
    assert(!row->hooks.empty() && "a row names some hook");
    for (const Hook &hook : row->hooks) {
      assert(hook.op.contains('.') && "a hook names the dialect of its op");
      assert((hook.otherNames.empty() || !hook.isFolder()) &&
             "only a pattern can be renamed");
      if (!row->isInForce(hook))
        continue;
      RowsByHook &byHook = byOp[hook.op.rtrim(".*")];
      byHook[hook.pattern].push_back(row.get());
      assert(byHook[hook.pattern].front()->pass == row->pass &&
             "the rows of one hook agree on its pass");
      for (const std::string &name : hook.otherNames)
        byHook[name].push_back(row.get());
    }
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

SmallVector<const Row *> RowOverride::lookUp(StringRef hook) const {
  SmallVector<const Row *> found;
  for (const Table::RowsByHook *byHook : rows)
    if (byHook)
      if (auto it = byHook->find(hook); it != byHook->end())
        llvm::append_range(found, it->second);
  return found;
}

ArrayRef<const Row *> RowOverride::findRows(const Pattern *pattern) {
  if (std::exchange(lastAsked, pattern) == pattern)
    return lastFound;
  lastFound = lookUp(pattern ? getHookName(*pattern) : "");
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
