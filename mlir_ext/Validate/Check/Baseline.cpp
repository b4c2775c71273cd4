//===- Baseline.cpp - Follows a module through its rewrites ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Check/Baseline.h"

#include "mlir_ext/Support/Attributes.h"
#include "mlir_ext/Support/Fingerprint.h"
#include "mlir_ext/Support/Walk.h"
#include "mlir_ext/Validate/Check/Reference.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"

namespace mlir::ext::detail {

namespace {
/// A function that is run on inputs of its own.
struct Entry {
  std::string path;
  Operation *original;
  /// Made at its first use.
  std::unique_ptr<Reference> reference = nullptr;
  /// Nothing while it is as in the original.
  std::optional<Verdict> verdict = std::nullopt;
};

/// The symbols of a module, and of the modules in it, by their paths.
struct SymbolIndex {
  void add(Operation *table, const std::string &prefix);

  llvm::StringMap<Operation *> byPath;
  llvm::MapVector<Operation *, std::string> paths;
  /// An op that is in a module, but in no function.
  Operation *stray = nullptr;
};
} // namespace

void SymbolIndex::add(Operation *table, const std::string &prefix) {
  unsigned numUnnamed = 0;
  for (Operation &op : table->getRegion(0).getOps()) {
    StringAttr name = findSymbolName(&op);
    bool isTable = op.hasTrait<OpTrait::SymbolTable>();
    // A transform script is no part of the program that it transforms.
    if (op.getName().getDialectNamespace() == "transform")
      continue;
    if (!name && !isTable) {
      stray = stray || op.hasTrait<OpTrait::IsTerminator>() ? stray : &op;
      continue;
    }
    std::string path =
        prefix +
        (name ? "@" + name.str() : "module " + std::to_string(numUnnamed++));
    if (isTable) {
      add(&op, path + "::");
      continue;
    }
    if (!isa<FunctionOpInterface>(op) && getFirstOpIn(op.getRegions()) &&
        !stray)
      stray = &op;
    byPath[path] = &op;
    paths[&op] = path;
  }
}

static SymbolIndex indexSymbols(Operation *root) {
  SymbolIndex index;
  if (isa<FunctionOpInterface>(root)) {
    std::string path = "@" + SymbolTable::getSymbolName(root).str();
    index.byPath[path] = root;
    index.paths[root] = path;
  } else if (root->getNumRegions() == 1) {
    index.add(root, "");
  } else {
    index.stray = root;
  }
  return index;
}

static uint64_t hashSymbol(Operation *symbol) {
  return Hasher()
      .add(hashHeader(symbol))
      .add(measureShape(symbol->getRegions()).hash)
      .get();
}

struct Baseline::Impl {
  Reference &getReference(Entry &entry) {
    if (!entry.reference)
      entry.reference =
          std::make_unique<Reference>(originalProgram, entry.original, options);
    return *entry.reference;
  }
  void findEntries(const SymbolIndex &original);
  void noteDependences(size_t entry, Program &itsProgram, Operation *function,
                       const SymbolIndex &itsIndex);
  std::optional<Verdict> check(size_t position);
  Verdict label(Verdict verdict, const Entry &entry) const {
    verdict.function = entry.path;
    verdict.location = entry.original->getLoc();
    return verdict;
  }

  CompareOptions options;
  Program originalProgram;
  Operation *stray = nullptr;
  std::vector<Entry> entries;
  /// For each symbol, the entries that reach it or once did.
  llvm::StringMap<llvm::SmallSetVector<size_t, 1>> dependents;

  // These describe the module as it was at the last comparison.
  std::optional<Program> program;
  SymbolIndex index;
  llvm::StringMap<uint64_t> hashes;
};

void Baseline::Impl::noteDependences(size_t entry, Program &itsProgram,
                                     Operation *function,
                                     const SymbolIndex &itsIndex) {
  for (Operation *symbol : itsProgram.collectReachable(function))
    dependents[itsIndex.paths.lookup(symbol)].insert(entry);
}

void Baseline::Impl::findEntries(const SymbolIndex &original) {
  // A pass may specialize a private function to its callers, so it is an entry
  // only if no other entry reaches it.
  for (bool wantsPublic : {true, false})
    for (const auto &[symbol, path] : original.paths) {
      auto function = dyn_cast<FunctionOpInterface>(symbol);
      if (!function || function.isExternal() ||
          function.isPublic() != wantsPublic ||
          (!wantsPublic && dependents.contains(path)))
        continue;
      noteDependences(entries.size(), originalProgram, symbol, original);
      entries.push_back({path, symbol});
    }
}

Baseline::Baseline(Operation *original, const CompareOptions &options)
    : impl(std::make_unique<Impl>()) {
  impl->options = options;
  SymbolIndex index = indexSymbols(original);
  impl->stray = index.stray;
  impl->findEntries(index);
  for (const auto &[symbol, path] : index.paths)
    impl->hashes[path] = hashSymbol(symbol);
}

Baseline::~Baseline() = default;

std::optional<Verdict> Baseline::Impl::check(size_t position) {
  Entry &entry = entries[position];
  auto original = cast<FunctionOpInterface>(entry.original);
  auto function =
      dyn_cast_if_present<FunctionOpInterface>(index.byPath.lookup(entry.path));
  Verdict verdict;
  if (!function || function.isExternal()) {
    // Nothing could call it, so a pass is free to drop it.
    if (!original.isPublic())
      return std::nullopt;
    verdict.kind = Verdict::Kind::Differs;
    verdict.explanation = "the function is gone";
  } else if (function.getArgumentTypes() != original.getArgumentTypes() ||
             function.getResultTypes() != original.getResultTypes()) {
    verdict.kind = Verdict::Kind::Unchecked;
    verdict.explanation = "its type has changed";
  } else {
    noteDependences(position, *program, function, index);
    verdict = getReference(entry).check(*program, function);
  }
  return label(verdict, entry);
}

const Verdict *Baseline::compare(Operation *module, Operation *changed) {
  SmallVector<std::string> dirty;
  auto update = [&](Operation *symbol, const std::string &path) {
    uint64_t hash = hashSymbol(symbol);
    if (std::exchange(impl->hashes[path], hash) != hash)
      dirty.push_back(path);
  };
  if (auto *known = impl->index.paths.find(changed);
      known != impl->index.paths.end()) {
    update(changed, known->second);
  } else {
    impl->program.emplace();
    impl->index = indexSymbols(module);
    for (const auto &[symbol, path] : impl->index.paths)
      update(symbol, path);
    for (auto &entry : impl->hashes)
      if (!impl->index.byPath.contains(entry.first()) &&
          std::exchange(entry.second, 0) != 0)
        dirty.push_back(entry.first().str());
  }

  SmallVector<size_t> affected;
  for (const std::string &path : dirty)
    llvm::append_range(affected, impl->dependents[path]);
  llvm::sort(affected);
  affected.erase(llvm::unique(affected), affected.end());
  const Verdict *first = nullptr;
  for (size_t position : affected) {
    std::optional<Verdict> &verdict = impl->entries[position].verdict;
    verdict = impl->check(position);
    if (!first && verdict && verdict->kind == Verdict::Kind::Differs)
      first = &*verdict;
  }
  return first;
}

bool Baseline::isValidated(Operation *op) const {
  while (op && !impl->index.paths.contains(op))
    op = op->getParentOp();
  return llvm::any_of(impl->dependents.lookup(impl->index.paths.lookup(op)),
                      [&](size_t position) {
                        auto &verdict = impl->entries[position].verdict;
                        return verdict &&
                               verdict->kind == Verdict::Kind::Agrees;
                      });
}

std::vector<Verdict> Baseline::getVerdicts() {
  std::vector<Verdict> verdicts;
  for (Entry &entry : impl->entries)
    verdicts.push_back(
        entry.verdict
            ? *entry.verdict
            : impl->label(impl->getReference(entry).checkUnchanged(), entry));
  if (Operation *stray = impl->stray) {
    std::string name = stray->getName().getStringRef().str();
    verdicts.push_back({Verdict::Kind::Unchecked, name, stray->getLoc(), 0,
                        "it is in no function", name});
  }
  return verdicts;
}

unsigned
Baseline::replay(function_ref<void(Operation *, const ValueTable &)> visit) {
  unsigned numRuns = 0;
  for (Entry &entry : impl->entries)
    numRuns += impl->getReference(entry).replay(visit);
  return numRuns;
}

} // namespace mlir::ext::detail
