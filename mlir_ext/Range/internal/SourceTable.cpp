//===- SourceTable.cpp - The fact sources of a dialect --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/internal/SourceTable.h"

#include "mlir/IR/Dialect.h"
#include "mlir/IR/DialectInterface.h"

namespace mlir::ext::detail {

/// A dialect has one interface of a kind, so all who know its ops share it.
class RangeSourceTable : public DialectInterface::Base<RangeSourceTable> {
public:
  explicit RangeSourceTable(Dialect *dialect) : Base(dialect) {}

  DenseMap<StringAttr, SmallVector<std::pair<TypeID, RangeSource>, 2>> sources;
};

namespace {
class SourceExtension final : public DialectExtensionBase {
public:
  SourceExtension(TypeID key, StringRef opName, RangeSource source)
      : DialectExtensionBase(opName.split('.').first), key(key), opName(opName),
        source(std::move(source)) {}

  void apply(MLIRContext *context,
             MutableArrayRef<Dialect *> dialects) const override {
    auto *table = dialects.front()->getRegisteredInterface<RangeSourceTable>();
    if (!table)
      table = &dialects.front()->addInterface<RangeSourceTable>();
    auto &sources = table->sources[StringAttr::get(context, opName)];
    // Each registry that is appended to a context applies its extensions anew.
    if (!llvm::is_contained(llvm::make_first_range(sources), key))
      sources.emplace_back(key, source);
  }

  std::unique_ptr<DialectExtensionBase> clone() const override {
    return std::make_unique<SourceExtension>(*this);
  }

private:
  TypeID key;
  StringRef opName;
  RangeSource source;
};
} // namespace

void addRangeSource(DialectRegistry &registry, TypeID key, StringRef opName,
                    RangeSource source) {
  registry.addExtension(
      key, std::make_unique<SourceExtension>(key, opName, std::move(source)));
}

ArrayRef<std::pair<TypeID, RangeSource>> findRangeSources(OperationName name) {
  Dialect *dialect = name.getDialect();
  auto *table =
      dialect ? dialect->getRegisteredInterface<RangeSourceTable>() : nullptr;
  if (!table)
    return {};
  auto it = table->sources.find(name.getIdentifier());
  if (it == table->sources.end())
    return {};
  return it->second;
}

} // namespace mlir::ext::detail
