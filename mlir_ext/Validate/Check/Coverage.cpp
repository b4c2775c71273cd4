//===- Coverage.cpp - Finds changed code that has not run -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A lowering adds guards, remainder loops and error paths that are dead for the
// program at hand. So new code that never ran is let pass if it stands for an
// op of the original that did run, which its location tells, and if nothing but
// the program's own logic kept the search from it.

#include "mlir_ext/Validate/Check/Coverage.h"

#include "mlir/IR/RegionGraphTraits.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir_ext/Support/Attributes.h"
#include "mlir_ext/Support/Fingerprint.h"
#include "mlir_ext/Support/Walk.h"
#include "mlir_ext/Validate/Check/Report.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::ext::detail {

ConstantControl::Dependence ConstantControl::classify(Value value,
                                                      unsigned depth) {
  constexpr unsigned deepest = 200;
  if (auto found = known.find(value); found != known.end())
    return found->second;
  Dependence result = Dependence::OnInput;
  if (depth > deepest)
    return result;
  if (Operation *op = value.getDefiningOp()) {
    if (op->hasTrait<OpTrait::ConstantLike>())
      result = Dependence::None;
    else if (op->getNumRegions() == 0 && isMemoryEffectFree(op))
      result = classify(op, depth + 1);
  } else if (auto loop = dyn_cast<LoopLikeOpInterface>(
                 value.getParentBlock()->getParentOp());
             loop && !llvm::is_contained(loop.getRegionIterArgs(), value)) {
    result = std::max(Dependence::OnLoops, classify(loop, depth + 1));
  }
  return known[value] = result;
}

ConstantControl::Dependence ConstantControl::classify(Operation *op,
                                                      unsigned depth) {
  auto loop = dyn_cast<LoopLikeOpInterface>(op);
  bool hasOneRegion = op->getNumRegions() == 1;
  // A loop with two regions tests what it has computed.
  if ((loop && !hasOneRegion) ||
      (op->getNumOperands() == 0 && op->getNumRegions() == 0))
    return Dependence::OnInput;
  Dependence result = Dependence::None;
  for (OpOperand &operand : op->getOpOperands().take_front(
           op->getNumSuccessors() != 0 ? 1 : SIZE_MAX)) {
    auto shaped = dyn_cast<ShapedType>(operand.get().getType());
    bool isCarried =
        loop && llvm::any_of(loop.getInitsMutable(), [&](OpOperand &init) {
          return &init == &operand;
        });
    if (!isCarried && !(shaped && hasOneRegion && shaped.hasStaticShape()))
      result = std::max(result, classify(operand.get(), depth));
  }
  return result;
}

bool ConstantControl::decides(Operation *op) {
  Dependence own = classify(op, 0);
  // A guard between a loop and `op` picks the iterations that get there.
  bool isGuarded = false;
  while (own == Dependence::OnLoops &&
         !isa<FunctionOpInterface>(op->getParentOp())) {
    op = op->getParentOp();
    bool isConstant = classify(op, 0) != Dependence::OnInput;
    if (isGuarded && isConstant && isa<LoopLikeOpInterface>(op))
      return false;
    isGuarded |= !isConstant;
  }
  return own != Dependence::OnInput;
}

namespace {
/// A block that some input might run, or run twice, though none has.
struct Opening {
  Block *block;
  /// The op that ran, and did not lead there.
  Operation *guard;
  bool hasRunOnce;
};

/// Finds the openings of one version.
class Survey {
public:
  Survey(const Version &version, const Trace &trace);

  SmallVector<Opening> openings;

  /// These are equal where a pass has left something as it was, along with all
  /// that it is computed from. They leave out where constants stand.
  uint64_t hashOp(Operation *op) const { return opHashes.lookup(op); }
  uint64_t hashContents(Block &block) const;
  uint64_t hashLoop(Block &body) const {
    return Hasher()
        .add(hashOp(body.getParentOp()))
        .add(hashContents(body))
        .get();
  }
  /// Whether the version has an op, a block or a loop with this hash.
  bool has(uint64_t hash) const { return hashes.contains(hash); }

private:
  void addHashes(Operation *symbol);
  void reach(Block *block, Operation *guard);
  void visit(Block *block, Operation *guard);
  void addCycles(Region &region);

  const Version &version;
  const Trace &trace;
  ConstantControl control;
  DenseMap<Operation *, uint64_t> opHashes;
  DenseSet<uint64_t> hashes;
  /// Each with its guard, if it has not run.
  llvm::MapVector<Block *, Operation *> reached;
};
} // namespace

void Survey::reach(Block *block, Operation *guard) {
  reached.insert({block, trace.blocks.contains(block) ? nullptr : guard});
}

void Survey::addCycles(Region &region) {
  for (auto part = llvm::scc_begin(&region); !part.isAtEnd(); ++part) {
    auto hasRun = [&](Block *block) { return trace.blocks.contains(block); };
    auto hasRepeated = [&](Block *block) {
      return trace.blocks.lookup(block).hasRepeated;
    };
    // The header runs once more than the rest.
    if (part.hasCycle() && llvm::any_of(*part, hasRun) &&
        llvm::count_if(*part, hasRepeated) < (part->size() == 1 ? 1 : 2))
      openings.push_back({part->back(), &part->back()->back(), true});
  }
}

void Survey::visit(Block *block, Operation *guard) {
  if (guard)
    openings.push_back({block, guard, /*hasRunOnce=*/false});
  else if (block->isEntryBlock() && !block->getParent()->hasOneBlock())
    addCycles(*block->getParent());
  for (Operation &op : *block) {
    SmallVector<Block *> next(op.getSuccessors());
    for (Region &region : op.getRegions())
      if (!region.empty())
        next.push_back(&region.front());
    bool isOpen = guard || next.empty() || !control.decides(&op);
    // A public function has a verdict of its own.
    if (isa<SymbolUserOpInterface>(op))
      for (NamedAttribute attribute : getAllAttrs(&op))
        if (auto symbol = dyn_cast<SymbolRefAttr>(attribute.getValue()))
          if (auto callee = dyn_cast_if_present<FunctionOpInterface>(
                  version.program.findSymbol(&op, symbol));
              callee && !callee.isExternal() && !callee.isPublic() &&
              !version.outside.boundary.declarations.contains(callee.getName()))
            next.push_back(&callee.front());
    for (Block *other : next)
      if (isOpen || trace.blocks.contains(other))
        reach(other, guard ? guard : &op);
    if (auto loop = dyn_cast<LoopLikeOpInterface>(op); loop && !guard && isOpen)
      if (Block *body = &loop.getLoopRegions().back()->front();
          !trace.blocks.lookup(body).hasRepeated)
        openings.push_back({body, &op, /*hasRunOnce=*/true});
  }
}

Survey::Survey(const Version &version, const Trace &trace)
    : version(version), trace(trace) {
  reach(&version.function->getRegion(0).front(), version.function);
  for (size_t i = 0; i != reached.size(); ++i) {
    auto [block, guard] = *(reached.begin() + i);
    visit(block, guard);
  }
  for (Operation *symbol : version.reachable)
    addHashes(symbol);
}

uint64_t Survey::hashContents(Block &block) const {
  Hasher hasher;
  for (Operation &op : block)
    if (!op.hasTrait<OpTrait::ConstantLike>())
      hasher.add(hashOp(&op));
  return hasher.get();
}

void Survey::addHashes(Operation *symbol) {
  forEachOp(symbol, [&](Operation *op) {
    Hasher hasher;
    hasher.add(hashHeader(op));
    for (Value operand : op->getOperands()) {
      if (auto result = dyn_cast<OpResult>(operand)) {
        hasher.add(hashOp(result.getOwner())).add(result.getResultNumber());
        continue;
      }
      auto argument = cast<BlockArgument>(operand);
      Operation *owner = argument.getOwner()->getParentOp();
      hasher.add(argument.getArgNumber())
          .add(owner == symbol ? 0 : hashOp(owner));
    }
    hashes.insert(opHashes[op] = hasher.get());
  });
  forEachOp(symbol, [&](Operation *op) {
    for (Region &region : op->getRegions())
      for (Block &block : region)
        hashes.insert_range(std::array{hashContents(block), hashLoop(block)});
  });
}

/// Whether the search has brought `loop` to the edge of a second iteration, and
/// found no way past it. A loop over the last, partial tile is one such.
static bool runsAtMostOnce(Operation *loop, const Evidence &evidence) {
  SiteRecord span = evidence.compared.sites.lookup({loop, 0});
  return evidence.exhausted.contains(loop) && !span.hasBeenAbove() &&
         (span.classes & (SiteRecord::JustBelow | SiteRecord::Equal)) != 0;
}

static Attribute getPlace(Operation *op) {
  return op->getLoc()->findInstanceOf<FileLineColLoc>();
}

/// The places of the original's ops, but for those in its openings.
static DenseSet<Attribute> findTestedPlaces(const Version &original,
                                            const Survey &survey,
                                            const Evidence &evidence) {
  DenseSet<Attribute> places = {nullptr};
  for (Operation *op = original.function; op; op = op->getParentOp())
    places.insert(getPlace(op));
  for (Operation *symbol : original.reachable)
    forEachOp(symbol, [&](Operation *op) { places.insert(getPlace(op)); });
  for (const Opening &opening : survey.openings) {
    if (opening.hasRunOnce && !runsAtMostOnce(opening.guard, evidence))
      places.erase(getPlace(opening.guard));
    if (!opening.hasRunOnce)
      // An implicit terminator, or a body, has the place of the op around it.
      for (Operation &op : *opening.block)
        if (getPlace(&op) != getPlace(op.getParentOp()) ||
            (!op.hasTrait<OpTrait::IsTerminator>() &&
             isa<RegionBranchOpInterface>(op.getParentOp())))
          places.erase(getPlace(&op));
  }
  return places;
}

/// Whether the two sides of a test for equality passed each other, and never
/// came near. The search has then failed, as it does on a hash.
static bool isElusive(const SiteRecord &record) {
  constexpr int64_t near = 256;
  return record.nearest.isEquality && record.hasBeenBelow() &&
         record.hasBeenAbove() &&
         (record.getDistance() > near || record.getDistance() < -near);
}

/// Whether `guard` depends on one of `ops`. A cast only notes its limits.
static bool dependsOn(Operation *guard, const DenseSet<Operation *> &ops) {
  constexpr size_t mostOps = 32;
  llvm::SetVector<Operation *> slice;
  slice.insert(guard);
  for (size_t i = 0; i != std::min(slice.size(), mostOps); ++i) {
    if (ops.contains(slice[i]) && (i == 0 || slice[i]->getNumOperands() != 1))
      return true;
    for (Value operand : slice[i]->getOperands())
      if (Operation *source = operand.getDefiningOp();
          source && source->getNumRegions() == 0)
        slice.insert(source);
  }
  return false;
}

static std::string describeGap(Operation *op, StringRef what) {
  return ("the changed " + op->getName().getStringRef() + " at " +
          describeLocation(op->getLoc()) + " " + what)
      .str();
}

/// The op to name for an opening of `own`, or null if `other` has the same
/// code.
static Operation *findChange(const Opening &opening, const Survey &own,
                             const Survey &other) {
  Block &block = *opening.block;
  bool hasSameContents = other.has(own.hashContents(block));
  if (opening.hasRunOnce)
    return (block.isEntryBlock() ? other.has(own.hashLoop(block))
                                 : hasSameContents)
               ? nullptr
               : opening.guard;
  if (hasSameContents)
    return nullptr;
  for (Operation &op : block)
    if (!op.hasTrait<OpTrait::ConstantLike>() && !other.has(own.hashOp(&op)))
      return &op;
  return &block.back();
}

std::string findCoverageGap(const Version &original, const Version &version,
                            const Evidence &evidence) {
  Survey before(original, evidence.compared);
  Survey after(version, evidence.compared);
  DenseSet<Attribute> tested = findTestedPlaces(original, before, evidence);
  auto isTested = [&](Operation &op) { return tested.contains(getPlace(&op)); };

  // A wild guess may have been too long even for a loop that was brought to its
  // edge.
  DenseSet<Operation *> unexplored;
  for (Operation *op : evidence.blocked)
    if (!isa<LoopLikeOpInterface>(op) || !runsAtMostOnce(op, evidence))
      unexplored.insert(op);
  for (const auto &[site, record] : evidence.compared.sites) {
    if (!isElusive(record))
      continue;
    Operation *test = site.first;
    unexplored.insert(test);
    // What it selects has not been seen either.
    bool isOld = before.hashOp(test) != 0;
    for (Operation *op : llvm::concat<Operation *const>(
             ArrayRef(test), llvm::to_vector(test->getUsers())))
      if (isOld ? !after.has(before.hashOp(op))
                : !before.has(after.hashOp(op)) && !isTested(*op))
        return describeGap(op,
                           "depends on a test for equality that never held");
  }
  auto describe = [](const Opening &opening, Operation *op) {
    return describeGap(op,
                       opening.hasRunOnce ? "never ran twice" : "never ran");
  };
  for (const Opening &opening : after.openings) {
    bool isExcused = opening.hasRunOnce
                         ? isTested(*opening.guard) ||
                               runsAtMostOnce(opening.guard, evidence)
                         : llvm::all_of(*opening.block, isTested);
    if (Operation *op = findChange(opening, after, before);
        op && (!isExcused || dependsOn(opening.guard, unexplored)))
      return describe(opening, op);
  }
  // Code that is gone is taken to have been dead, unless a limit hid it.
  for (const Opening &opening : before.openings)
    if (Operation *op = findChange(opening, before, after);
        op && (dependsOn(opening.guard, unexplored) ||
               (!opening.hasRunOnce &&
                evidence.unfinished.blocks.contains(opening.block))))
      return describe(opening, op);
  return "";
}

} // namespace mlir::ext::detail
