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
/// A later version that has taken the place of an original which cannot be
/// executed or followed, so that the passes after it are still checked.
struct Restart {
  Restart(uint64_t pass, Verdict verdict, OwningOpRef<Operation *> copy)
      : pass(pass), verdict(std::move(verdict)), module(std::move(copy)),
        boundary(*module) {}

  uint64_t pass;
  /// Why the passes up to it are unchecked.
  Verdict verdict;
  OwningOpRef<Operation *> module;
  Program program;
  Boundary boundary;
};

/// A function that is run on inputs of its own.
struct Entry {
  std::string path;
  Operation *original;
  /// Made at its first use.
  std::unique_ptr<Reference> reference = nullptr;
  /// Nothing while it is as in the original.
  std::optional<Verdict> verdict = std::nullopt;
  /// The first of the latest passes whose versions could not be compared, or 0.
  uint64_t firstUnseenPass = 0;
  std::unique_ptr<Restart> restart = nullptr;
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
  Impl(Operation *original, const CompareOptions &options)
      : options(options), boundary(original),
        originalIndex(indexSymbols(original)) {}

  Reference &getReference(Entry &entry) {
    if (!entry.reference)
      entry.reference = std::make_unique<Reference>(
          originalProgram, entry.original, boundary, options);
    return *entry.reference;
  }
  void findEntries(const SymbolIndex &original);
  void noteDependences(size_t entry, Program &itsProgram, Operation *function,
                       const SymbolIndex &itsIndex);
  std::optional<Verdict> check(size_t position, uint64_t pass, Moment moment);
  void restart(Entry &entry, Operation *function, uint64_t pass,
               const Verdict &why);
  Verdict label(Verdict verdict, const Entry &entry) const {
    verdict.function = entry.path;
    verdict.location = entry.original->getLoc();
    return verdict;
  }

  CompareOptions options;
  Boundary boundary;
  SymbolIndex originalIndex;
  Program originalProgram;
  std::vector<Entry> entries;
  /// The entry that has differed first, and whether it alone is looked at.
  Entry *faulty = nullptr;
  bool isFocused = false;
  /// For each symbol, the entries that reach it or once did.
  llvm::StringMap<llvm::SmallSetVector<size_t, 1>> dependents;

  // These describe the module as it was at the last comparison.
  std::optional<Program> program;
  SymbolIndex index;
  SmallVector<size_t> hastilyChecked;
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
    : impl(std::make_unique<Impl>(original, options)) {
  impl->findEntries(impl->originalIndex);
  rewind();
}

void Baseline::rewind() {
  impl->index = {};
  impl->hashes.clear();
  impl->hastilyChecked.clear();
  for (const auto &[symbol, path] : impl->originalIndex.paths)
    impl->hashes[path] = hashSymbol(symbol);
  for (Entry &entry : impl->entries)
    entry.verdict.reset();
}

Baseline::~Baseline() = default;

void Baseline::Impl::restart(Entry &entry, Operation *function, uint64_t pass,
                             const Verdict &why) {
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access)
  Program &current = *program;
  SmallVector<Operation *> reachable =
      current.collectReachable(function, /*isNearOnly=*/false);
  if (!current.findUnsupported(reachable).empty() ||
      current.findUnsupportedType(function))
    return;
  // Inputs belong to the original, whose tensors never share their memory.
  CompareOptions itsOptions = options;
  itsOptions.assumeNoAlias |= llvm::any_of(
      getSignature(entry.original).getInputs(), llvm::IsaPred<TensorType>);
  IRMapping mapping;
  auto next = std::make_unique<Restart>(
      pass, entry.restart ? entry.restart->verdict : why,
      extractSymbols(reachable, mapping));
  Operation *copy = mapping.lookup(function);
  if (getSignature(copy) != getSignature(entry.original))
    copy->removeDiscardableAttr("ext.inputs");
  entry.reference = std::make_unique<Reference>(next->program, copy,
                                                next->boundary, itsOptions);
  entry.restart = std::move(next);
  entry.firstUnseenPass = 0;
}

std::optional<Verdict> Baseline::Impl::check(size_t position, uint64_t pass,
                                             Moment moment) {
  Entry &entry = entries[position];
  auto function =
      dyn_cast_if_present<FunctionOpInterface>(index.byPath.lookup(entry.path));
  if (!function || function.isExternal()) {
    // Nothing could call it, so a pass is free to drop it.
    if (!cast<FunctionOpInterface>(entry.original).isPublic())
      return std::nullopt;
    Verdict verdict;
    verdict.kind = Verdict::Kind::Differs;
    verdict.explanation = "the function is gone";
    return label(verdict, entry);
  }
  if (entry.restart && pass <= entry.restart->pass)
    return std::nullopt;
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access)
  Program &current = *program;
  noteDependences(position, current, function, index);
  Verdict verdict = label(
      getReference(entry).check(current, function, pass,
                                /*isThorough=*/moment != Moment::AfterRewrite),
      entry);
  if (isFocused || moment != Moment::AfterPass ||
      verdict.kind == Verdict::Kind::Differs)
    return verdict;
  if (verdict.numRuns != 0)
    entry.firstUnseenPass = 0;
  else if (entry.firstUnseenPass == 0)
    entry.firstUnseenPass = pass;
  if (entry.reference->isLeftBehind())
    restart(entry, function, pass, verdict);
  return verdict;
}

SmallVector<const Verdict *> Baseline::compare(Operation *module,
                                               Operation *changed,
                                               uint64_t pass, Moment moment) {
  SmallVector<std::string> dirty;
  auto update = [&](Operation *symbol, const std::string &path) {
    uint64_t hash = hashSymbol(symbol);
    if (std::exchange(impl->hashes[path], hash) != hash)
      dirty.push_back(path);
  };
  if (auto *known = impl->index.paths.find(changed);
      known != impl->index.paths.end()) {
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access)
    impl->program->forget(changed);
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
  // The last rewrite of a pass has left what the pass leaves.
  if (moment == Moment::AfterRewrite)
    impl->hastilyChecked.append(affected);
  else
    affected.append(std::exchange(impl->hastilyChecked, {}));
  llvm::sort(affected);
  affected.erase(llvm::unique(affected), affected.end());
  SmallVector<const Verdict *> verdicts;
  for (size_t position : affected) {
    Entry &entry = impl->entries[position];
    if (impl->isFocused && &entry != impl->faulty)
      continue;
    entry.verdict = impl->check(position, pass, moment);
    if (!entry.verdict || impl->isFocused)
      continue;
    verdicts.push_back(&*entry.verdict);
    if (!impl->faulty && entry.verdict->kind == Verdict::Kind::Differs)
      impl->faulty = &entry;
  }
  // It may differ as it did at the last call.
  if (impl->isFocused && impl->faulty->verdict)
    verdicts.push_back(&*impl->faulty->verdict);
  return verdicts;
}

std::pair<Operation *, Operation *>
Baseline::findVersions(StringRef path) const {
  return {impl->index.byPath.lookup(path),
          impl->originalIndex.byPath.lookup(path)};
}

bool Baseline::focus() {
  if (!impl->faulty || impl->isFocused)
    return true;
  impl->isFocused = true;
  // A function that is gone needs no input.
  return !impl->index.byPath.contains(impl->faulty->path) ||
         impl->faulty->verdict->numRuns ==
             0 || // NOLINT(bugprone-unchecked-optional-access)
         impl->faulty->reference->focus();
}

uint64_t Baseline::getFirstUnseenPass() const {
  return impl->faulty ? impl->faulty->firstUnseenPass : 0;
}

void Baseline::replayFault(
    Operation *module, uint64_t pass,
    function_ref<void(Operation *, const ValueTable &)> visit) {
  Program program;
  if (impl->isFocused && impl->faulty->reference)
    if (Operation *function =
            indexSymbols(module).byPath.lookup(impl->faulty->path))
      impl->faulty->reference->replayFault(program, function, pass, visit);
}

bool Baseline::isValidated(Operation *op) const {
  while (op && !impl->index.paths.contains(op))
    op = op->getParentOp();
  return llvm::any_of(impl->dependents.lookup(impl->index.paths.lookup(op)),
                      [&](size_t position) {
                        auto &verdict = impl->entries[position].verdict;
                        return verdict && verdict->numRuns != 0 &&
                               verdict->kind != Verdict::Kind::Differs;
                      });
}

std::vector<Verdict> Baseline::getVerdicts() {
  std::vector<Verdict> verdicts;
  for (Entry &entry : impl->entries)
    verdicts.push_back(
        entry.restart && (!entry.verdict ||
                          entry.verdict->kind != Verdict::Kind::Differs)
            ? entry.restart->verdict
        : entry.verdict
            ? *entry.verdict
            : impl->label(impl->getReference(entry).checkUnchanged(), entry));
  if (Operation *stray = impl->originalIndex.stray) {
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
