//===- OverrideTable.cpp - The overrides of each op -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/OverrideTable.h"

#include "mlir_ext/Rewrite/FoldGuards.h"
#include "mlir_ext/Support/DialectTable.h"

namespace mlir::ext {
namespace detail {

struct UserOverrideEntry {
  OverrideFactory create;
};
struct BuiltinOverrideEntry {
  BuiltinOverrideFactory create;
};

void addBuiltinOverride(DialectRegistry &registry, StringRef opName,
                        StringRef name, BuiltinOverrideFactory create) {
  DialectTable<BuiltinOverrideEntry>::add(registry, opName, name,
                                          {std::move(create)});
}

template <typename Entry, typename Callback>
static void forEachEntry(OperationName name, Callback &&callback) {
  llvm::for_each(DialectTable<Entry>::find(name), callback);
  if (Dialect *dialect = name.getDialect())
    llvm::for_each(DialectTable<Entry>::find(dialect), callback);
}

Overrides createOverrides(OperationName name, OverrideOptions options,
                          ArrayRef<BuiltinOverrideFactory> ours) {
  Overrides overrides;
  forEachEntry<UserOverrideEntry>(name, [&](const UserOverrideEntry &entry) {
    overrides.all.push_back(entry.create(name));
  });
  llvm::erase(overrides.all, nullptr);

  auto addBuiltin = [&](const BuiltinOverrideFactory &create) {
    if (std::unique_ptr<BuiltinOverride> override = create(name, options)) {
      overrides.builtin.push_back(override.get());
      overrides.all.push_back(std::move(override));
    }
  };
  llvm::for_each(ours, addBuiltin);
  if (ours.empty())
    forEachEntry<BuiltinOverrideEntry>(
        name,
        [&](const BuiltinOverrideEntry &entry) { addBuiltin(entry.create); });
  return overrides;
}

} // namespace detail

OpRewriteOverride::~OpRewriteOverride() = default;

LogicalResult OpRewriteOverride::fold(Operation *op,
                                      ArrayRef<Attribute> operands,
                                      SmallVectorImpl<OpFoldResult> &results) {
  return nextOverride ? nextOverride->fold(op, operands, results)
                      : detail::runFolders(op, operands, results);
}

void addPoisonFolding(DialectRegistry &registry, StringRef name) {
  detail::DialectTable<detail::PoisonFolding>::add(registry, name, "", {});
}

void addRewriteOverride(DialectRegistry &registry, StringRef opName,
                        StringRef name, OverrideFactory create) {
  detail::DialectTable<detail::UserOverrideEntry>::add(registry, opName, name,
                                                       {std::move(create)});
}

} // namespace mlir::ext
