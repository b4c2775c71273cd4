//===- PatternChecker.cpp - Finds misuse of the rewriter ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/internal/PatternChecker.h"

#include "mlir_ext/Support/Fingerprint.h"
#include "mlir_ext/Support/Validity.h"
#include "mlir_ext/Support/Walk.h"

#include "mlir/IR/RegionKindInterface.h"
#include "mlir/IR/Verifier.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::ext::detail {

static constexpr int64_t kMaxOpsWatchedWhole = 128;
/// How much of each kind of neighbour a window holds.
static constexpr unsigned kMaxSiblings = 2;
static constexpr unsigned kMaxRelated = 8;
static constexpr unsigned kMaxContents = 16;
/// Each rewrite pays for the verification of this many ops.
static constexpr int64_t kVerifiedOpsPerRewrite = 4;

static bool isChecked(Rewrite rewrite) {
  return rewrite.kind == Rewrite::Kind::Pattern ||
         rewrite.kind == Rewrite::Kind::Fold;
}

void PatternChecker::addState(Snapshot &snapshot, Operation *op) {
  Hasher contents;
  contents.add(hashHeader(op));
  for (OpOperand &operand : op->getOpOperands())
    contents.add(operand.get().getAsOpaquePointer());
  for (Block *successor : op->getSuccessors())
    contents.add(successor);
  Hasher everything = contents;
  everything.add(op).add(op->getBlock()).add(op->getLoc().getAsOpaquePointer());
  if (op->getNumRegions() != 0)
    everything.add(fingerprintOp(op));
  snapshot.insert({op,
                   {contents.get(), everything.get(), op->getBlock(),
                    static_cast<unsigned>(snapshot.size()), op->getName()}});
}

void PatternChecker::openWindow(Operation *op) {
  window = Window();
  window->block = op->getBlock();
  if (!window->block)
    return;
  window->root = window->above = window->below = op;
  for (unsigned i = 0; i <= kMaxSiblings; ++i) {
    window->above = window->above ? window->above->getPrevNode() : nullptr;
    window->below = window->below ? window->below->getNextNode() : nullptr;
  }
  window->holdsContents = holdsAtMost(op->getRegions(), kMaxContents);
  for (Value operand : op->getOperands().take_front(kMaxRelated))
    if (Operation *producer = operand.getDefiningOp())
      window->related.push_back(producer);
  for (Operation *user : op->getUsers()) {
    if (window->related.size() == 2 * size_t{kMaxRelated})
      break;
    window->related.push_back(user);
  }
  // The walk finds these, or finds that they are gone.
  for (Operation *sibling = op; sibling != window->above;
       sibling = sibling->getPrevNode())
    llvm::erase(window->related, sibling);
  for (Operation *sibling = op; sibling != window->below;
       sibling = sibling->getNextNode())
    llvm::erase(window->related, sibling);
}

void PatternChecker::takeSnapshot(Snapshot &snapshot) const {
  snapshot.clear();
  auto add = [&](Operation *op) { addState(snapshot, op); };
  if (!window) {
    if (extent.getOp())
      add(extent.getOp());
    return forEachOp(extent.getRegions(), add);
  }
  if (!window->block)
    return;
  Block::iterator it = window->above ? std::next(window->above->getIterator())
                                     : window->block->begin();
  for (; it != window->block->end() && &*it != window->below; ++it) {
    add(&*it);
    if (&*it == window->root && window->holdsContents)
      forEachOp(it->getRegions(), add);
  }
  // Whatever erased the root unannounced may have erased these too.
  if (snapshot.contains(window->root) || erased.contains(window->root))
    for (Operation *op : window->related)
      if (!erased.contains(op))
        add(op);
}

void PatternChecker::begin(Rewrite rewrite, Operation *op) {
  announced.clear();
  inserted.clear();
  modified.clear();
  erased.clear();
  location = op->getLoc();
  if (std::exchange(untouched, nullptr) == op || !isChecked(rewrite))
    return;
  if (size == 0 && !holdsAtMost(extent.getRegions(), kMaxOpsWatchedWhole))
    forEachOp(extent.getRegions(), [&](Operation *) { ++size; });
  if (size != 0)
    openWindow(op);
  takeSnapshot(before);
}

void PatternChecker::notifyOperationInserted(Operation *op,
                                             OpBuilder::InsertPoint previous) {
  inserted.insert(op);
  announced.insert(op);
  if (window && previous.isSet() &&
      (op == window->above || op == window->below))
    window->block = nullptr;
}

void PatternChecker::notifyOperationModified(Operation *op) {
  modified.insert(op);
  announced.insert(op);
}

void PatternChecker::notifyOperationErased(Operation *op) {
  erased.insert(op);
  inserted.erase(op);
  modified.erase(op);
  if (window && (op == window->above || op == window->below))
    window->block = nullptr;
}

void PatternChecker::notifyBlockErased(Block *block) {
  if (window && block == window->block)
    window->block = nullptr;
}

bool PatternChecker::hasChanged() const {
  return !std::equal(before.begin(), before.end(), after.begin(), after.end(),
                     [](const auto &a, const auto &b) {
                       return a.second.everything == b.second.everything;
                     });
}

std::optional<std::string> PatternChecker::findSilentEdit() const {
  auto describe = [](StringRef verb, const OpState &state) {
    return (verb + " '" + state.name.getStringRef() + "' without the rewriter")
        .str();
  };
  // The contents of an op leave a window when it, or its blocks, are moved.
  for (const auto &[op, state] : before)
    if (!after.contains(op) && !erased.contains(op) && !inserted.contains(op) &&
        (!window || state.block == window->block))
      return describe("erased", state);

  // Op builders fill the regions of a new op without a listener.
  DenseSet<Operation *> created = inserted;
  DenseMap<Block *, unsigned> lastPosition;
  for (const auto &[op, state] : after) {
    const auto *old = before.find(op);
    if (old == before.end() || erased.contains(op)) {
      if (!created.contains(op) && !created.contains(op->getParentOp()) &&
          (!window || state.block == window->block))
        return describe("created", state);
      created.insert(op);
      continue;
    }
    if (state.contents != old->second.contents && !modified.contains(op))
      return describe("modified", state);
    if (inserted.contains(op) ||
        (window && llvm::is_contained(window->related, op)))
      continue;
    unsigned &last = lastPosition[state.block];
    if (state.block != old->second.block || old->second.position < last)
      return describe("moved", state);
    last = old->second.position;
  }
  return std::nullopt;
}

/// Dominance between the blocks of a region is left to `verifyAll`.
static bool mayDominate(Value value, Operation *user) {
  Region *region = value.getParentRegion();
  Operation *holder = region ? region->findAncestorOpInRegion(*user) : nullptr;
  Operation *producer = value.getDefiningOp();
  return holder &&
         (!producer || producer->getBlock() != holder->getBlock() ||
          mayBeGraphRegion(*region) || producer->isBeforeInBlock(holder));
}

bool PatternChecker::areEditedOpsValid() const {
  auto isValid = [&](Operation *op) {
    // A builder may free an op with no place, and not say so.
    if ((!inserted.contains(op) && !modified.contains(op)) ||
        !after.contains(op))
      return true;
    auto isDominated = [](OpOperand &use) {
      return mayDominate(use.get(), use.getOwner());
    };
    return (op->getNumOperands() == 0 ||
            llvm::all_of(op->getUses(), isDominated)) &&
           llvm::all_of(op->getOperands(),
                        [&](Value operand) {
                          return operand && mayDominate(operand, op);
                        }) &&
           succeeded(op->getName().verifyInvariants(op)) &&
           succeeded(op->getName().verifyRegionInvariants(op));
  };
  return llvm::all_of(announced, isValid);
}

bool PatternChecker::becomesInvalid(function_ref<bool()> check,
                                    bool coversAll) {
  bool wasValid = !isInvalid;
  // A run that goes on would repeat the verifier's errors at every rewrite.
  std::optional<QuietScope> quiet;
  if (noteOffender)
    quiet.emplace(extent.getRoot()->getContext());
  isInvalid = !check() || (isInvalid && !coversAll);
  if (quiet && wasValid && isInvalid)
    complaint = quiet->getFirstMessage();
  return wasValid && isInvalid;
}

LogicalResult PatternChecker::report(Location at, const std::string &offender,
                                     const Twine &message) {
  std::string detail = std::exchange(complaint, {});
  if (!noteOffender || noteOffender(offender))
    emitError(at) << message << (detail.empty() ? "" : ": ") << detail;
  return success(static_cast<bool>(noteOffender));
}

std::optional<std::string> PatternChecker::findViolation(Rewrite rewrite,
                                                         bool succeeded) {
  takeSnapshot(after);
  bool changed = hasChanged();
  if (!succeeded)
    return changed && (!window || window->block)
               ? std::optional<std::string>(
                     "changed the IR but returned failure")
               : std::nullopt;
  // What was announced may lie outside what is watched.
  auto isOutside = [&](Operation *op) { return !before.contains(op); };
  bool isFold = rewrite.kind == Rewrite::Kind::Fold;
  if (!changed && erased.empty() && llvm::none_of(announced, isOutside) &&
      !(window && (isFold || !window->holdsContents)))
    return "returned success but changed nothing";
  if (!isFold && (!window || window->block))
    if (std::optional<std::string> edit = findSilentEdit())
      return edit;
  auto isValid = [&] {
    return window ? areEditedOpsValid()
                  : mlir::succeeded(verify(extent.getRoot()));
  };
  if (becomesInvalid(isValid, /*coversAll=*/!window))
    return "left the IR invalid";
  return std::nullopt;
}

LogicalResult PatternChecker::end(Rewrite rewrite, bool succeeded) {
  if (!isChecked(rewrite) || !extent.hasRoot())
    return success();
  if (std::optional<std::string> violation = findViolation(rewrite, succeeded))
    return report(location, rewrite.getName(),
                  rewrite.getName() + " " + *violation);
  if (!window)
    return success();
  if (!succeeded) {
    untouched = window->block ? window->root : nullptr;
    return success();
  }
  unverified.insert({rewrite.kind, rewrite.source});
  return ++numUnverified * kVerifiedOpsPerRewrite < size ? success()
                                                         : verifyAll();
}

LogicalResult PatternChecker::verifyAll() {
  auto suspects = unverified.takeVector();
  size = numUnverified = 0;
  window.reset();
  untouched = nullptr;
  if (suspects.empty() || !extent.hasRoot() ||
      !becomesInvalid([&] { return succeeded(verify(extent.getRoot())); },
                      /*coversAll=*/true))
    return success();
  std::string names = llvm::join(
      llvm::map_range(suspects,
                      [](auto suspect) {
                        return Rewrite{suspect.first, suspect.second}.getName();
                      }),
      ", ");
  return report(extent.getRoot()->getLoc(), names,
                "one of these left the IR invalid: " + names);
}

LogicalResult PatternChecker::finish(bool wasHalted) {
  if (wasHalted)
    unverified.clear();
  LogicalResult result = verifyAll();
  isInvalid = false;
  return result;
}

} // namespace mlir::ext::detail
