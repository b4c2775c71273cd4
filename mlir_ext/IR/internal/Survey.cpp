//===- Survey.cpp - The checks that know no op ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/IR/internal/Survey.h"

#include "mlir_ext/IR/internal/SymbolUses.h"

#include "mlir/IR/RegionKindInterface.h"

namespace mlir::ext::detail {

/// A null operand is left for `visit` to refuse.
static uint64_t addOperandTypes(uint64_t header, Operation *op) {
  Hasher hasher;
  hasher.add(header).add(op->getNumOperands());
  for (OpOperand &operand : op->getOpOperands())
    hasher.add(operand.get() ? operand.get().getType().getAsOpaquePointer()
                             : nullptr);
  return hasher.get();
}

static void addArgumentTypes(Hasher &hasher, Block *block) {
  hasher.add(block->getNumArguments());
  for (BlockArgument argument : block->getArguments())
    hasher.add(argument.getType().getAsOpaquePointer());
}

/// Neither 0, nor one of the two highest numbers, which a `DenseSet` reserves.
static uint64_t toKey(const Hasher &signature) {
  return signature.get() >> 2 | 1;
}

static bool isGraphRegion(Region &region) {
  auto kinds = dyn_cast<RegionKindInterface>(region.getParentOp());
  return kinds &&
         kinds.getRegionKind(region.getRegionNumber()) == RegionKind::Graph;
}

static bool isAllowedUnregistered(Operation *op) {
  Dialect *dialect = op->getDialect();
  return dialect ? dialect->allowsUnknownOperations()
                 : op->getContext()->allowsUnregisteredDialects();
}

uint64_t Survey::hashSignature(Operation *op, const OpKind &kind,
                               uint64_t header) {
  const Frame &parent = frames.back();
  Hasher signature;
  signature.add(header)
      .add(parent.holder->getName().getAsOpaquePointer())
      .add(kind.mayBeTerminator ? parent.header : 0)
      .add(uint64_t{op->getNumRegions()} << 33 |
           uint64_t{op->getNumSuccessors()} << 1 |
           !getNextOp(op, parent.block));
  for (BlockOperand &successor : op->getBlockOperands())
    addArgumentTypes(signature, successor.get());
  for (Region &region : op->getRegions()) {
    for (Block &block : region) {
      addArgumentTypes(signature, &block);
      Operation *last = block.empty() ? nullptr : &block.back();
      signature.add(last ? addOperandTypes(hashHeader(last), last) : 0);
    }
    signature.add(~uint64_t{0});
  }
  return toKey(signature);
}

/// Gives the unit's own steps, the first and the last, a signature.
void Survey::signFunction(Operation *unit) {
  Hasher signature;
  signature.add(addOperandTypes(hashHeader(unit), unit))
      .add(uint64_t{unit->getNumRegions()} << 32 | unit->getNumSuccessors());
  if (Operation *parent = unit->getParentOp())
    signature.add(parent->getName().getAsOpaquePointer());
  if (!unit->getRegion(0).empty())
    addArgumentTypes(signature, &unit->getRegion(0).front());
  steps.front().signature = steps.back().signature = toKey(signature);
}

bool Survey::checkUse(Value value) {
  auto result = dyn_cast<OpResult>(value);
  Operation *producer = result ? result.getOwner() : nullptr;
  Block *home =
      producer ? producer->getBlock() : cast<BlockArgument>(value).getOwner();
  if (!home)
    return false;
  Frame *frame = &frames.back();
  if (home != frame->block) {
    Region *region = home->getParent();
    // Constants are the most used, and stand at the top.
    if (region == frames.front().region)
      frame = &frames.front();
    for (; frame->region != region; --frame)
      if (frame == &frames.front())
        return false;
  }
  if (home != frame->block) {
    std::pair blocks(home, frame->block);
    if (home != &frame->region->front() &&
        (dominances.empty() || dominances.back() != blocks))
      dominances.push_back(blocks);
    return true;
  }
  if (!producer || producer->isBeforeInBlock(frame->current))
    return true;
  return (producer != frame->current || frame == &frames.back()) &&
         frame->region->hasOneBlock() && mayBeGraphRegion(*frame->region);
}

bool Survey::visit(Operation *op) {
  OpKind kind = kinds.get(op);
  if (!kind.isRegistered && !isAllowedUnregistered(op))
    return false;
  uint64_t header = hashHeader(op);
  snapshot.add(op, header);
  header = addOperandTypes(header, op);
  bool isRoot = frames.empty();
  for (OpOperand &operand : op->getOpOperands())
    if (!operand.get() || (!isRoot && !checkUse(operand.get())))
      return false;

  uint64_t signature = 0;
  if (!isRoot) {
    const Frame &parent = frames.back();
    for (BlockOperand &successor : op->getBlockOperands())
      if (!successor.get() || successor.get()->getParent() != parent.region ||
          getNextOp(op, parent.block))
        return false;
    if (mayUseSymbols(op, kind))
      symbolUsers.push_back(op);
    if (kind.isIsolated && op->getNumRegions() != 0) {
      innerUnits.push_back(op);
      hasInnerUnits = true;
      return true;
    }
    hasSoughtOp |= kind.isSoughtByFunction;
    hasInnerSymbolTables |= kind.isSymbolTable;
    if (kind.hasLocalVerifier(op))
      signature = hashSignature(op, kind, header);
  }

  bool isLeaf = op->getNumRegions() == 0;
  bool needsSteps = signature == 0 || !passed.contains(signature);
  if (needsSteps)
    steps.push_back(
        {op, signature, isLeaf ? Step::Kind::Whole : Step::Kind::Enter});
  if (!isLeaf)
    frames.push_back({op, kind, header,
                      needsSteps ? std::optional(signature) : std::nullopt,
                      innerUnits.size()});
  return true;
}

bool Survey::checkBlock(const Frame &frame, Block *block) {
  for (BlockArgument argument : block->getArguments())
    if (argument.getOwner() != block)
      return false;
  bool isAlone = frame.region->hasOneBlock();
  if (block == &frame.region->front() &&
      (!block->hasNoPredecessors() ||
       (!isAlone && frame.kind.isRegistered && isGraphRegion(*frame.region))))
    return false;
  return (isAlone && frame.kind.mayLackTerminator) ||
         (!block->empty() && kinds.get(&block->back()).mayBeTerminator);
}

/// Moves the innermost frame to its next block, or leaves it if there is none.
bool Survey::enterNextBlock() {
  Frame &frame = frames.back();
  MutableArrayRef<Region> regions = frame.holder->getRegions();
  Block *next = frame.block ? frame.block->getNextNode() : nullptr;
  while (!next) {
    frame.region = frame.region ? frame.region + 1 : regions.begin();
    if (frame.region == regions.end()) {
      leave();
      return true;
    }
    next = frame.region->empty() ? nullptr : &frame.region->front();
  }
  frame.block = next;
  frame.current = nullptr;
  return checkBlock(frame, next);
}

void Survey::leave() {
  const Frame &frame = frames.back();
  for (Operation *unit : ArrayRef(innerUnits).drop_front(frame.numOuterUnits))
    steps.push_back({unit, 0, Step::Kind::Unit});
  innerUnits.resize(frame.numOuterUnits);
  if (frame.signature)
    steps.push_back({frame.holder, *frame.signature, Step::Kind::Exit});
  frames.pop_back();
}

bool Survey::run(Operation *unit, const UnitSnapshot *earlier) {
  assert(isIsolated(unit) && "values may come from outside any other op");
  steps.clear();
  dominances.clear();
  symbolUsers.clear();
  frames.clear();
  innerUnits.clear();
  hasInnerUnits = hasInnerSymbolTables = hasSoughtOp = false;
  snapshot.clear();
  if (!visit(unit))
    return false;
  UnitSnapshot::Prefetcher prefetcher(earlier);
  while (!frames.empty()) {
    Frame &frame = frames.back();
    Operation *next =
        frame.block ? getNextOp(frame.current, frame.block) : nullptr;
    frame.current = next;
    if (next && !prefetcher.advanceTo(next))
      prefetchOp(getNextOp(next, frame.block));
    if (!(next ? visit(next) : enterNextBlock()))
      return false;
  }
  if (!hasSoughtOp && !hasInnerUnits && isLocalFunction(unit))
    signFunction(unit);
  return true;
}

} // namespace mlir::ext::detail
