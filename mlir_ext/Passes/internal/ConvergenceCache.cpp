//===- ConvergenceCache.cpp - What is known to be canonical ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/internal/ConvergenceCache.h"

#include "mlir_ext/Support/Fingerprint.h"
#include "mlir_ext/Support/Units.h"
#include "mlir_ext/Support/Walk.h"

#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/DialectInterface.h"
#include "mlir/IR/Threading.h"
#include "llvm/ADT/StringMap.h"

namespace mlir::ext::detail {

Snapshot::Snapshot(Operation *root) : rootIsUnit(isUnit(root)) {
  Hasher outside;
  for (Operation *op = root->getParentOp(); op; op = op->getParentOp())
    outside.add(hashHeader(op));
  SmallVector<Operation *> found;
  walkOps(root, [&](Operation *op) {
    if (!isUnit(op)) {
      outside.add(fingerprintOp(op));
      return WalkResult::advance();
    }
    found.push_back(op);
    return WalkResult::skip();
  });
  surroundings = outside.get();

  SmallVector<uint64_t> hashes(found.size());
  parallelFor(root->getContext(), 0, found.size(),
              [&](size_t i) { hashes[i] = fingerprintTree(found[i]); });
  units.reserve(found.size());
  for (auto [op, hash] : llvm::zip_equal(found, hashes))
    units[op] = {hash, SymbolGraph::getName(op)};
}

void Snapshot::collectSymbolUses(const Snapshot *earlier) {
  SymbolScanner scanner;
  for (const auto &[op, unit] : units)
    symbols.add(op, earlier && earlier->holdsSame(op, unit)
                        ? llvm::to_vector<0>(earlier->symbols.getUsedNames(op))
                        : scanner.getUsedNames(op));
}

bool Snapshot::holdsSame(Operation *op, const Unit &unit) const {
  auto it = units.find(op);
  return it != units.end() && it->second.hash == unit.hash;
}

DenseSet<Operation *> Snapshot::findUnchanged(const Snapshot &earlier) const {
  DenseSet<Operation *> unchanged;
  if (surroundings != earlier.surroundings)
    return unchanged;
  SmallVector<StringAttr> changedNames;
  for (const auto &[op, old] : earlier.units) {
    // From inside a function, what its symbols stand for cannot be seen safely.
    if (holdsSame(op, old) &&
        (!rootIsUnit || earlier.symbols.getUsedNames(op).empty()))
      unchanged.insert(op);
    else
      changedNames.push_back(old.name);
  }
  for (const auto &[op, unit] : units)
    if (!unchanged.contains(op))
      changedNames.push_back(unit.name);
  earlier.symbols.forEachDependent(
      changedNames, [&](Operation *user, size_t) { unchanged.erase(user); });
  return unchanged;
}

/// Lets the passes of one context find each other's caches.
class ConvergenceCacheDirectory
    : public DialectInterface::Base<ConvergenceCacheDirectory> {
public:
  explicit ConvergenceCacheDirectory(Dialect *dialect) : Base(dialect) {}

  std::mutex mutex;
  llvm::StringMap<std::weak_ptr<ConvergenceCache>> caches;
};

void ConvergenceCache::registerIn(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *, BuiltinDialect *dialect) {
    dialect->addInterfaces<ConvergenceCacheDirectory>();
  });
}

std::shared_ptr<ConvergenceCache>
ConvergenceCache::get(MLIRContext *context, StringRef configuration) {
  auto *directory = context->getLoadedDialect<BuiltinDialect>()
                        ->getRegisteredInterface<ConvergenceCacheDirectory>();
  if (!directory)
    return nullptr;
  std::scoped_lock lock(directory->mutex);
  std::weak_ptr<ConvergenceCache> &slot = directory->caches[configuration];
  std::shared_ptr<ConvergenceCache> cache = slot.lock();
  if (!cache)
    slot = cache = std::make_shared<ConvergenceCache>();
  return cache;
}

std::unique_ptr<Snapshot> ConvergenceCache::take(Operation *root) {
  std::scoped_lock lock(mutex);
  auto it = snapshots.find(root);
  return it == snapshots.end() ? nullptr : std::move(it->second);
}

void ConvergenceCache::store(Operation *root,
                             std::unique_ptr<Snapshot> snapshot) {
  std::scoped_lock lock(mutex);
  snapshots[root] = std::move(snapshot);
}

} // namespace mlir::ext::detail
