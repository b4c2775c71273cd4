//===- PatternChecker.cpp - Finds misuse of the rewriter ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/internal/PatternChecker.h"

#include "mlir_ext/Support/Fingerprint.h"
#include "mlir_ext/Support/Walk.h"

#include "mlir/IR/Verifier.h"

namespace mlir::ext::detail {

static bool isChecked(Rewrite rewrite) {
  return rewrite.kind == Rewrite::Kind::Pattern ||
         rewrite.kind == Rewrite::Kind::Fold;
}

PatternChecker::Snapshot PatternChecker::takeSnapshot() const {
  Snapshot snapshot;
  auto add = [&](Operation *op) {
    Hasher contents;
    contents.add(hashHeader(op));
    for (Value operand : op->getOperands())
      contents.add(operand.getAsOpaquePointer());
    for (Block *successor : op->getSuccessors())
      contents.add(successor);
    Hasher everything;
    everything.add(fingerprintOp(op)).add(op->getLoc().getAsOpaquePointer());
    snapshot.insert({op,
                     {contents.get(), everything.get(), op->getBlock(),
                      static_cast<unsigned>(snapshot.size()), op->getName()}});
  };
  if (extent.getOp())
    add(extent.getOp());
  forEachOp(extent.getRegions(), add);
  return snapshot;
}

void PatternChecker::begin(Rewrite rewrite, Operation *op) {
  inserted.clear();
  modified.clear();
  erased.clear();
  location = op->getLoc();
  if (isChecked(rewrite))
    before = takeSnapshot();
}

void PatternChecker::notifyOperationInserted(Operation *op,
                                             OpBuilder::InsertPoint) {
  inserted.insert(op);
}

void PatternChecker::notifyOperationModified(Operation *op) {
  modified.insert(op);
}

void PatternChecker::notifyOperationErased(Operation *op) {
  erased.insert(op);
  inserted.erase(op);
}

bool PatternChecker::differsFrom(const Snapshot &after) const {
  return !std::equal(before.begin(), before.end(), after.begin(), after.end(),
                     [](const auto &a, const auto &b) {
                       return a.second.everything == b.second.everything;
                     });
}

std::optional<std::string>
PatternChecker::findSilentEdit(const Snapshot &after) const {
  auto describe = [](StringRef verb, const OpState &state) {
    return (verb + " '" + state.name.getStringRef() + "' without the rewriter")
        .str();
  };
  for (const auto &[op, state] : before)
    if (!after.contains(op) && !erased.contains(op) && !inserted.contains(op))
      return describe("erased", state);

  // Op builders fill the regions of a new op without a listener.
  DenseSet<Operation *> announced = inserted;
  DenseMap<Block *, unsigned> lastPosition;
  for (const auto &[op, state] : after) {
    const auto *old = before.find(op);
    if (old == before.end() || erased.contains(op)) {
      if (!announced.contains(op) && !announced.contains(op->getParentOp()))
        return describe("created", state);
      announced.insert(op);
      continue;
    }
    if (state.contents != old->second.contents && !modified.contains(op))
      return describe("modified", state);
    if (inserted.contains(op))
      continue;
    unsigned &last = lastPosition[state.block];
    if (state.block != old->second.block || old->second.position < last)
      return describe("moved", state);
    last = old->second.position;
  }
  return std::nullopt;
}

std::optional<std::string> PatternChecker::findViolation(Rewrite rewrite,
                                                         bool succeeded) {
  Snapshot after = takeSnapshot();
  bool changed = differsFrom(after);
  if (!succeeded)
    return changed ? std::optional<std::string>(
                         "changed the IR but returned failure")
                   : std::nullopt;
  // What was announced may lie outside the extent.
  auto isOutside = [&](Operation *op) { return !before.contains(op); };
  if (!changed && erased.empty() && llvm::none_of(inserted, isOutside) &&
      llvm::none_of(modified, isOutside))
    return "returned success but changed nothing";
  if (rewrite.kind == Rewrite::Kind::Pattern)
    if (std::optional<std::string> edit = findSilentEdit(after))
      return edit;
  Operation *root = extent.getRoot();
  if (root && failed(verify(root)))
    return "left the IR invalid";
  return std::nullopt;
}

LogicalResult PatternChecker::end(Rewrite rewrite, bool succeeded) {
  if (!isChecked(rewrite) || !extent.hasRoot())
    return success();
  std::optional<std::string> violation = findViolation(rewrite, succeeded);
  if (!violation)
    return success();
  return emitError(location) << rewrite.getName() << " " << *violation;
}

} // namespace mlir::ext::detail
