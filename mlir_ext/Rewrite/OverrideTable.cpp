//===- OverrideTable.cpp - The overrides of each op -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/OverrideTable.h"

#include "mlir_ext/Support/DialectTable.h"

namespace mlir::ext {
namespace detail {

struct OverrideEntry {
  OverrideFactory create;
  bool isBuiltin;
};

void addBuiltinOverride(DialectRegistry &registry, StringRef opName,
                        StringRef name, OverrideFactory create) {
  DialectTable<OverrideEntry>::add(registry, opName, ("builtin " + name).str(),
                                   {std::move(create), /*isBuiltin=*/true});
}

SmallVector<std::unique_ptr<OpRewriteOverride>, 1>
createOverrides(OperationName name) {
  SmallVector<std::unique_ptr<OpRewriteOverride>, 1> overrides;
  if (Dialect *dialect = name.getDialect())
    if (auto *interface =
            dialect->getRegisteredInterface<DialectRewriteOverrideInterface>())
      overrides.push_back(interface->createOverride(name));
  ArrayRef<OverrideEntry> entries = DialectTable<OverrideEntry>::find(name);
  for (bool isBuiltin : {false, true})
    for (const OverrideEntry &entry : entries)
      if (entry.isBuiltin == isBuiltin)
        overrides.push_back(entry.create(name));
  llvm::erase(overrides, nullptr);
  return overrides;
}

} // namespace detail

void addRewriteOverride(DialectRegistry &registry, StringRef opName,
                        StringRef name, OverrideFactory create) {
  detail::DialectTable<detail::OverrideEntry>::add(
      registry, opName, ("user " + name).str(),
      {std::move(create), /*isBuiltin=*/false});
}

} // namespace mlir::ext
