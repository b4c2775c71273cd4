//===- Table.cpp - What we know of upstream's rewrites --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/Table.h"

#include "mlir_ext/Rewrite/OverrideTable.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Config/llvm-config.h"

namespace mlir::ext::detail {

bool Releases::includeThisOne() const {
  return first <= LLVM_VERSION_MAJOR && LLVM_VERSION_MAJOR <= last;
}

bool Hook::matches(const Pattern &candidate) const {
  std::optional<OperationName> root = candidate.getRootKind();
  if (isFolder() || !root || root->getStringRef() != op)
    return false;
  // Rows spell an anonymous namespace as clang does. This is GCC's way.
  StringRef name = candidate.getDebugName();
  StringRef wanted = pattern;
  if (name.consume_front("{anonymous}::") &&
      !wanted.consume_front("(anonymous namespace)::"))
    return false;
  return name == wanted;
}

namespace {
/// Follows the rows that name one kind of op.
class TableOverride final : public OpRewriteOverride {
public:
  TableOverride(const DialectRows &table, OperationName name)
      : table(table), name(name),
        folderGuard(buildGuard(Row::Kind::Correction, nullptr)),
        standIn(table.makeStandIn ? table.makeStandIn() : nullptr) {}

  LogicalResult fold(Operation *op, ArrayRef<Attribute> operands,
                     SmallVectorImpl<OpFoldResult> &results) override {
    bool isSkipped = folderGuard && !folderGuard(op);
    if (standIn && succeeded(standIn(op, isSkipped, results)))
      return success();
    return isSkipped ? failure()
                     : OpRewriteOverride::fold(op, operands, results);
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

private:
  /// Of the rows of one kind for `pattern`, or for the folder if that is null.
  Guard buildGuard(Row::Kind kind, const Pattern *pattern) const;

  const DialectRows &table;
  OperationName name;
  Guard folderGuard;
  StandIn standIn;
};
} // namespace

OpRewriteOverride::Guard
TableOverride::buildGuard(Row::Kind kind, const Pattern *pattern) const {
  auto isWanted = [&](const Hook &hook) {
    return pattern ? hook.matches(*pattern)
                   : hook.isFolder() && hook.op == name.getStringRef();
  };
  // Where one condition explains several faults, it is asked once.
  SmallVector<ConditionFactory, 2> factories;
  for (const Row &row : table.rows)
    if (row.kind == kind && !llvm::is_contained(factories, row.condition) &&
        (kind == Row::Kind::Correction || row.releases.includeThisOne()) &&
        llvm::any_of(row.hooks, isWanted))
      factories.push_back(row.condition);
  if (factories.empty())
    return nullptr;
  return [conditions =
              llvm::map_to_vector<1>(factories, [](ConditionFactory make) {
                return make();
              })](Operation *op) {
    return llvm::none_of(conditions,
                         [&](const Condition &applies) { return applies(op); });
  };
}

void registerRows(DialectRegistry &registry, const DialectRows &table) {
  llvm::SmallSetVector<StringRef, 16> ops;
  for (const Row &row : table.rows)
    for (const Hook &hook : row.hooks)
      ops.insert(hook.op);
  for (StringRef op : ops) {
    assert(op.split('.').first == table.dialect && "the row is misplaced");
    addBuiltinOverride(registry, op, "upstream", [&table](OperationName name) {
      return std::make_unique<TableOverride>(table, name);
    });
  }
}

} // namespace mlir::ext::detail
