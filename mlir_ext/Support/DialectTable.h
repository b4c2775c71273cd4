//===- DialectTable.h - Entries attached to a dialect -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SUPPORT_DIALECTTABLE_H
#define MLIR_EXT_SUPPORT_DIALECTTABLE_H

#include "mlir/IR/Dialect.h"
#include "mlir/IR/DialectInterface.h"
#include "mlir/IR/DialectRegistry.h"
#include "llvm/ADT/DenseSet.h"

namespace mlir::ext::detail {

/// One `TypeID` for each distinct string, for the life of the process.
TypeID internKey(StringRef key);

/// Lists of entries, by op or for a whole dialect, that any number of parties
/// add to through a `DialectRegistry`. A dialect has room for only one
/// interface of a kind, so they all share this one.
template <typename Entry>
class DialectTable : public DialectInterface::Base<DialectTable<Entry>> {
public:
  explicit DialectTable(Dialect *dialect)
      : DialectInterface::Base<DialectTable>(dialect),
        dialectName(
            StringAttr::get(dialect->getContext(), dialect->getNamespace())) {}

  /// Adds `entry` under `name`, which is that of an op or of a dialect. Of the
  /// entries with one name and one `key`, only the first counts, so a pass can
  /// register what it needs each time it runs.
  static void add(DialectRegistry &registry, StringRef name, StringRef key,
                  Entry entry) {
    TypeID id =
        internKey((llvm::getTypeName<Entry>() + " " + name + " " + key).str());
    registry.addExtension(
        id, std::make_unique<Extension>(id, name, std::move(entry)));
  }

  /// The entries for ops called `name`, in the order in which they were added.
  static ArrayRef<Entry> find(OperationName name) {
    return find(name.getDialect(), name.getIdentifier());
  }
  static ArrayRef<Entry> find(Dialect *dialect) {
    auto *table = dialect->getRegisteredInterface<DialectTable>();
    return table ? find(dialect, table->dialectName) : ArrayRef<Entry>();
  }

private:
  class Extension final : public DialectExtensionBase {
  public:
    Extension(TypeID id, StringRef name, Entry entry)
        : DialectExtensionBase(name.split('.').first), id(id), name(name),
          entry(std::move(entry)) {}

    void apply(MLIRContext *context,
               MutableArrayRef<Dialect *> dialects) const override {
      auto *table = dialects.front()->getRegisteredInterface<DialectTable>();
      if (!table)
        table = &dialects.front()->addInterface<DialectTable>();
      // Each registry that is appended to a context applies its extensions.
      if (table->added.insert(id).second)
        table->entries[StringAttr::get(context, name)].push_back(entry);
    }

    std::unique_ptr<DialectExtensionBase> clone() const override {
      return std::make_unique<Extension>(*this);
    }

  private:
    TypeID id;
    StringRef name;
    Entry entry;
  };

  static ArrayRef<Entry> find(Dialect *dialect, StringAttr name) {
    auto *table =
        dialect ? dialect->getRegisteredInterface<DialectTable>() : nullptr;
    if (!table)
      return {};
    auto it = table->entries.find(name);
    return it == table->entries.end() ? ArrayRef<Entry>() : it->second;
  }

  StringAttr dialectName;
  DenseSet<TypeID> added;
  DenseMap<StringAttr, SmallVector<Entry, 0>> entries;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_SUPPORT_DIALECTTABLE_H
